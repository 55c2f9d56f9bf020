"""Calculator: The Game. Copying a level, its answer, and playing one."""

import random
import re
from dataclasses import replace

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from make10web.calculator.buttons import ADD, APPEND, KINDS
from make10web.calculator.levels import RECIPES, generate
from make10web.calculator.puzzle import MAX_MOVES, MAX_STEPS, CalculatorPuzzle
from make10web.calculator.reading import read_buttons, sequel_labels, sequel_note
from make10web.calculator.solver import FREE_HOLDS, MAX_PRESSES, in_either_edition
from make10web.user_input import BadInput, one_of, whole_number
from make10web.web import searches
from make10web.web.drawing import previews
from make10web.web.forms import Refused
from make10web.web.pages.calculator_form import CalculatorForm, calculator_link
from make10web.words import counted

pages = Blueprint("calculator", __name__, url_prefix="/calculator")


@pages.context_processor
def for_every_page() -> dict[str, object]:
    return {"KINDS": KINDS, "MAX_PRESSES": MAX_PRESSES, "calculator_link": calculator_link}


@pages.get("")
def build() -> str:
    return render_template("calculator/build.html", form=CalculatorForm())


@pages.get("/solve")
def answer() -> ResponseReturnValue:
    form = _valid_form()
    puzzle, show = form.puzzle, request.args.get("show") or None
    # The site's own names for the buttons would lose how these were typed.
    labels = ",".join(sequel_labels(f"{form.buttons.data},{request.args.get('labels', '')}"))
    if form.entrance.raw_data:
        return redirect(calculator_link("solve", puzzle, show=show, labels=labels))
    form.buttons.data = ", ".join(button.face for button in puzzle.buttons)
    puzzle, outcome = in_either_edition(puzzle, searches.outcome_for)
    enough = (
        outcome.fewest and outcome.fewest <= MAX_MOVES and replace(puzzle, moves=outcome.fewest)
    )
    return render_template(
        "calculator/answer.html",
        form=form,
        puzzle=puzzle,
        outcome=outcome,
        edition_note=FREE_HOLDS if puzzle != form.puzzle else "",
        sequel_note=sequel_note(labels),
        steps=puzzle.replay(outcome.moves),
        show=whole_number(show or str(MAX_STEPS), "The number of presses to show", 0, MAX_STEPS),
        is_stepping=show is not None,
        with_enough_moves=enough and calculator_link("solve", enough, show=show),
        lookalike=next((b.printed[0] for b in puzzle.buttons if b.kind in (ADD, APPEND)), None),
    )


@pages.get("/buttons.json")
def faces() -> ResponseReturnValue:
    """For the form's script, which has no reader of its own."""
    return {"faces": [button.face for button in read_buttons(request.args.get("buttons", ""))]}


@pages.get("/solve.json")
def answer_data() -> ResponseReturnValue:
    puzzle = _valid_form().puzzle
    outcome = searches.outcome_for(puzzle)
    steps = puzzle.replay(outcome.moves)
    return {
        "solvable": outcome.solvable,
        "steps": [{"button": step.button.label, "screen": step.screen} for step in steps],
        "fewest": outcome.fewest,
    }


@pages.get("/play")
def play() -> ResponseReturnValue:
    level = one_of(request.args.get("level", ""), "level", RECIPES)
    if request.args.keys().isdisjoint(("start", "goal", "moves", "buttons")):
        level = level or "easy"
        return redirect(calculator_link("play", generate(level, random.Random()), level=level))
    form = _valid_form()
    puzzle = form.puzzle
    if puzzle.other_edition and request.args.keys().isdisjoint(("hold", "level", "played")):
        puzzle, _ = in_either_edition(puzzle, searches.outcome_for)
    if form.entrance.raw_data or puzzle != form.puzzle:
        return redirect(calculator_link("play", puzzle))
    played = _read_played(puzzle, request.args.get("played", ""))
    steps = puzzle.replay(played)
    return render_template(
        "calculator/play.html",
        puzzle=puzzle,
        level=level,
        played="".join(map(str, played)),
        steps=steps,
        state=puzzle.state_after(steps),
        allowed=[puzzle.next_step(steps, move) for move in range(len(puzzle.keys))],
        hint=searches.outcome_for(puzzle, played) if "hint" in request.args else None,
    )


@pages.get("/picture.png")
def picture() -> Response:
    if not request.args:
        return previews.preview("Stuck on a level?", "+3  x2  <<", "Calculator: The Game")
    puzzle = _valid_form().puzzle
    moves = counted(puzzle.moves, "move")
    return previews.preview("Can you get from", f"{puzzle.start} to {puzzle.goal}", f"in {moves}?")


def _valid_form() -> CalculatorForm:
    form = CalculatorForm()
    if not form.validate():
        raise Refused(form, "calculator/build.html")
    return form


def _read_played(puzzle: CalculatorPuzzle, text: str) -> tuple[int, ...]:
    """The moves so far, which an address holds as one digit each."""
    if re.fullmatch(f"[0-{len(puzzle.keys) - 1}]{{0,{MAX_STEPS}}}", text):
        played = tuple(map(int, text))
        if len(puzzle.replay(played)) == len(played):
            return played
    raise BadInput("The presses in this link can’t be made on its calculator. Check the link.")
