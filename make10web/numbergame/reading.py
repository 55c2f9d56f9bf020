"""Reading a puzzle's numbers, target and rules as people type them."""

import re
from collections.abc import Iterable

from make10web.numbergame.rules import CARDS, MAX_TARGET, RULES, Game, Numbers, Terms
from make10web.typed import BadInput, quoted, tidy, whole_number
from make10web.words import counted, listed

MAX_TYPED = 60

# A carriage's plate starts with up to three letters for its type: N5807, ONL 5971.
_CARRIAGE_TYPE = re.compile(r"^#? ?([A-Za-z]{1,3}[ .-]{0,3})?(?=[0-9])")
_CARD_NAMES = {"ACE": "A", "JACK": "J", "QUEEN": "Q", "KING": "K"}
_SEPARATORS = r"[ ,;./-]+"


def read_numbers(game: Game, typed: str) -> Numbers:
    if len(typed) > MAX_TYPED:
        raise BadInput(f"That is too long. Type just the four numbers, like {_example(game)}.")
    text = tidy(typed).rstrip(".")
    if not text:
        raise BadInput(f"Type a {game.noun} first, like {_example(game)}.")
    # A dash between numbers separates them, as in 6-1-4-0 or 6 - 1 - 4 - 0.
    if re.search(r"^-|[ ,;-]-[0-9]", text):
        raise BadInput("Negative numbers aren’t in this game. Leave out the minus sign.")
    # Three dots separate four numbers. Any fewer are decimal points.
    if re.search(r"\.[0-9]", _CARRIAGE_TYPE.sub("", text)) and text.count(".") != game.count - 1:
        raise BadInput("Use whole numbers only, with no decimal point.")
    if "/" in text and text.count("/") != game.count - 1:
        raise BadInput("Use whole numbers only, with no fractions.")
    return _read_hand(game, text) if game.cards else _read_carriage(game, text)


def _example(game: Game) -> str:
    return "3 3 8 8" if game.cards else "6140"


def _read_carriage(game: Game, text: str) -> Numbers:
    digits = re.sub(_SEPARATORS, "", _CARRIAGE_TYPE.sub("", text))
    if not re.search("[0-9]", digits):
        raise BadInput("Type the number in digits, like 6140.")
    if stray := re.search("[^0-9]", digits):
        if stray[0].isalpha():
            raise BadInput(
                f"{quoted(stray[0])} is a letter. Only a carriage’s type can be letters, "
                "and it goes in front, like N5807."
            )
        raise BadInput(f"{quoted(stray[0])} isn’t a digit. Type just the four digits, like 6140.")
    if len(digits) != game.count:
        raise BadInput(f"That has {counted(len(digits), 'digit')}. A carriage number has four.")
    return tuple(map(int, digits))


def _read_hand(game: Game, text: str) -> Numbers:
    words = [_CARD_NAMES.get(word, word) for word in re.split(_SEPARATORS, text.upper()) if word]
    if len(words) == 1 and re.fullmatch("[0-9AJQK]+", words[0]):
        # Run together, four characters are four numbers. With more, only a 10 among cards is plain.
        packed = words[0]
        words = list(packed) if len(packed) <= game.count else re.findall("10|.", packed)
        if len(packed) > game.count and (len(words) != game.count or packed.isdigit()):
            raise BadInput(
                f"{quoted(packed)} could be split in more than one way. "
                "Put spaces between the four numbers, like 1 12 3 4."
            )
    for word in words:
        if word not in CARDS and not re.fullmatch("[0-9]+", word):
            raise BadInput(f"{quoted(word)} isn’t a number or a card. Use 0 to 99, A, J, Q or K.")
    numbers = tuple(CARDS.get(word) or int(word) for word in words)
    if len(numbers) != game.count:
        raise BadInput(f"That has {counted(len(numbers), 'number')}. A hand has four.")
    if max(numbers) > 99:
        raise BadInput(f"{max(numbers)} is too big. Each number can be from 0 to 99.")
    return numbers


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
