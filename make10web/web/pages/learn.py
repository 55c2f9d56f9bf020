"""The line of stations, each of which teaches a trick."""

from itertools import pairwise

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from make10web.numbergame.rules import Game
from make10web.play import stations
from make10web.play.stations import Station
from make10web.user_input import whole_number
from make10web.web import searches
from make10web.web.addresses import link
from make10web.web.playing.moves import play_at
from make10web.web.playing.stage import Stage
from make10web.web.playing.summary import Summary
from make10web.web.visitor.player import current_player

pages = Blueprint("learn", __name__)


@pages.get("/learn")
def line(game: Game) -> str:
    return render_template("sets/line.html", line=current_player().stations(game))


@pages.get("/learn/<stop>")
def station(game: Game, stop: str) -> str:
    line, found = stations.line(game), _station(game, stop)
    return render_template(
        "sets/station.html",
        station=found,
        example=searches.answer_for(found.example).methods[0].simplest,
        summary=Summary.of(_stage(game, found)),
        solved=found.solved(current_player().rounds_of(found.puzzles)),
        following=dict(pairwise(line)).get(stop),
    )


@pages.route("/learn/<stop>/<place>", methods=["GET", "POST"])
def one_of_five(game: Game, stop: str, place: str) -> ResponseReturnValue:
    stage = _stage(game, _station(game, stop))
    return play_at(stage, whole_number(place, "The puzzle’s number", 1, len(stage.puzzles)) - 1)


def _station(game: Game, stop: str) -> Station:
    return stations.line(game).get(stop) or abort(404)


def _stage(game: Game, station: Station) -> Stage:
    summary = link(game.usual, f"/learn/{station.name}")
    addresses = tuple(f"{summary}/{place}" for place in range(1, len(station.puzzles) + 1))
    return Stage(
        f"station/{station.name}", station.puzzles, addresses, station.label, summary=summary
    )
