"""An expression, and how it and its working are written."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from make10web.numbergame.arithmetic import Value
from make10web.numbergame.operators import (
    ADD,
    FACTORIAL,
    MULTIPLY,
    NEGATE,
    POWER,
    PRODUCTS,
    ROOT,
    SUMS,
    Binary,
    Operator,
)
from make10web.words import signed

# Solutions share most of their parts, so work on a part is remembered. This many cover a tally.
PARTS_REMEMBERED = 30_000

_BASIC = SUMS + PRODUCTS
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_ASCII = str.maketrans({"−": "-", "×": "*", "÷": "/", " ": ""})


class Expression(NamedTuple):
    """A plain number, or an operator and what it works on."""

    value: Value
    operator: Operator | None = None
    operands: tuple["Expression", ...] = ()

    def __str__(self) -> str:
        return write(self)


def write(expression: Expression, plain: bool = False) -> str:
    """Write with only the brackets that a reader needs. `plain` writes in ASCII."""
    value, operator, operands = expression
    if operator is None:
        return write_value(value)
    if len(operands) == 2:
        left, right = operands
        text = _operand(left, operator, True, plain) + operator.symbol
        text += _operand(right, operator, False, plain)
    elif operator is ROOT and plain:
        text = f"sqrt({write(operands[0], plain)})"
    elif operator is FACTORIAL:
        text = _operand(operands[0], operator, True, plain) + operator.symbol
    else:
        text = operator.symbol + _operand(operands[0], operator, False, plain)
    return text.translate(_ASCII) if plain else text


@lru_cache(PARTS_REMEMBERED)
def _operand(operand: Expression, outer: Operator, first: bool, plain: bool) -> str:
    text = write(operand, plain)
    is_call = plain and operand.operator is ROOT  # sqrt(9) has brackets of its own.
    return f"({text})" if is_bracketed(operand, outer, first) and not is_call else text


def is_bracketed(operand: Expression, outer: Operator, first: bool) -> bool:
    """Does an operand need brackets? `first` means that it is written before its operator."""
    (_, bottom), inner, _ = operand
    if not (first and outer in _BASIC) and _starts_with_minus(operand):
        return True
    if inner is None:  # In the working it may be a fraction, which reads like a division.
        return bottom > 1 and outer not in SUMS
    if inner in SUMS:
        return not (first and outer in SUMS)
    if inner in PRODUCTS:
        return not (outer in SUMS or (first and outer in PRODUCTS))
    if inner is ROOT:
        return first and outer in (POWER, FACTORIAL)
    return not (outer in _BASIC or (inner is FACTORIAL and outer is POWER and first))


def _starts_with_minus(expression: Expression) -> bool:
    value, operator, operands = expression
    if operator in _BASIC:
        return _starts_with_minus(operands[0]) and not is_bracketed(operands[0], operator, True)
    return operator is NEGATE or (operator is None and value[0] < 0)


def needless_brackets(left: Value, operator: Binary, right: Expression) -> bool:
    """Is this a+(b−c) or a×(b÷c), which is listed as a+b−c or a×b÷c?

    The brackets are needed after all where a×b on its own would pass the size limit.
    """
    run = SUMS if operator is ADD else PRODUCTS if operator is MULTIPLY else ()
    return right.operator in run and _unbracketed(left, run, right) is not None


def _unbracketed(left: Value, run: tuple[Binary, ...], right: Expression) -> Value | None:
    if not isinstance(right.operator, Binary) or right.operator not in run:
        return run[0].apply(left, right.value)
    so_far = _unbracketed(left, run, right.operands[0])
    return so_far and right.operator.apply(so_far, right.operands[1].value)


def raised(text: object) -> str:
    """For a page: each plain whole exponent is raised, as in 2³. The judge still reads it."""
    return re.sub(r"\^([0-9]+)(?![0-9!^])", lambda power: power[1].translate(_RAISED), str(text))


def write_value(value: Value) -> str:
    top, bottom = value
    return signed(top) if bottom == 1 else f"{signed(top)}/{bottom}"


def steps(expression: Expression) -> Iterator[Expression]:
    """Each part that has an operator, in the order it is worked out."""
    if expression.operator is not None:
        for operand in expression.operands:
            yield from steps(operand)
        yield expression


def working(expression: Expression, plain: bool = False) -> list[str]:
    """The steps written out: `8÷3 = 8/3`, `3−8/3 = 1/3`, `8÷(1/3) = 24`."""
    lines = []
    for value, operator, operands in steps(expression):
        step = write(
            Expression(value, operator, tuple(Expression(o.value) for o in operands)), plain
        )
        if operator is NEGATE:
            if operands[0].operator is None:
                continue  # −2 = −2 is not worth a line.
            step = re.sub("^.([0-9]+)$", r"−(\1)", step)
        line = f"{step} = {write_value(value)}"
        lines.append(line.translate(_ASCII) if plain else line)
    return lines


def has_fractional_exponent(expression: Expression) -> bool:
    return any(s.operator is POWER and s.operands[1].value[1] != 1 for s in steps(expression))
