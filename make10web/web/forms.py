"""The number games' forms. Look-ups are GET forms with no CSRF token, so they set no cookie."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import ClassVar

from flask import request
from flask_wtf import FlaskForm
from werkzeug.datastructures import MultiDict
from wtforms import Field, SelectMultipleField, StringField, ValidationError

from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.notation import OtherLength
from make10web.numbergame.reading import (
    length_in,
    read_length,
    read_numbers,
    read_rules,
    read_target,
    rule_names,
)
from make10web.numbergame.rules import GAMES, Game, Puzzle
from make10web.numbergame.tricks import TRICKS
from make10web.play import challenges
from make10web.play.dealing import Order
from make10web.play.lists import Listed, WhichColumn, read_list
from make10web.user_input import BadInput, one_of, whole_number
from make10web.web.serving.link_cleanup import as_sent

_TERMS_FIELDS = {"target", "digits", "with", "without"}


@contextmanager
def field_errors() -> Iterator[None]:
    """Turn a game's complaint about some input into an error on the field being validated."""
    try:
        yield
    except BadInput as error:
        raise ValidationError(str(error)) from None


class LookupForm(FlaskForm):  # type: ignore[misc]  # Flask-WTF has no types.
    class Meta:
        csrf = False

    @property
    def first_error(self) -> str:
        return str(next(field.errors[0] for field in self if field.errors))


class TermsForm(LookupForm):
    """The target, the length and house rules, which it has as `terms`."""

    target = StringField("Target")
    digits = StringField("Digits")
    added = SelectMultipleField("Also allow", name="with", validate_choice=False)
    removed = SelectMultipleField("Don’t allow", name="without", validate_choice=False)

    def __init__(self, game: Game, typed: MultiDict[str, str]) -> None:
        super().__init__(typed)
        self.game, self.terms = game, game.usual
        with suppress(ValidationError):  # A form that is only shown has its terms too.
            self.validate_target(self.target)
            self.validate_digits(self.digits)
            self.validate_added(self.added)

    def validate_target(self, field: Field) -> None:
        with field_errors():
            self.terms = replace(self.terms, target=read_target(self.game, field.data or ""))

    def validate_digits(self, field: Field) -> None:
        with field_errors():
            self.terms = self.terms.at_length(read_length(self.game, field.data or ""))

    def validate_added(self, field: Field) -> None:
        with field_errors():
            on, off = field.data or [], self.removed.data or []
            rules, bans = read_rules(self.game, on, off, self.terms.length)
            self.terms = replace(self.terms, rules=rules, bans=bans)

    @property
    def terms_as_typed(self) -> tuple[object, ...]:
        fields = self.target, self.digits, self.added, self.removed
        return self.game, *(str([field.raw_data, field.errors]) for field in fields)

    def ticked(self, field: Field) -> list[str]:
        return rule_names(field.data or [])


class TrickForm(TermsForm):
    trick = StringField("Trick")

    def validate_trick(self, field: Field) -> None:
        with field_errors():
            self._trick = one_of(field.data or "", "trick", TRICKS)


class OrderForm(TrickForm):
    """What to deal for a sheet or a race. Validating it gives `order`."""

    usual_count: ClassVar[int]
    max_count: ClassVar[int]

    level = StringField("Level")
    count = StringField("How many")
    column = StringField("Which column?")

    columns: dict[str, str] | None = None  # To choose from, if a pasted table leaves that unclear.

    def read_own(self, field: Field) -> Listed | None:
        """The list that was typed in place of a deal, if any."""
        if not (field.data or "").strip():
            return None
        with field_errors():
            try:
                return read_list(self.terms, field.data, self.column.data or "")
            except WhichColumn as unclear:
                self.columns = unclear.choices
                raise

    def validate_level(self, field: Field) -> None:
        with field_errors():
            self._level = one_of(field.data or "", "level", LEVELS)

    def validate_count(self, field: Field) -> None:
        with field_errors():
            typed = field.data or str(self.usual_count)
            self._count = whole_number(typed, "The count", 1, self.max_count)

    @property
    def order(self) -> Order:
        return Order(self._level, self._count, self._trick)


class PuzzleForm(TermsForm):
    """The number box, with the target and house rules. Validating it gives `puzzle`."""

    number = StringField()

    as_typed: Puzzle | None = None  # If all that is wrong with the number is its length.

    def __init__(self, game: Game, number: str, others: MultiDict[str, str]) -> None:
        super().__init__(game, MultiDict([("number", number), *others.items(multi=True)]))
        self.number.name = game.notation.field

    def validate_number(self, field: Field) -> None:
        with field_errors():
            try:
                self._numbers = read_numbers(self.game, field.data, self.terms.length)
            except OtherLength as slip:
                terms = self.terms.at_length(len(slip.numbers))
                kept = terms.rules.intersection(terms.offered_rules)
                self.as_typed = replace(terms, rules=kept).puzzle(slip.numbers)
                raise

    @property
    def puzzle(self) -> Puzzle:
        return self.terms.puzzle(self._numbers)


class Refused(Exception):
    """A form that didn't validate. The error handler shows it again, as it was typed."""

    def __init__(self, form: LookupForm, template: str, **context: object) -> None:
        self.form, self.template, self.context = form, template, context


def typed_number() -> str | None:
    """What was in the number box, if it was submitted."""
    for game in GAMES.values():
        if (typed := as_sent(game.notation.field)) is not None:
            return re.sub(r"(?<=\w)/\.?$", "", typed)  # From the end of a pasted link.
    return None


def typed_form(game: Game, number: str, length: int | None = None) -> PuzzleForm:
    """The number box as it was sent. `length` stands in for the one that was chosen."""
    form = PuzzleForm(game, number, _terms_asked(length))
    if not form.validate():
        raise Refused(form, "solver/welcome.html", terms=form.terms)
    return form


def puzzle_form(game: Game, slug: str) -> PuzzleForm:
    """The box for a puzzle that is named in a path."""
    return typed_form(game, slug, length_in(game, slug))


def puzzle_in(game: Game, slug: str) -> Puzzle:
    """The same, for a page with no box. The form is made only if it has something to say."""
    if not _TERMS_FIELDS.intersection(request.args):
        with suppress(BadInput):
            return game.usual.puzzle(read_numbers(game, slug, game.usual.length))
    return puzzle_form(game, slug).puzzle


def terms_form(game: Game, length: int | None = None) -> PuzzleForm:
    """An empty number box, with the terms from the address."""
    form = PuzzleForm(game, "", _terms_asked(length))
    form.validate()
    form.number.errors = []
    if form.errors:
        raise Refused(form, "solver/welcome.html", terms=form.terms)
    return form


def _terms_asked(length: int | None) -> MultiDict[str, str]:
    asked = request.args.copy()
    if length:
        asked["digits"] = str(length)
    return asked


def challenge_asked() -> challenges.Challenge | None:
    helped, is_reply = (request.args.get(name) == "1" for name in ("helped", "reply"))
    return challenges.read(request.args.get("beat", ""), helped, is_reply)


def level_asked() -> str | None:
    return one_of(request.args.get("level", ""), "level", LEVELS)


def trick_asked() -> str | None:
    return one_of(request.args.get("trick", ""), "trick", TRICKS)
