"""A room's forms."""

import re

from flask import request
from wtforms import Field, StringField, TextAreaField

from make10web.numbergame.rules import Game, Puzzle
from make10web.play.lists import Listed
from make10web.play.nicknames import read_nickname, read_title
from make10web.play.races import MAX_PUZZLES, MINUTES, Settings
from make10web.user_input import BadInput
from make10web.web import searches
from make10web.web.forms import OrderForm, field_errors
from make10web.web.visitor.identity import STALE, PostForm
from make10web.words import counted, listed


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

    usual_count, max_count = 5, MAX_PUZZLES

    number = TextAreaField("Or race on your own")
    minutes = StringField("Time")
    written = StringField("Written answers only")

    def __init__(self, game: Game) -> None:
        super().__init__(game, request.values)
        self.number.data = self.number.data or request.values.get("numbers", "")
        self.minutes.data = self.minutes.data or str(Settings().minutes)

    def validate_number(self, field: Field) -> None:
        typed, notes, _ = self.read_own(field) or Listed([], [])
        with field_errors():
            if len(typed) > MAX_PUZZLES:
                raise BadInput(
                    f"A race holds up to {MAX_PUZZLES}, not {len(typed)}. Leave some out."
                )
            if notes:  # A race can't be taken back, so its host sees the list first.
                field.data = ", ".join(map(self.game.notation.spell, typed))
                raise BadInput(f"{' '.join(notes)} If this list is right, tap Start again.")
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
        dealt = searches.deal(self.terms, self.order)
        if len(dealt) < self.order.count:
            found = counted(len(dealt), self.game.notation.noun)
            raise BadInput(f"We could find only {found} like that. Ask for fewer.")
        return tuple(dealt)
