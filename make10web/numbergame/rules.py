"""The two games, their house rules, and a puzzle."""

from dataclasses import dataclass, replace
from functools import cached_property

from make10web.numbergame.notation import CARRIAGE, HAND, Notation, Numbers
from make10web.words import listed, signed

MAX_TARGET = 9999


@dataclass(frozen=True)
class Rule:
    label: str
    example: str
    off_label: str = ""  # Where “without” and the label would mislead.


RULES = {
    "join": Rule("joins", "2 and 5 become 25"),
    "power": Rule("powers", "2^3 is 8"),
    "reorder": Rule("any order", "shuffle the numbers", "reordering"),
    "negate": Rule("a leading minus", "−2+6 is 4"),
    "factorial": Rule("factorials", "3! is 6"),
    "sqrt": Rule("square roots", "√9 is 3"),
}


@dataclass(frozen=True, eq=False)
class Game:
    key: str  # In data, file names and the command.
    name: str
    about: str
    pitch: str  # What the target is made from.
    worked_example: str  # For its notation's example.
    prefix: str  # Of its addresses.
    notation: Notation
    target: int
    rules: frozenset[str]
    offered_rules: tuple[str, ...]
    level_starts: tuple[float, ...]  # The difficulties at which medium, hard and expert begin.
    sums_first: bool  # Its numbers often add up to the target, so people try that first.
    sorts: bool  # Where any order is allowed, every order of some numbers is one puzzle.

    @cached_property
    def usual(self) -> "Terms":
        return Terms(self, self.target, self.rules)

    @cached_property
    def deck(self) -> list[Numbers]:
        return list(self.notation.deck())


MAKE_10 = Game(
    key="10",
    name="Make 10",
    about="The carriage number game",
    pitch="the four digits on your train’s carriage",
    worked_example="6×1+4+0 = 10",
    prefix="",
    notation=CARRIAGE,
    target=10,
    rules=frozenset({"join", "power"}),
    offered_rules=tuple(RULES),
    level_starts=(5.7, 7.8, 12.3),
    sums_first=True,
    sorts=False,
)
GAME_24 = Game(
    key="24",
    name="The 24 game",
    about="The game with four cards",
    pitch="four cards, in any order",
    worked_example="8÷(3−8÷3) = 24",
    prefix="/24",
    notation=HAND,
    target=24,
    rules=frozenset({"reorder"}),
    offered_rules=tuple(rule for rule in RULES if rule != "join"),
    level_starts=(12.7, 14.6, 16.5),
    sums_first=False,
    sorts=True,
)
GAMES = {game.key: game for game in (MAKE_10, GAME_24)}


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
    def key(self) -> str:
        """`10`, or `10 24 join,power` for the target 24. Stored rounds are filed under it."""
        others = "" if self.is_usual else f" {self.target} {','.join(sorted(self.rules))}"
        return self.game.key + others

    @staticmethod
    def from_key(key: str) -> "Terms":
        name, *others = key.split(" ")
        if not others:
            return GAMES[name].usual
        return Terms(GAMES[name], int(others[0]), frozenset(filter(None, others[1].split(","))))

    @property
    def added(self) -> list[str]:
        return [rule for rule in RULES if rule in self.rules and rule not in self.game.rules]

    @property
    def removed(self) -> list[str]:
        return [rule for rule in RULES if rule in self.game.rules and rule not in self.rules]

    @property
    def house_rules(self) -> str:
        """`with factorials, without joins`, or nothing under the usual rules."""
        added = [RULES[rule].label for rule in self.added]
        removed = [RULES[rule].off_label or RULES[rule].label for rule in self.removed]
        changes = (("with", added, "and"), ("without", removed, "or"))
        return ", ".join(
            f"{word} {listed(labels, link)}" for word, labels, link in changes if labels
        )

    @property
    def order(self) -> str:
        return "in any order" if "reorder" in self.rules else "in order"

    @property
    def task(self) -> str:
        """`from every digit, in any order, with factorials.`, which follows `Make 10`."""
        others = replace(self, rules=self.rules - {"reorder"} | self.game.rules & {"reorder"})
        parts = [f"from every {self.game.notation.piece}", self.order, others.house_rules]
        return f"{', '.join(filter(None, parts))}."

    @property
    def goal(self) -> str:
        """`10`, or `24 with factorials`."""
        return f"{signed(self.target)} {self.house_rules}".strip()

    def allowing(self, rule: str) -> "Terms":
        return replace(self, rules=self.rules | {rule})

    def puzzle(self, numbers: Numbers) -> "Puzzle":
        in_any_order = self.game.sorts and "reorder" in self.rules
        return Puzzle(tuple(sorted(numbers)) if in_any_order else numbers, self)


@dataclass(frozen=True)
class Puzzle:
    numbers: Numbers
    terms: Terms

    def __str__(self) -> str:
        return self.terms.game.notation.spell(self.numbers)

    @property
    def slug(self) -> str:
        return self.terms.game.notation.slug(self.numbers)
