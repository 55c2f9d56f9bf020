"""Worksheets: making one, printing it, its answers, and putting it on a projector."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urlencode
from zlib import crc32

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import Field, TextAreaField

from make10web.numbergame import tally
from make10web.numbergame.reading import length_in
from make10web.numbergame.rules import Game, Puzzle, Terms
from make10web.numbergame.tricks import TRICKS
from make10web.play.lists import MAX_PUZZLES, MAX_TYPED, Listed, Mending, read_list
from make10web.play.occasions import SHEET
from make10web.play.sets import PuzzleSet
from make10web.user_input import BadInput, whole_number
from make10web.web import searches
from make10web.web.addresses import link, own_link
from make10web.web.forms import (
    OrderForm,
    Refused,
    level_asked,
    terms_form,
    trick_asked,
)
from make10web.web.playing.board import play_at, read_index
from make10web.web.serving.link_cleanup import as_sent
from make10web.web.visitor.player import current_player
from make10web.words import counted

pages = Blueprint("worksheet", __name__)


class SheetForm(OrderForm):
    usual_count, max_count = 20, MAX_PUZZLES

    numbers = TextAreaField("Or type your own")

    own: Listed | None = None

    def validate_numbers(self, field: Field) -> None:
        self.own = self.read_own(field)

    def refused(self) -> Refused:
        return Refused(self, "worksheet/make.html", terms=self.terms)


@dataclass(frozen=True)
class Sheet:
    puzzles: tuple[Puzzle, ...]
    is_own: bool = False  # Typed by a teacher, so some may be impossible.
    level: str | None = None  # What was asked for, where the tally can't say,
    trick: str | None = None
    short: int = 0  # and how many are at another level.
    mending: Mending = Mending()  # noqa: RUF009  # Only its teacher is told.

    @property
    def notes(self) -> list[str]:
        return self.mending.notes([puzzle.numbers for puzzle in self.puzzles])

    @property
    def for_pupils(self) -> "Sheet":
        return replace(self, mending=Mending())

    def address(self, ending: str = "", **query: object) -> str:
        path = f"/worksheet/{','.join(puzzle.slug for puzzle in self.puzzles)}{ending}"
        about = {
            "own": self.is_own and 1,
            "level": self.level,
            "trick": self.trick,
            "short": self.short,
            "rows_out": self.mending.rows,
            "columns_out": self.mending.columns,
            "padded": ",".join(map(str, self.mending.padded)),
        }
        return own_link(
            self.puzzles[0].terms, path, **{k: v for k, v in about.items() if v}, **query
        )

    @property
    def name(self) -> str:
        """`Hard`, `Wipe-out`, or nothing. A teacher's own list gives no level away."""
        levels = (
            {self.level} if self.level or self.is_own else set(map(tally.level_of, self.puzzles))
        )
        level = levels.pop() if len(levels) == 1 and not self.short else "mixed"
        return ", ".join(
            filter(None, [level and level.capitalize(), self.trick and TRICKS[self.trick].label])
        )

    @property
    def as_set(self) -> PuzzleSet:
        puzzles = tuple(dict.fromkeys(self.puzzles))
        occasion = SHEET.of(f"{crc32(' '.join(puzzle.slug for puzzle in puzzles).encode()):x}")
        address = self.for_pupils.address
        return PuzzleSet(
            occasion,
            puzzles,
            tuple(address(f"/play/{n}") for n in range(1, len(puzzles) + 1)),
            "Worksheet",
            address("/play"),
            says_possible=not self.is_own,
            numbering=tuple(self.puzzles.index(puzzle) + 1 for puzzle in puzzles),
        )


