"""A player's oldest misses, as a set. Each go has its own moment in its address, so is fresh."""

import re

from flask import Blueprint, abort, redirect, render_template
from flask.typing import ResponseReturnValue

from make10web.numbergame import tally
from make10web.numbergame.rules import Game
from make10web.play import clock, misses
from make10web.play.occasions import AGAIN
from make10web.play.sets import PuzzleSet
from make10web.web.addresses import link
from make10web.web.playing.board import play_at, read_index
from make10web.web.visitor.player import current_player

pages = Blueprint("again", __name__)


@pages.get("/again")
def begin(game: Game) -> ResponseReturnValue:
    if due := current_player().misses(game):
        slugs = ",".join(puzzle.slug for puzzle in due)
        return redirect(_set(game, str(clock.now()), slugs).addresses[0])
    return render_template("sets/again.html", summary=None)


@pages.get("/again/<go>/<puzzles>")
def summary(game: Game, go: str, puzzles: str) -> str:
    played = current_player().summary(_set(game, go, puzzles))
    return render_template("sets/again.html", summary=played)


@pages.route("/again/<go>/<puzzles>/<nth>", methods=["GET", "POST"])
def one_miss(game: Game, go: str, puzzles: str, nth: str) -> ResponseReturnValue:
    some = _set(game, go, puzzles)
    return play_at(some, read_index(some, nth))


def _set(game: Game, go: str, slugs: str) -> PuzzleSet:
    named = dict.fromkeys(slugs.split(","))
    are_puzzles = len(named) <= misses.MOST_AT_ONCE and all(map(tally.levels(game).get, named))
    if not (are_puzzles and re.fullmatch("[0-9]{1,12}", go)):
        abort(404)
    puzzles = tuple(game.usual.puzzle(game.notation.numbers_in(slug)) for slug in named)
    own = link(game.usual, f"/again/{go}/{','.join(named)}")
    addresses = tuple(f"{own}/{nth}" for nth in range(1, len(puzzles) + 1))
    return PuzzleSet(AGAIN.of(go), puzzles, addresses, "Your misses", own)
