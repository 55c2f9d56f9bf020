"""The operators, as rows in a table."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from make10web.numbergame import arithmetic as exact
from make10web.numbergame import inverses as find
from make10web.numbergame import wholes as whole
from make10web.numbergame.arithmetic import Value


@dataclass(frozen=True, eq=False, repr=False)
class Operator:
    symbol: str
    name: str
    rule: str | None  # The house rule that allows it, if it needs one.

    def __repr__(self) -> str:
        return self.name

    def allowed(self, rules: frozenset[str]) -> bool:
        return self.rule is None or self.rule in rules


@dataclass(frozen=True, eq=False, repr=False)
class Binary(Operator):
    apply: Callable[[Value, Value], Value | None]
    find_left: Callable[[Value, Value], find.Suggestions]
    find_right: Callable[[Value, Value], find.Suggestions]
    wholes: Callable[[set[Value], set[Value]], Iterable[int]]


@dataclass(frozen=True, eq=False, repr=False)
class Unary(Operator):
    apply: Callable[[Value], Value | None]
    find: Callable[[Value], Sequence[Value | None]]


ADD = Binary("+", "plus", None, exact.add, find.addend, find.addend, whole.sums)
SUBTRACT = Binary(
    "−", "minus", None, exact.subtract, find.minuend, find.subtrahend, whole.differences
)
MULTIPLY = Binary("×", "times", None, exact.multiply, find.factor, find.factor, whole.products)
DIVIDE = Binary("÷", "divide", None, exact.divide, find.dividend, find.divisor, whole.quotients)
POWER = Binary("^", "power", "power", exact.power, find.base, find.exponent, whole.powers)
ROOT = Unary("√", "square root", "sqrt", exact.root, find.before_root)
FACTORIAL = Unary("!", "factorial", "factorial", exact.factorial, find.before_factorial)
NEGATE = Unary("−", "leading minus", "negate", exact.negate, find.before_negate)

BINARY = (ADD, SUBTRACT, MULTIPLY, DIVIDE, POWER)
# From the one that adds the fewest solutions to the one that adds the most.
UNARY = (ROOT, FACTORIAL, NEGATE)

SUMS = (ADD, SUBTRACT)
PRODUCTS = (MULTIPLY, DIVIDE)