@pages.route("/worksheet", methods=["GET", "POST"])
def make(game: Game) -> ResponseReturnValue:
    form = SheetForm(game, request.values)
    if not form.validate():
        raise form.refused()
    is_asked = form.own or form.level.raw_data or form.trick.raw_data or form.count.raw_data
    if "edit" in request.args or not is_asked:
        return render_template("worksheet/make.html", form=form, terms=form.terms)
    if form.own:
        puzzles = tuple(map(form.terms.puzzle, form.own.numbers))
        return redirect(Sheet(puzzles, is_own=True, mending=form.own.mending).address())
    if request.method == "POST":  # A deal may be told to wait, and only a GET can try again.
        order = urlencode({name: form[name].data or "" for name in ("level", "trick", "count")})
        address = link(form.terms, "/worksheet")
        return redirect(f"{address}{'&' if '?' in address else '?'}{order}", 303)
    try:
        return redirect(_deal(form).address())
    except BadInput as error:
        form.count.errors = [str(error)]
        raise form.refused() from None


@pages.get("/worksheet/<puzzles>")
def sheet(game: Game, puzzles: str) -> str:
    sheet = _read(game, puzzles)
    example = searches.example(sheet.puzzles[0].terms, besides=sheet.puzzles)
    return _render("worksheet/sheet.html", sheet, answers=None, example=example)


@pages.get("/worksheet/<puzzles>/answers")
def answers(game: Game, puzzles: str) -> str:
    sheet = _read(game, puzzles)
    return _render("worksheet/sheet.html", sheet, answers=searches.sheet_answers(sheet.puzzles))


@pages.get("/worksheet/<puzzles>/play")
def for_pupils(game: Game, puzzles: str) -> str:
    sheet = _read(game, puzzles)
    return _render("worksheet/play.html", sheet, summary=current_player().summary(sheet.as_set))


@pages.route("/worksheet/<puzzles>/play/<nth>", methods=["GET", "POST"])
def one_of_sheet(game: Game, puzzles: str, nth: str) -> ResponseReturnValue:
    sheet = _read(game, puzzles).as_set
    return play_at(sheet, read_index(sheet, nth))


@pages.get("/worksheet/<puzzles>/show/<nth>")
def project(game: Game, puzzles: str, nth: str) -> str:
    sheet = _read(game, puzzles)
    at = whole_number(nth, "The puzzle’s number", 1, len(sheet.puzzles))
    revealed = (
        searches.sheet_answers(sheet.puzzles[at - 1 : at]) if "reveal" in request.args else []
    )
    return _render("worksheet/projector.html", sheet, at=at, revealed=revealed)


def _deal(form: SheetForm) -> Sheet:
    level, trick = form.order.level, form.order.trick
    dealt = searches.deal(form.terms, form.order)
    if form.count.data and len(dealt) < form.order.count:
        raise BadInput(
            f"We could find only {counted(len(dealt), form.game.notation.noun)} like that. "
            "Ask for fewer, or change the trick, target or rules."
        )
    short = sum(searches.traits_dealt(puzzle).level != level for puzzle in dealt) if level else 0
    return Sheet(
        tuple(dealt), False, level if short or not form.terms.is_usual else None, trick, short
    )


def _read(game: Game, puzzles: str) -> Sheet:
    terms = terms_form(game, length_in(game, puzzles.partition(",")[0])).terms
    return Sheet(
        tuple(map(terms.puzzle, read_list(terms, puzzles).numbers)),
        "own" in request.args,
        level_asked(),
        trick_asked(),
        whole_number(request.args.get("short") or "0", "The shortfall", 0, MAX_PUZZLES),
        _mending_asked(terms),
    )


def _mending_asked(terms: Terms) -> Mending:
    if typed := as_sent("typed"):  # Earlier releases put the paste itself in the address.
        with suppress(BadInput):
            return read_list(terms, typed).mending
    rows, columns = (
        whole_number(request.args.get(name) or "0", "What was left out", 0, MAX_TYPED)
        for name in ("rows_out", "columns_out")
    )
    padded = re.findall("[0-9]{1,3}", request.args.get("padded", ""))[:MAX_PUZZLES]
    return Mending(rows, columns, tuple(map(int, padded)))


def _render(template: str, sheet: Sheet, **context: object) -> str:
    return render_template(template, sheet=sheet, terms=sheet.puzzles[0].terms, **context)
