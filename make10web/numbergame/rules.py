"""The two games, their house rules, and a puzzle."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from functools import cache, cached_property

from make10web.numbergame.bans import BANS
from make10web.numbergame.notation import CARRIAGE, HAND, LENGTHS, USUAL_LENGTH, Notation, Numbers
from make10web.words import listed, signed

MAX_TARGET = 9999


@dataclass(frozen=True)
class Rule:
    label: str
    example: str
    off_label: str = ""  # Where “without” and the label would mislead.
    longest: int = max(LENGTHS)  # With more digits than this, an exact search would be too slow.
    joins: int = 1  # How many neighbouring digits it lets be one number.
    needs: str = ""  # Another rule, which must be on,
    shuns: str = ""  # and one that must be off.


RULES = {
    "join": Rule("joins", "2 and 5 become 25", joins=2),
    "longjoin": Rule(
        "long joins", "8, 7 and 8 become 878", joins=max(LENGTHS), needs="join", shuns="reorder"
    ),
    "power": Rule("powers", "2^3 is 8"),
    "reorder": Rule("any order", "shuffle the numbers", "reordering", longest=4),
    "negate": Rule("a leading minus", "−2+6 is 4"),
    "factorial": Rule("factorials", "3! is 6", longest=4),
    "sqrt": Rule("square roots", "√9 is 3", longest=4),
}


def clash_in(rules: Set[str]) -> str | None:
    """A sentence, if some rules can't all be on together."""
    for rule in (RULES[name] for name in RULES if name in rules):
        if rule.needs and rule.needs not in rules:
            other = RULES[rule.needs].label
            return f"{rule.label.capitalize()} need {other}. Allow both, or turn off {rule.label}."
        if rule.shuns in rules:
            other = RULES[rule.shuns].label
            return f"{rule.label.capitalize()} don’t go with {other}. Turn one of them off."
    return None


@dataclass(frozen=True, eq=False)
class Game:
    key: str  # In data, file names and the command.
    name: str
    about: str
    known_as: str  # To a stranger.
    pitch: str  # What the target is made from.
    worked_example: str  # For its notation's example.
    prefix: str  # Of its addresses.
    notation: Notation
    target: int
    rules: frozenset[str]
    offered_rules: tuple[str, ...]
    # For each length that it is played at, the difficulties at which medium, hard and expert begin.
    level_starts: Mapping[int, tuple[float, ...]]
    sums_first: bool  # Its numbers often add up to the target, so people try that first.
    sorts: bool  # Where any order is allowed, every order of some numbers is one puzzle.

    @cached_property
    def usual(self) -> "Terms":
        return Terms(self, self.target, self.rules)

    @cached_property
    def deck(self) -> list[Numbers]:
        return list(self.notation.deck(USUAL_LENGTH))


MAKE_10 = Game(
    key="10",
    name="Make 10",
    about="The carriage number game",
    known_as="The Sydney train game",
    pitch="the four digits on your train’s carriage",
    worked_example="6×1+4+0 = 10",
    prefix="",
    notation=CARRIAGE,
    target=10,
    rules=frozenset({"join", "power"}),
    offered_rules=tuple(RULES),
    level_starts={3: (3.8, 5.6, 9.6), 4: (5.7, 7.8, 12.3), 5: (6, 8.7, 11.6), 6: (6.2, 8.8, 11)},
    sums_first=True,
    sorts=False,
)
GAME_24 = Game(
    key="24",
    name="The 24 game",
    about="The game with four cards",
    known_as="The 24 game",
    pitch="four cards, in any order",
    worked_example="8÷(3−8÷3) = 24",
    prefix="/24",
    notation=HAND,
    target=24,
    rules=frozenset({"reorder"}),
    offered_rules=tuple(name for name, rule in RULES.items() if rule.joins == 1),
    level_starts={4: (12.7, 14.6, 16.5)},
    sums_first=False,
    sorts=True,
)
GAMES = {game.key: game for game in (MAKE_10, GAME_24)}


