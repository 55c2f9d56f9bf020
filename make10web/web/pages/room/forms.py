"""A room's forms."""

import re
from calendar import FRIDAY
from datetime import date, timedelta
from zlib import crc32

from flask import request
from wtforms import Field, StringField, TextAreaField

from make10web.numbergame.rules import Game, Puzzle
from make10web.play import clock
from make10web.play.lists import Listed
from make10web.play.nicknames import read_nickname, read_title
from make10web.play.work import MINUTES, Homework, Race, Settings
from make10web.user_input import BadInput, read_date
from make10web.web import searches
from make10web.web.forms import OrderForm, field_errors
from make10web.web.visitor.identity import STALE, PostForm
from make10web.words import counted, listed, short_date

_FURTHEST_DUE = timedelta(366)


class NameForm(PostForm):
    """For making or joining a room. Validating it gives `nickname` and `room_title`."""

    name = StringField("Your nickname")
    title = StringField("The room’s title, if you like")
    teacher = StringField()
    taken = StringField()  # The name that they have been told is taken.

    def validate_name(self, field: Field) -> None:
        with field_errors():
            self.nickname = read_nickname(field.data or "")

    def validate_title(self, field: Field) -> None:
        with field_errors():
            self.room_title = read_title(field.data or "")

    def is_accepted(self) -> bool:
        if not self.validate() and not (self.name.errors or self.title.errors):
            self.name.errors = [STALE]
        return not self.errors


class RaceForm(OrderForm):
    """Validating it gives `settings`, and readies `deal`."""

    usual_count, max_count = 5, Race.most_puzzles
    noun, button = "A race", "Start"

    number = TextAreaField("Or use your own")
    minutes = StringField("Time")
    written = StringField("Written answers only")
    due = StringField("Due")

    def __init__(self, game: Game) -> None:
        super().__init__(game, request.values)
        self.number.data = self.number.data or request.values.get("numbers", "")
        self.minutes.data = self.minutes.data or str(Settings().minutes)
        if request.method != "POST":
            self.due.data = self.due.data or str(_next_friday())

    def validate_number(self, field: Field) -> None:
        typed, notes, _ = self.read_own(field) or Listed([], [])
        with field_errors():
            if len(typed) > self.max_count:
                raise BadInput(
                    f"{self.noun} holds up to {self.max_count}, not {len(typed)}. Leave some out."
                )
            if notes:  # The class has it at once, so its host sees the list first.
                field.data = ", ".join(map(self.game.notation.spell, typed))
                raise BadInput(f"{' '.join(notes)} If this list is right, tap {self.button} again.")
        self._typed = typed

    def validate_minutes(self, field: Field) -> None:
        with field_errors():
            if field.data not in map(str, MINUTES):
                raise BadInput(f"A race lasts {listed(MINUTES, 'or')} minutes.")

    @property
    def carried(self) -> str | None:
        """The list, for a link, unless it is a paste that may hold more than puzzles."""
        return self.number.data if re.fullmatch("[0-9, -]*", self.number.data or "") else None

    @property
    def settings(self) -> Settings:
        minutes, is_written = int(self.minutes.data or 0), bool(self.written.data)
        return Settings(minutes, is_written, bool(self._typed), self.order.level, self.order.trick)

    def deal(self) -> tuple[Puzzle, ...]:
        if self._typed:
            return tuple(dict.fromkeys(map(self.terms.puzzle, self._typed)))
        dealt = searches.deal_rising(self.terms, self.order)
        if len(dealt) < self.order.count:
            found = counted(len(dealt), self.game.notation.noun)
            raise BadInput(f"We could find only {found} like that. Ask for fewer.")
        return dealt


class HomeworkForm(RaceForm):
    """Validating it gives `due_day` too."""

    max_count, noun, button = Homework.most_puzzles, "Homework", "Set as homework"

    def validate_due(self, field: Field) -> None:
        with field_errors():
            self.due_day = read_due(field.data or "", clock.today())

    def settings_for(self, puzzles: tuple[Puzzle, ...]) -> Settings:
        """A typed list has hints, unless some of it is impossible."""
        posted = crc32(repr(request.form).encode())
        settings = self.settings._replace(form=f"{posted:x}" if "form" in request.form else "")
        if not settings.is_typed:
            return settings
        is_possible = sum(map(bool, searches.sheet_answers(puzzles))) == len(puzzles)
        return settings._replace(is_typed=not is_possible, level=None, trick=None)


def read_due(typed: str, earliest: date) -> date:
    day = read_date(typed, "The due date")
    if day < earliest:
        raise BadInput(
            f"That is too early. Choose {short_date(earliest)} {earliest.year}, or later."
        )
    if day > clock.today() + _FURTHEST_DUE:
        raise BadInput("That is more than a year away. Check the year.")
    return day


def _next_friday() -> date:
    today = clock.today()
    return today + timedelta((FRIDAY - today.weekday()) % 7 or 7)
