"""Reading a puzzle's numbers, target and rules as people type them."""

import re
from collections.abc import Iterable

from make10web.numbergame.notation import COUNT, Numbers
from make10web.numbergame.rules import MAX_TARGET, RULES, Game, Terms
from make10web.user_input import BadInput, quoted, tidy, whole_number
from make10web.words import listed

MAX_TYPED = 60


def read_numbers(game: Game, typed: str) -> Numbers:
    notation = game.notation
    if len(typed) > MAX_TYPED:
        raise BadInput(f"That is too long. Type just the four numbers, like {notation.example}.")
    text = tidy(typed).rstrip(".")
    if not text:
        raise BadInput(f"Type a {notation.noun} first, like {notation.example}.")
    # A dash between numbers separates them, as in 6-1-4-0 or 6 - 1 - 4 - 0.
    if re.search(r"^-|[ ,;-]-[0-9]", text):
        raise BadInput("Negative numbers aren’t in this game. Leave out the minus sign.")
    # Three dots separate four numbers. Any fewer are decimal points, but for the one in “No.6140”.
    if re.search(r"(?<![A-Za-z])\.[0-9]", text) and text.count(".") != COUNT - 1:
        raise BadInput("Use whole numbers only, with no decimal point.")
    if "/" in text and text.count("/") != COUNT - 1:
        raise BadInput("Use whole numbers only, with no fractions.")
    return notation.read(text)


def read_target(game: Game, typed: str) -> int:
    if not typed.strip():
        return game.target
    return whole_number(typed, "The target", -MAX_TARGET, MAX_TARGET)


def rule_names(lists: Iterable[str]) -> list[str]:
    """The names in lists such as `reorder,sqrt`."""
    return re.findall("[^ ,]+", tidy(",".join(lists)).lower())


def read_rules(game: Game, added: Iterable[str], removed: Iterable[str]) -> frozenset[str]:
    on, off = rule_names(added), rule_names(removed)
    for name in on + off:
        if name not in RULES:
            choices = listed(game.offered_rules, "or")
            raise BadInput(f"There is no rule called {quoted(name)}. Choose from {choices}.")
        if name in on and name in off:
            raise BadInput(f"The rule {quoted(name)} is both on and off. Choose one.")
        if name in on and name not in game.offered_rules:
            raise BadInput(f"The rule {quoted(name)} is for Make 10 only. Leave it out.")
    return game.rules.union(on).difference(off)


def read_terms(game: Game, target: str, added: Iterable[str], removed: Iterable[str]) -> Terms:
    return Terms(game, read_target(game, target), read_rules(game, added, removed))
