"""The tricks. A puzzle needs one when every one of its solutions, as printed, uses it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from make10web.numbergame import joins
from make10web.numbergame.arithmetic import MINUS_ONE, ONE, ZERO
from make10web.numbergame.expression import Expression, steps, write
from make10web.numbergame.operators import DIVIDE, MULTIPLY, POWER, SUBTRACT
from make10web.numbergame.rules import Terms

Test = Callable[[Expression, Terms], bool]


@dataclass(frozen=True)
class Trick:
    label: str  # What players see.
    in_class: str  # What a maths teacher would call it.
    is_used: Test
    idea: str = ""  # The first hint. A trick that has one has a station on the line too,
    advice: str = ""  # which adds this.

    @property
    def full_label(self) -> str:
        return f"{self.label}: {self.in_class}"


def _a_step(test: Callable[[Expression], object]) -> Test:
    return lambda solution, _: any(map(test, steps(solution)))


def _joins(solution: Expression, terms: Terms) -> bool:
    if solution.operator is None:
        return "join" in terms.rules and solution.value[0] > 9
    return any(_joins(operand, terms) for operand in solution.operands)


def _overshoots(solution: Expression, terms: Terms) -> bool:
    return any(s.value[1] == 1 and s.value[0] > 2 * abs(terms.target) for s in steps(solution))


def _is_real_power(step: Expression) -> bool:
    is_plain = step.value in (ZERO, ONE, MINUS_ONE) or step.operands[-1].value == ONE
    return step.operator is POWER and not is_plain


# In the order of the line.
TRICKS = {
    "times": Trick("Times", "multiplication", _a_step(lambda s: s.operator is MULTIPLY)),
    "divide": Trick("Divide", "division", _a_step(lambda s: s.operator is DIVIDE)),
    "brackets": Trick(
        "Brackets", "order of operations", lambda solution, _: "(" in write(solution)
    ),
    "join": Trick(
        "Join up",
        "place value",
        _joins,
        "{how_many} digits can join into one number.",
        "Look for a pair that lands near the target, or on a multiple of it.",
    ),
    "zero": Trick(
        "Wipe-out",
        "multiplying by zero",
        _a_step(lambda s: s.operator in (MULTIPLY, DIVIDE, POWER) and s.value == ZERO),
        "Anything times 0 is 0.",
        "Use that to wipe out a number that is in your way.",
    ),
    "one": Trick(
        "Make a 1",
        "the identity",
        _a_step(lambda s: s.operator in (SUBTRACT, DIVIDE) and s.value == ONE),
        "Make a 1 by dividing or taking away.",
        "Then add it, take it off, or multiply by it to change nothing.",
    ),
    "power-one": Trick(
        "Powers that make 1",
        "the zero index",
        _a_step(lambda s: s.operator is POWER and s.value == ONE),
        "Anything but 0 to the power of 0 is 1, and so is 1 to any power.",
        "That turns two or three awkward numbers into a single 1.",
    ),
    "power": Trick(
        "Power up",
        "indices",
        _a_step(_is_real_power),
        "A power gets a long way from small numbers.",
        "The handiest are 2³, which is 8, and 3², which is 9.",
    ),
    "negative": Trick(
        "Below zero",
        "negative numbers",
        _a_step(lambda s: s.value[0] < 0),
        "You can go below zero on the way.",
        "A later step brings you back, and taking away a negative adds.",
    ),
    "overshoot": Trick(
        "Overshoot",
        "inverse operations",
        _overshoots,
        "Go well past the target, then come back.",
        "Make something big first, and divide or subtract your way down.",
    ),
    "fraction": Trick(
        "Fractions",
        "rational numbers",
        _a_step(lambda s: s.value[1] > 1),
        "A fraction on the way is fine.",
        "Multiply or divide later to make it whole again.",
    ),
}


def needed(solutions: Sequence[Expression], terms: Terms) -> tuple[str, ...]:
    return tuple(
        name
        for name, trick in TRICKS.items()
        if solutions and all(trick.is_used(solution, terms) for solution in solutions)
    )


def furthest(names: Iterable[str]) -> str:
    """Whichever of some tricks is furthest down the line, if any is on it."""
    return max((name for name in names if TRICKS[name].idea), key=list(TRICKS).index, default="")


def idea(name: str, terms: Terms) -> str:
    found = TRICKS[name].idea if name else ""
    return found.format(how_many=joins.how_many(terms.longest_join))
