"""Today's five, and every earlier day's."""

from calendar import Calendar
from dataclasses import replace
from datetime import date, timedelta

from flask import Blueprint, abort, redirect, render_template
from flask.typing import ResponseReturnValue

from make10web.numbergame.rules import Game
from make10web.play import clock, daily
from make10web.play.occasions import DAY
from make10web.play.sets import PuzzleSet, Standing, Summary
from make10web.web.addresses import link, with_query
from make10web.web.errors import explain
from make10web.web.forms import challenge_asked
from make10web.web.playing.board import play_at, read_index
from make10web.web.visitor.player import current_player
from make10web.words import short_date

DAYS_AHEAD = 8  # What a phone holds, so that a week with no signal is covered.
DAYS_BACK = 100  # How far to look for a day to compare with.

pages = Blueprint("days", __name__)


@pages.app_template_global()
def todays_five(game: Game) -> Summary:
    return current_player().summary(_set(game, clock.today()))


@pages.get("/today")
def today(game: Game) -> ResponseReturnValue:
    return redirect(link(game.usual, f"/day/{clock.today()}"))


@pages.get("/day/<written>")
def five(game: Game, written: str) -> str:
    day = _open_day(written)
    first, player = day.replace(day=1), current_player()
    month = [first + timedelta(ahead) for ahead in range(31)]
    played = player.rounds_on(list(map(DAY.of, month)))
    return render_template(
        "sets/day.html",
        day=day,
        summary=(summary := player.summary(_set(game, day))),
        last=None if summary.next_address() else _last_before(game, day),
        streak=player.streak(game),
        until_tomorrow=clock.until_tomorrow(),
        weeks=Calendar().monthdatescalendar(day.year, day.month),
        played=played,
        marks={each: daily.marks(game, each, played) for each in month},
        earlier=first > daily.FIRST_DAY and first - timedelta(1),
        later=(first + timedelta(31)).replace(day=1),
    )


@pages.route("/day/<written>/<nth>", methods=["GET", "POST"])
def one_of_five(game: Game, written: str, nth: str) -> ResponseReturnValue:
    five = _set(game, _open_day(written))
    at = read_index(five, nth)
    return _play(five, at, five.addresses[at])


@pages.get("/daily")
def todays_daily(game: Game) -> ResponseReturnValue:
    return redirect(link(game.usual, f"/daily/{clock.today()}"))


@pages.route("/daily/<written>", methods=["GET", "POST"])
def one_daily(game: Game, written: str) -> ResponseReturnValue:
    day = _open_day(written)
    return _play(
        _set(game, day), daily.index_of_daily(game, day), link(game.usual, f"/daily/{day}")
    )


@pages.get("/days.json")
def days_ahead(game: Game) -> ResponseReturnValue:
    days = (clock.today() + timedelta(ahead) for ahead in range(-1, DAYS_AHEAD + 1))
    return {
        str(day): [daily.index_of_daily(game, day), *(p.slug for p in daily.five_for(game, day))]
        for day in days
    }


def _set(game: Game, day: date) -> PuzzleSet:
    puzzles, summary = daily.five_for(game, day), link(game.usual, f"/day/{day}")
    addresses = tuple(f"{summary}/{nth}" for nth in range(1, len(puzzles) + 1))
    return PuzzleSet(DAY.of(day), puzzles, addresses, short_date(day), summary, dealt=True)


def _play(five: PuzzleSet, at: int, address: str) -> ResponseReturnValue:
    challenge, addresses = challenge_asked(), list(five.addresses)
    addresses[at] = with_query(address, **(challenge.query if challenge else {}))
    five = replace(five, addresses=tuple(addresses), challenge=challenge, challenge_index=at)
    return play_at(five, at)


def _last_before(game: Game, day: date) -> Standing | None:
    player = current_player()
    played = player.rounds_on([DAY.of(day - timedelta(back)) for back in range(1, DAYS_BACK)])
    days = (daily.day_of(r.occasion) for r in played if r.puzzle.terms.game is game)
    last = max(filter(None, days), default=None)
    return player.summary(_set(game, last)).standing if last else None


def _open_day(written: str) -> date:
    try:
        day = date.fromisoformat(written)
    except ValueError:
        abort(explain(404, "No such day", "Write the date as year-month-day, like 2026-12-25."))
    if day < daily.FIRST_DAY:
        abort(404)
    if day > clock.today():
        abort(explain(404, "Not yet", "That day opens at midnight in Sydney. No peeking."))
    return day
