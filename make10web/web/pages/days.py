"""The daily puzzle."""

from datetime import date

from flask import Blueprint, abort, redirect
from flask.typing import ResponseReturnValue

from make10web.numbergame.rules import Game
from make10web.play import clock, daily
from make10web.web.addresses import link
from make10web.web.errors import explain
from make10web.web.forms import challenge_asked
from make10web.web.playing.moves import play_at
from make10web.web.playing.stage import Stage

pages = Blueprint("days", __name__)


@pages.get("/daily")
def todays_number(game: Game) -> ResponseReturnValue:
    return redirect(link(game.usual, f"/daily/{clock.today()}"))


@pages.route("/daily/<written>", methods=["GET", "POST"])
def released_number(game: Game, written: str) -> ResponseReturnValue:
    day, challenge = _open_day(written), challenge_asked()
    address = link(game.usual, f"/daily/{day}", **(challenge.query if challenge else {}))
    puzzles, name = (daily.puzzle_for(game, day),), f"{day:%a} {day.day} {day:%b}"
    return play_at(Stage(daily.occasion(day), puzzles, (address,), name, True, challenge))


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
