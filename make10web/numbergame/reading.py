"""Reading a puzzle's numbers, target and rules as people type them."""

import re
from collections.abc import Iterable

from make10web.numbergame.bans import BANS
from make10web.numbergame.notation import LENGTHS, USUAL_LENGTH, Numbers
from make10web.numbergame.rules import MAX_TARGET, RULES, Game, Terms, clash_in
from make10web.user_input import BadInput, quoted, tidy, whole_number
from make10web.words import listed

MAX_TYPED = 60


def read_numbers(game: Game, typed: str, length: int = USUAL_LENGTH) -> Numbers:
    notation = game.notation
    if len(typed) > MAX_TYPED:
        raise BadInput(f"That is too long. Type just the {notation.noun}, like {notation.example}.")
    text = tidy(typed).rstrip(".")
    if not text:
        raise BadInput(f"Type a {notation.noun} first, like {notation.example}.")
    # A dash between numbers separates them, as in 6-1-4-0 or 6 - 1 - 4 - 0.
    if re.search(r"^-|[ ,;-]-[0-9]", text):
        raise BadInput("Negative numbers aren’t in this game. Leave out the minus sign.")
    # Three dots separate four numbers. Any fewer are decimal points, but for the one in “No.6140”.
    if re.search(r"(?<![A-Za-z])\.[0-9]", text) and text.count(".") != length - 1:
        raise BadInput("Use whole numbers only, with no decimal point.")
    if "/" in text and text.count("/") != length - 1:
        raise BadInput("Use whole numbers only, with no fractions.")
    return notation.read(text, length)


def read_target(game: Game, typed: str) -> int:
    if not typed.strip():
        return game.target
    return whole_number(typed, "The target", -MAX_TARGET, MAX_TARGET)


def rule_names(lists: Iterable[str]) -> list[str]:
    """The names in lists such as `reorder,sqrt`."""
    return re.findall("[^ ,]+", tidy(",".join(lists)).lower())


def read_length(game: Game, typed: str) -> int:
    if not typed.strip():
        return USUAL_LENGTH
    words = {word: str(length) for length, word in LENGTHS.items()}
    plain = words.get(tidy(typed).lower(), typed)
    length = whole_number(plain, "The number of digits", min(LENGTHS), max(LENGTHS))
    if length not in game.level_starts:
        raise BadInput(
            f"A {game.notation.noun} always has {game.usual.pieces}. Leave out “digits”."
        )
    return length


def length_in(game: Game, slug: str) -> int | None:
    """In an address or on the command line, a puzzle's length speaks for itself."""
    length = len(re.findall("[0-9]", tidy(slug[:MAX_TYPED])))
    return length if length in game.level_starts and not game.notation.between else None


def read_rules(
    game: Game, added: Iterable[str], removed: Iterable[str], length: int
) -> tuple[frozenset[str], frozenset[str]]:
    """Gives the rules that are on, and the bans."""
    on, off = rule_names(added), rule_names(removed)
    for name in on + off:
        if name not in RULES | BANS:
            choices = listed([*game.offered_rules, *(BANS if name in off else ())], "or")
            raise BadInput(f"There is no rule called {quoted(name)}. Choose from {choices}.")
        if name in on and name in off:
            raise BadInput(f"The rule {quoted(name)} is both on and off. Choose one.")
    rules = [name for name in RULES if name in on]
    for name in rules:
        if name not in game.offered_rules:
            raise BadInput(f"The rule {quoted(name)} is for Make 10 only. Leave it out.")
    if too_slow := [RULES[name].label for name in rules if length > RULES[name].longest]:
        raise BadInput(
            f"{LENGTHS[length].capitalize()} digits go in order, and without √ or !, so that every "
            f"answer is certain. Turn off {listed(too_slow)}."
        )
    in_force = game.rules.union(rules).difference(off)
    if clash := clash_in(in_force):
        raise BadInput(clash)
    return in_force, frozenset(BANS).intersection(off)


def read_terms(
    game: Game, target: str, added: Iterable[str], removed: Iterable[str], digits: str = ""
) -> Terms:
    length = read_length(game, digits)
    return Terms(game, read_target(game, target), *read_rules(game, added, removed, length), length)
