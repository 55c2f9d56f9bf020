"""Practice: dealing a number, playing it, and challenges."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.judge import judge, value_so_far
from make10web.numbergame.rules import Game, Puzzle
from make10web.play import challenges
from make10web.play.dealing import Order
from make10web.play.rounds import PRACTICE
from make10web.user_input import one_of
from make10web.web import searches
from make10web.web.addresses import link, puzzle_link, with_query
from make10web.web.forms import challenge_asked, puzzle_form, terms_form, trick_asked, typed_number
from make10web.web.playing.moves import play_at
from make10web.web.playing.round_view import views_of
from make10web.web.playing.stage import Stage
from make10web.web.rendering import go_to
from make10web.web.serving.link_cleanup import as_sent
from make10web.web.visitor.player import current_player

pages = Blueprint("practice", __name__)


@pages.get("/play")
def deal(game: Game) -> ResponseReturnValue:
    if (typed := typed_number()) is not None:
        return go_to(puzzle_link("play", puzzle_form(game, typed).puzzle))
    terms = terms_form(game).terms
    level = one_of(request.args.get("level", ""), "level", LEVELS)
    (puzzle,) = searches.deal(
        terms, Order(level, trick=trick_asked()), current_player().solved(game)
    )
    (view,) = views_of(_stage(puzzle, puzzle_link("play", puzzle)))
    view.start_clock(dealt=True)
    return go_to(view.address)


@pages.route("/play/<numbers>", methods=["GET", "POST"])
def play(game: Game, numbers: str) -> ResponseReturnValue:
    puzzle = puzzle_form(game, numbers).puzzle
    stage = _stage(puzzle, puzzle_link("play", puzzle))
    if numbers != puzzle.slug and request.method != "POST":
        return redirect(stage.addresses[0])
    return _play(stage)


@pages.route("/challenge/<code>", methods=["GET", "POST"])
def challenge(game: Game, code: str) -> ResponseReturnValue:
    numbers = game.notation.spell(challenges.uncover(code.lower()))
    puzzle = puzzle_form(game, numbers).puzzle
    return _play(_stage(puzzle, link(puzzle.terms, f"/challenge/{code.lower()}")))


@pages.get("/value")
def value(game: Game) -> ResponseReturnValue:
    """What a guess makes so far and, given its `puzzle`, whether it is right."""
    guess, numbers = as_sent("guess") or "", request.args.get("puzzle")
    right = {"right": judge(puzzle_form(game, numbers).puzzle, guess).correct} if numbers else {}
    return {"value": value_so_far(game, guess), **right}


def _stage(puzzle: Puzzle, address: str) -> Stage:
    challenge, trick = challenge_asked(), trick_asked()
    address = with_query(address, trick=trick, **(challenge.query if challenge else {}))
    return Stage(PRACTICE, (puzzle,), (address,), challenge=challenge, trick=trick)


def _play(stage: Stage) -> ResponseReturnValue:
    (puzzle,) = stage.puzzles
    if (answer := searches.answer_for(puzzle)).methods:
        return play_at(stage)
    box = terms_form(puzzle.terms.game)
    box.number.data = str(puzzle)
    page = render_template(
        "play/impossible.html", terms=puzzle.terms, puzzle=puzzle, answer=answer, form=box
    )
    return page, 422 if request.method == "POST" else 200
