"""Arithmetic backwards: what could fill the blank in `3 × _ = 12`?

These only suggest. The solver checks each suggestion by doing the step forwards, so a wrong
suggestion is harmless, but a missing one would lose solutions.
"""

import math
from collections.abc import Sequence
from enum import Enum
from typing import Final

from make10web.numbergame import arithmetic as exact
from make10web.numbergame.arithmetic import MINUS_ONE, ONE, ZERO, Value


class Endless(Enum):
    """Where endless values fit, as in `0 × _ = 0`, the solver must try all that it has."""

    ANYTHING = "anything"


ANYTHING: Final = Endless.ANYTHING
Suggestions = Sequence[Value | Endless | None]

_FACTORIAL_OF = {
    result: [n for n, same in exact.FACTORIALS.items() if same == result]
    for result in exact.FACTORIALS.values()
}


def addend(result: Value, other: Value) -> Suggestions:
    return (exact.subtract(result, other),)


def minuend(result: Value, right: Value) -> Suggestions:
    return (exact.add(result, right),)


def subtrahend(result: Value, left: Value) -> Suggestions:
    return (exact.subtract(left, result),)


def factor(result: Value, other: Value) -> Suggestions:
    return (ANYTHING,) if result == other == ZERO else (exact.divide(result, other),)


def dividend(result: Value, right: Value) -> Suggestions:
    return (exact.multiply(result, right),)


def divisor(result: Value, left: Value) -> Suggestions:
    return (ANYTHING,) if result == left == ZERO else (exact.divide(left, result),)


def base(result: Value, right: Value) -> Suggestions:
    if right == ZERO:
        return (ANYTHING,) if result == ONE else ()
    flipped = exact.divide(ONE, right)
    size = flipped and exact.power((abs(result[0]), result[1]), flipped)
    return (size, exact.negate(size)) if size else ()


def exponent(result: Value, left: Value) -> Suggestions:
    if left in (ZERO, ONE, MINUS_ONE):
        return (ANYTHING,) if result in (left, (abs(left[0]), 1)) else ()
    if result in (ZERO, ONE, MINUS_ONE):
        return (ZERO,)
    # 8^_ = 4 has an answer only because both are powers of one number: 2^3 and 2^2 give 2/3.
    have, want = max(abs(left[0]), left[1]), max(abs(result[0]), result[1])
    shared = _shared_base(have, want)
    if shared is None:
        return ()
    top, bottom = round(math.log(want, shared)), round(math.log(have, shared))
    return (exact.fraction(top, bottom), exact.fraction(-top, bottom))


def _shared_base(a: int, b: int) -> int | None:
    """Euclid's algorithm, dividing where it would subtract."""
    while a != b:
        a, b = max(a, b), min(a, b)
        if a % b:
            return None
        a //= b
    return a


def before_negate(result: Value) -> Sequence[Value | None]:
    return (exact.negate(result),)


def before_factorial(result: Value) -> Sequence[Value | None]:
    return _FACTORIAL_OF.get(result, ())


def before_root(result: Value) -> Sequence[Value | None]:
    return (exact.multiply(result, result),)
