"""The line of stations, each of which teaches a trick."""

from itertools import pairwise

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from make10web.numbergame.rules import Game
from make10web.play import stations
from make10web.play.sets import PuzzleSet, Standing
from make10web.play.stations import Station
from make10web.user_input import whole_number
from make10web.web import searches
from make10web.web.addresses import link, with_query
from make10web.web.playing.board import play_at, read_index
from make10web.web.visitor.player import current_player

MAX_ATTEMPTS = 100_000

pages = Blueprint("learn", __name__)


@pages.get("/learn")
def line(game: Game) -> str:
    return render_template("sets/line.html", line=current_player().stations(game))


@pages.get("/learn/<stop>")
def station(game: Game, stop: str) -> str:
    found, player = _station(game, stop), current_player()
    five, played = _set(game, found), player.rounds_of(found.puzzles)
    tries = (
        (puzzle, with_query(address, attempt=found.next_attempt(puzzle, played)))
        for puzzle, address in zip(five.puzzles, five.addresses, strict=True)
        if puzzle not in found.solved(played)
    )
    return render_template(
        "sets/station.html",
        station=found,
        goals=stations.goals_by_last_number(game) if stop == "backwards" else None,
        example=searches.answer_for(found.example).methods[0].simplest,
        summary=(summary := player.summary(five)),
        last=None if summary.next_address() else _last_other(game, found),
        solved=found.solved(played),
        try_again=next(tries, None),
        following=dict(pairwise(stations.line(game))).get(stop),
    )


@pages.route("/learn/<stop>/<nth>", methods=["GET", "POST"])
def one_of_five(game: Game, stop: str, nth: str) -> ResponseReturnValue:
    found = _station(game, stop)
    five = _set(game, found)
    at = read_index(five, nth)
    attempt = whole_number(request.args.get("attempt", "1"), "The attempt", 1, MAX_ATTEMPTS)
    if attempt == 1:
        return play_at(five, at)
    alone = (found.puzzles[at],), (with_query(five.addresses[at], attempt=attempt),)
    return play_at(
        PuzzleSet(
            found.occasion(attempt), *alone, f"{five.name}, another try", five.summary_address
        )
    )


def _station(game: Game, stop: str) -> Station:
    return stations.line(game).get(stop) or abort(404)


def _last_other(game: Game, station: Station) -> Standing | None:
    others = (each for each in stations.line(game).values() if each != station)
    summaries = (current_player().summary(_set(game, other)) for other in others)
    over = [summary for summary in summaries if not summary.next_address()]
    last = max(over, key=lambda summary: max(r.touched for r in summary.rounds), default=None)
    return last.standing if last else None


def _set(game: Game, station: Station) -> PuzzleSet:
    summary = link(game.usual, f"/learn/{station.name}")
    addresses = tuple(f"{summary}/{nth}" for nth in range(1, len(station.puzzles) + 1))
    return PuzzleSet(station.occasion(), station.puzzles, addresses, station.label, summary)
