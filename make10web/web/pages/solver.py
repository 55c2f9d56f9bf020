"""The welcome page, the instructions and the solutions, as pages and as data."""

from functools import partial

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from make10web.instructions import SECTIONS
from make10web.numbergame import tricks
from make10web.numbergame.board_steps import board_steps
from make10web.numbergame.expression import working, write
from make10web.numbergame.judge import judge
from make10web.numbergame.rules import RULES, Game
from make10web.play import stations
from make10web.user_input import whole_number
from make10web.web.addresses import puzzle_link
from make10web.web.forms import puzzle_form, terms_form, typed_form, typed_number
from make10web.web.rendering import go_to
from make10web.web.searches import answer_for
from make10web.web.serving.link_cleanup import as_sent
from make10web.web.visitor.player import current_player

WAYS_PER_PAGE = 50

pages = Blueprint("solver", __name__)


@pages.get("/")
def welcome(game: Game) -> str:
    form = terms_form(game)
    offers_card = current_player().take_card_offer()
    return render_template(
        "solver/welcome.html", form=form, terms=form.terms, offers_card=offers_card
    )


@pages.get("/instructions")
def instructions(game: Game) -> str:
    return render_template(
        "solver/instructions.html", sections=SECTIONS, terms=terms_form(game).terms
    )


@pages.get("/solve")
@pages.get("/<bare:numbers>")
def find(game: Game, numbers: str = "") -> ResponseReturnValue:
    return redirect(puzzle_link("solve", typed_form(game, numbers or typed_number() or "").puzzle))


@pages.get("/solve/<numbers>")
def solutions(game: Game, numbers: str) -> ResponseReturnValue:
    form = puzzle_form(game, numbers)
    puzzle = form.puzzle
    if numbers != puzzle.slug:
        return redirect(puzzle_link("solve", puzzle))
    form.number.data = str(puzzle)
    answer = answer_for(puzzle)
    last_page = max(len(answer.methods) - 1, 0) // WAYS_PER_PAGE + 1
    page = whole_number(request.args.get("page", "1"), "The page", 1, last_page)
    return render_template(
        "solver/solutions.html",
        form=form,
        terms=puzzle.terms,
        puzzle=puzzle,
        answer=answer,
        board_steps=partial(board_steps, puzzle),
        needs=tricks.needed(answer.solutions, puzzle.terms),
        line=stations.line(game),
        page=page,
        last_page=last_page,
        listed=range(len(answer.methods))[(page - 1) * WAYS_PER_PAGE : page * WAYS_PER_PAGE],
    )


@pages.get("/watch/<numbers>")
def watch(game: Game, numbers: str) -> ResponseReturnValue:
    """A page from an earlier release asks here for a way's steps."""
    return go_to(puzzle_link("solve", puzzle_form(game, numbers).puzzle))


@pages.get("/solve/<numbers>.json")
def solutions_data(game: Game, numbers: str) -> ResponseReturnValue:
    puzzle = puzzle_form(game, numbers).puzzle
    answer = answer_for(puzzle)
    return {
        "numbers": puzzle.numbers,
        "target": puzzle.terms.target,
        "rules": [rule for rule in RULES if rule in puzzle.terms.rules],
        "banned": puzzle.terms.banned,
        "solvable": bool(answer.methods),
        "complete": answer.complete,
        "methods": [
            {
                "expression": write(method.simplest, plain=True),
                "steps": working(method.simplest, plain=True),
                "variants": [write(variant, plain=True) for variant in method.variants],
            }
            for method in answer.methods
        ],
        "difficulty": answer.difficulty,
        "level": answer.level,
        "tricks": tricks.needed(answer.solutions, puzzle.terms),
        "nearest": [
            {"value": near.value[0], "expression": write(near, plain=True)}
            for near in answer.nearest
        ],
        "rescued_by": answer.rescued_by,
        "rescued_by_lifting": answer.rescued_by_lifting,
    }


@pages.get("/check/<numbers>.json")
def check(game: Game, numbers: str) -> ResponseReturnValue:
    verdict = judge(puzzle_form(game, numbers).puzzle, as_sent("guess") or "")
    return {
        "correct": verdict.correct,
        "reason": verdict.reason,
        "message": verdict.message,
        "mistake": verdict.mistake,
    }
