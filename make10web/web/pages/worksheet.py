"""Worksheets: making one, printing it, its answers, and putting it on a projector."""

from dataclasses import dataclass

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import Field, StringField, TextAreaField

from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.notation import Numbers
from make10web.numbergame.rules import Game, Puzzle
from make10web.numbergame.tricks import TRICKS
from make10web.play.dealing import Order
from make10web.play.worksheets import MAX_PUZZLES, read_list
from make10web.user_input import BadInput, one_of, whole_number
from make10web.web import searches
from make10web.web.addresses import link
from make10web.web.forms import Refused, TermsForm, field_errors, terms_form
from make10web.words import counted

USUAL_COUNT = 20

pages = Blueprint("worksheet", __name__)


class SheetForm(TermsForm):
    level = StringField("Level")
    trick = StringField("Trick")
    count = StringField("How many")
    numbers = TextAreaField("Or type your own")

    own: list[Numbers] | None = None

    def validate_level(self, field: Field) -> None:
        with field_errors():
            self.chosen_level = one_of(field.data or "", "level", LEVELS)

    def validate_trick(self, field: Field) -> None:
        with field_errors():
            self.chosen_trick = one_of(field.data or "", "trick", TRICKS)

    def validate_count(self, field: Field) -> None:
        with field_errors():
            self.wanted = whole_number(field.data or str(USUAL_COUNT), "The count", 1, MAX_PUZZLES)

    def validate_numbers(self, field: Field) -> None:
        with field_errors():
            self.own = read_list(self.game, field.data) if (field.data or "").strip() else None

    def refused(self) -> Refused:
        return Refused(self, "worksheet/make.html", terms=self.terms)


@dataclass(frozen=True)
class Sheet:
    puzzles: tuple[Puzzle, ...]
    is_own: bool  # Typed by a teacher, so some may be impossible.

    def address(self, ending: str = "", **query: object) -> str:
        path = f"/worksheet/{','.join(puzzle.slug for puzzle in self.puzzles)}{ending}"
        return link(self.puzzles[0].terms, path, own=1 if self.is_own else None, **query)


@pages.get("/worksheet")
def make(game: Game) -> ResponseReturnValue:
    form = SheetForm(game, request.args)
    if not form.validate():
        raise form.refused()
    if form.own:
        return redirect(Sheet(tuple(map(form.terms.puzzle, form.own)), is_own=True).address())
    if not (form.level.raw_data or form.trick.raw_data or form.count.raw_data):
        return render_template("worksheet/make.html", form=form, terms=form.terms)
    try:
        return redirect(_deal(form).address())
    except BadInput as error:
        form.count.errors = [str(error)]
        raise form.refused() from None


@pages.get("/worksheet/<puzzles>")
def sheet(game: Game, puzzles: str) -> str:
    return _render("worksheet/sheet.html", _read(game, puzzles), answers=None)


@pages.get("/worksheet/<puzzles>/answers")
def answers(game: Game, puzzles: str) -> str:
    sheet = _read(game, puzzles)
    return _render("worksheet/sheet.html", sheet, answers=searches.sheet_answers(sheet.puzzles))


@pages.get("/worksheet/<puzzles>/show/<place>")
def project(game: Game, puzzles: str, place: str) -> str:
    sheet = _read(game, puzzles)
    at = whole_number(place, "The puzzle’s number", 1, len(sheet.puzzles))
    revealed = (
        searches.sheet_answers(sheet.puzzles[at - 1 : at]) if "reveal" in request.args else []
    )
    return _render("worksheet/projector.html", sheet, at=at, revealed=revealed)


def _deal(form: SheetForm) -> Sheet:
    dealt = searches.deal(form.terms, Order(form.chosen_level, form.wanted, form.chosen_trick))
    if form.count.data and len(dealt) < form.wanted:
        raise BadInput(
            f"We could find only {counted(len(dealt), form.game.notation.noun)} for this "
            "target and these rules. Ask for fewer, or change them."
        )
    return Sheet(tuple(dealt), is_own=False)


def _read(game: Game, puzzles: str) -> Sheet:
    terms = terms_form(game).terms
    return Sheet(tuple(map(terms.puzzle, read_list(game, puzzles))), "own" in request.args)


def _render(template: str, sheet: Sheet, **context: object) -> str:
    return render_template(template, sheet=sheet, terms=sheet.puzzles[0].terms, **context)
