"""When two solutions are the same idea: the normal form that groups them into methods.

A form describes the *size* of an expression, so `(a−b)×(c−d)` and `(b−a)×(d−c)` share one.
docs/rules.md gives the rules in words.
"""

from functools import lru_cache

from make10web.numbergame.arithmetic import MINUS_ONE, ONE, ZERO
from make10web.numbergame.expression import PARTS_REMEMBERED, Expression
from make10web.numbergame.operators import DIVIDE, NEGATE, POWER, PRODUCTS, SUBTRACT, SUMS

# A number or a symbol, and its parts. A part has −1 if it is subtracted or divided by, or else +1.
Form = tuple[str, tuple["Part", ...]]
Part = tuple[int, Form]

_ZERO: Form = ("0", ())
_ONE: Form = ("1", ())


def normal_form(expression: Expression) -> Form:
    value, operator, operands = expression
    if operator is None:
        return (str(value[0]), ())
    if operator in SUMS:
        terms = _cancel(
            _terms(operands[0], 1) + _terms(operands[1], -1 if operator is SUBTRACT else 1)
        )
        flipped = [(-sign, form) for sign, form in terms]
        if value == ZERO:  # Neither way up is the positive one, so take whichever sorts first.
            return min(_whole("+", terms, _ZERO), _whole("+", flipped, _ZERO))
        return _whole("+", terms if value[0] > 0 else flipped, _ZERO)
    if operator in PRODUCTS:
        factors = _factors(operands[0], 1) + _factors(operands[1], -1 if operator is DIVIDE else 1)
        return _whole("×", _cancel(factors), _ONE)
    if operator is POWER:
        base, exponent = operands
        if value in (ZERO, ONE, MINUS_ONE):
            return _ZERO if value == ZERO else _ONE
        if exponent.value == ONE:
            return normal_form(base)
        return ("^", ((1, normal_form(base)), (_sign(exponent), normal_form(exponent))))
    inside = normal_form(operands[0])
    return inside if operator is NEGATE else (operator.symbol, ((1, inside),))


@lru_cache(PARTS_REMEMBERED)
def _terms(expression: Expression, sign: int) -> tuple[Part, ...]:
    """Flatten a run of + and −, dropping terms worth 0."""
    value, operator, operands = expression
    if operator in SUMS:
        return _terms(operands[0], sign) + _terms(
            operands[1], -sign if operator is SUBTRACT else sign
        )
    if operator is NEGATE:
        return _terms(operands[0], -sign)
    return () if value == ZERO else _merged("+", sign * _sign(expression), normal_form(expression))


@lru_cache(PARTS_REMEMBERED)
def _factors(expression: Expression, sign: int) -> tuple[Part, ...]:
    """Flatten a run of × and ÷, dropping factors worth ±1."""
    value, operator, operands = expression
    if operator in PRODUCTS:
        return _factors(operands[0], sign) + _factors(
            operands[1], -sign if operator is DIVIDE else sign
        )
    if operator is NEGATE:
        return _factors(operands[0], sign)
    return () if value in (ONE, MINUS_ONE) else _merged("×", sign, normal_form(expression))


def _sign(expression: Expression) -> int:
    return -1 if expression.value[0] < 0 else 1


def _merged(symbol: str, sign: int, form: Form) -> tuple[Part, ...]:
    """A part that turns out to be a run of its parent's kind, like `(a+b)×1` in a sum, joins it."""
    if form[0] == symbol:
        return tuple((sign * inner_sign, inner) for inner_sign, inner in form[1])
    return ((sign, form),)


def _cancel(parts: tuple[Part, ...]) -> list[Part]:
    """Drop pairs like `+x−x` and `×x÷x`, if anything else remains."""
    kept: list[Part] = []
    for sign, form in parts:
        if (-sign, form) in kept:
            kept.remove((-sign, form))
        else:
            kept.append((sign, form))
    return kept or list(parts)


def _whole(symbol: str, parts: list[Part], empty: Form) -> Form:
    if len(parts) == 1 and parts[0][0] == 1:
        return parts[0][1]
    return (symbol, tuple(sorted(parts))) if parts else empty