@dataclass(frozen=True)
class Terms:
    """What players agree on before they see a number."""

    game: Game
    target: int
    rules: frozenset[str]
    bans: frozenset[str] = frozenset()
    length: int = USUAL_LENGTH  # How many numbers a puzzle has.

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        """The same in every process, which a set's own isn't."""
        return f"Terms({self.key}, {self.length})"

    @cached_property
    def is_usual(self) -> bool:
        return self == self.game.usual

    @cached_property
    def key(self) -> str:
        """`10`, or `10 24 join,power minus` for the target 24 and a ban. Rounds are filed under it.

        It leaves out the length, which a puzzle's own numbers give.
        """
        others = [str(self.target), ",".join(sorted(self.rules))] * (not self.is_usual)
        bans = [",".join(sorted(self.bans))] * bool(self.bans)
        return " ".join([self.game.key, *others, *bans])

    @staticmethod
    def from_key(key: str) -> "Terms":
        name, *others = key.split(" ")
        if not others:
            return GAMES[name].usual
        rules, *bans = (frozenset(filter(None, names.split(","))) for names in others[1:])
        return Terms(GAMES[name], int(others[0]), rules, frozenset().union(*bans))

    @property
    def level_starts(self) -> tuple[float, ...]:
        return self.game.level_starts[self.length]

    @property
    def offered_rules(self) -> list[str]:
        return [rule for rule in self.game.offered_rules if self.length <= RULES[rule].longest]

    @property
    def could_allow(self) -> list[str]:
        """Each rule that could be turned on by itself."""
        off = (rule for rule in self.offered_rules if rule not in self.rules)
        return [rule for rule in off if not clash_in(self.rules | {rule})]

    @property
    def longest_join(self) -> int:
        return max((RULES[rule].joins for rule in self.rules), default=1)

    @property
    def banned(self) -> list[str]:
        return [ban for ban in BANS if ban in self.bans]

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
        removed += [BANS[ban].label for ban in self.banned]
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

    @property
    def pieces(self) -> str:
        """`four digits`."""
        return f"{LENGTHS[self.length]} {self.game.notation.piece}s"

    def lifting(self, ban: str) -> "Terms":
        return replace(self, bans=self.bans - {ban})

    def at_length(self, length: int) -> "Terms":
        return self if length == self.length else replace(self, length=length)

    @property
    def is_sorted(self) -> bool:
        """Whether every order of some numbers is one puzzle."""
        return self.game.sorts and "reorder" in self.rules

    def puzzle(self, numbers: Numbers) -> "Puzzle":
        return Puzzle(
            tuple(sorted(numbers)) if self.is_sorted else numbers, self.at_length(len(numbers))
        )


@dataclass(frozen=True)
class Puzzle:
    numbers: Numbers
    terms: Terms

    def __hash__(self) -> int:
        return hash(self.numbers)

    def __str__(self) -> str:
        return self.terms.game.notation.spell(self.numbers)

    @cached_property
    def slug(self) -> str:
        return self.terms.game.notation.slug(self.numbers)


@dataclass(frozen=True)
class NamedSet:
    """Terms that many people play by."""

    terms: Terms
    keeps_typed: bool = False  # It has no target or length of its own.

    def applied_to(self, typed: Terms) -> Terms:
        """Leaving out any rule that the length can't have."""
        was_typed = all(typed != other.terms for other in named_sets(typed.game).values())
        if not (self.keeps_typed and was_typed):
            return self.terms
        terms = replace(self.terms, target=typed.target, length=typed.length)
        return replace(terms, rules=terms.rules.intersection(terms.offered_rules))


@cache
def named_sets(game: Game) -> dict[str, NamedSet]:
    plain, whole = game.rules - {"join", "power"}, frozenset({"negatives", "fractions"})
    anything = frozenset(game.offered_rules) - {"longjoin"}
    ticket = Terms(game, 100, game.rules | {"longjoin", "negate"}, length=6)
    every = {
        "The usual": NamedSet(game.usual),
        "Primary school": NamedSet(Terms(game, game.target, plain, whole), keeps_typed=True),
        "Anything goes": NamedSet(Terms(game, game.target, anything), keeps_typed=True),
        "A six-digit ticket to 100": NamedSet(ticket),
    }
    return {name: each for name, each in every.items() if each.terms.length in game.level_starts}
