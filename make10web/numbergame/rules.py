"""The two games, their house rules, and a puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement, product

from make10web.words import listed, signed

Numbers = tuple[int, ...]

MAX_TARGET = 9999
CARDS = {"A": 1, "J": 11, "Q": 12, "K": 13}


@dataclass(frozen=True)
class Rule:
    label: str
    example: str


RULES = {
    "join": Rule("joins", "2 and 5 become 25"),
    "power": Rule("powers", "2^3 is 8"),
    "reorder": Rule("any order", "shuffle the numbers"),
    "negate": Rule("a leading minus", "−2+6 is 4"),
    "factorial": Rule("factorials", "3! is 6"),
    "sqrt": Rule("square roots", "√9 is 3"),
}


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    noun: str  # What one puzzle is called.
    cards: bool  # Played with cards, rather than digits.
    target: int
    rules: frozenset[str]
    count: int = 4

    @property
    def offered_rules(self) -> list[str]:
        return [rule for rule in RULES if not (self.cards and rule == "join")]

    @property
    def usual(self) -> "Terms":
        return Terms(self, self.target, self.rules)

    def spell(self, numbers: Numbers, between: str = " ") -> str:
        """`6140`, or `3 3 8 8`."""
        return (between if self.cards else "").join(map(str, numbers))

    def deck(self) -> Iterator[Numbers]:
        """Every carriage number or card hand. Saved progress depends on this order."""
        if self.cards:
            return combinations_with_replacement(range(1, 14), self.count)
        return product(range(10), repeat=self.count)


MAKE_10 = Game("Make 10", "number", False, 10, frozenset({"join", "power"}))
GAME_24 = Game("24", "hand", True, 24, frozenset({"reorder"}))
GAMES = {"10": MAKE_10, "24": GAME_24}


@dataclass(frozen=True)
class Terms:
    """What players agree on before they see a number: the game, the target and the rules."""

    game: Game
    target: int
    rules: frozenset[str]

    @property
    def is_usual(self) -> bool:
        return self.target == self.game.target and self.rules == self.game.rules

    @property
    def added(self) -> list[str]:
        return [rule for rule in RULES if rule in self.rules and rule not in self.game.rules]

    @property
    def removed(self) -> list[str]:
        return [rule for rule in RULES if rule in self.game.rules and rule not in self.rules]

    @property
    def house_rules(self) -> str:
        """`with factorials, without joins`, or nothing under the usual rules."""
        changes = (("with", self.added, "and"), ("without", self.removed, "or"))
        return ", ".join(
            f"{word} {listed((RULES[rule].label for rule in rules), conjunction)}"
            for word, rules, conjunction in changes
            if rules
        )

    @property
    def goal(self) -> str:
        """`10`, or `24 with factorials`."""
        return f"{signed(self.target)} {self.house_rules}".strip()

    def allowing(self, rule: str) -> "Terms":
        return replace(self, rules=self.rules | {rule})

    def puzzle(self, numbers: Numbers) -> "Puzzle":
        in_any_order = self.game.cards and "reorder" in self.rules
        return Puzzle(tuple(sorted(numbers)) if in_any_order else numbers, self)


@dataclass(frozen=True)
class Puzzle:
    numbers: Numbers
    terms: Terms

    def __str__(self) -> str:
        return self.terms.game.spell(self.numbers)
