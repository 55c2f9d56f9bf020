"""Hints towards a solution, each giving away more than the last."""

import re

from make10web.numbergame.expression import Expression, steps, write
from make10web.numbergame.operators import BINARY, POWER, PRODUCTS, SUMS, UNARY
from make10web.numbergame.rules import Terms
from make10web.words import listed

HINT_COUNT = 4
BLANK = "□"


def hints(solution: Expression, terms: Terms, idea: str = "") -> list[str]:
    """The idea and the operations to use, a first step, the shape with blanks, and the answer."""
    text = write(solution)
    joins = [n for n in re.findall("[0-9]+", text) if len(terms.game.notation.numbers_in(n)) > 1]
    used = {step.operator for step in steps(solution)}
    tools = [
        operator.symbol if operator in SUMS + PRODUCTS else f"a {operator.name}"
        for operator in (*BINARY, *UNARY)
        if operator in used
    ]
    # The only sum in √(64+36) gives the whole answer away, so there the first step is to join.
    sums = [write(step) for step in steps(solution) if len(step.operands) == 2]
    first = (sums if len(sums) > 1 else joins or [text])[0]
    return [
        f"{idea} Use {listed(tools + ['a join'] * bool(joins))}.".lstrip(),
        f"Start with {first}.",
        f"Fill the blanks: {_shape(text, first, terms)}",
        f"The answer is {text}",
    ]


def _shape(text: str, first: str, terms: Terms) -> str:
    """Blank whatever is still the puzzle: where the numbers go or, if that is fixed, the signs."""
    signs = re.escape("".join(operator.symbol for operator in (*SUMS, *PRODUCTS, POWER)))
    hidden = "[0-9]+" if "reorder" in terms.rules else f"(?<=[0-9)!])[{signs}]"
    known = re.search(f"(?<![0-9]){re.escape(first)}(?![0-9])", text)
    shown = range(*known.span()) if known else range(0)
    return re.sub(hidden, lambda part: part[0] if part.start() in shown else BLANK, text)
