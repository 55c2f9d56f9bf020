"""A guess as its writer meant it, if they worked strictly from left to right."""

from make10web.numbergame.operators import Operator
from make10web.numbergame.parser import Typed


def regrouped(typed: Typed) -> Typed:
    """`3+9÷3+6` becomes `(3+9)÷3+6`. Brackets that were written still come first."""
    if len(typed.operands) < 2:
        return typed._replace(operands=tuple(map(regrouped, typed.operands)))
    (_, so_far), *rest = _in_a_row(typed)
    for operator, part in rest:
        so_far = Typed(typed.text, operator, (so_far, part))
    return so_far


def _in_a_row(typed: Typed, before: Operator | None = None) -> list[tuple[Operator | None, Typed]]:
    """Each part that no bare sign splits, after the sign that is before it."""
    left, right = typed.operands
    sides = (
        (before, left, typed.text.startswith(left.text)),
        (typed.operator, right, typed.text.endswith(right.text)),
    )
    row = []
    for operator, side, is_bare in sides:
        is_split = is_bare and len(side.operands) == 2
        row += _in_a_row(side, operator) if is_split else [(operator, regrouped(side))]
    return row
