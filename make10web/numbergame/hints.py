"""Hints that work backwards from a solution's last step: where to split, the smaller goal, a step.

static/offline/hints.js words the same ones with no signal, and a test holds the two together.
"""

import unicodedata
from collections.abc import Sequence
from itertools import takewhile

from make10web.numbergame.arithmetic import Value
from make10web.numbergame.board_steps import numbers_in
from make10web.numbergame.difficulty import cost
from make10web.numbergame.expression import Expression, steps, write, write_value
from make10web.numbergame.notation import Notation, Numbers
from make10web.numbergame.operators import POWER
from make10web.numbergame.rules import Game, Terms
from make10web.words import listed

HINT_COUNT = 4

_FRACTIONS = {unicodedata.normalize("NFKC", each): each for each in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑"}
_RAISED, _LOWERED = (str.maketrans("0123456789", to) for to in ("⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"))
_ORDINALS = {2: "second", 3: "third", 4: "fourth"}


def to_teach(solutions: Sequence[Expression], game: Game) -> Expression:
    """Of the simplest solutions, one that leaves a single number for last, if any does."""
    ranked = sorted(solutions, key=lambda solution: cost(solution, game))
    least = cost(ranked[0], game)
    simplest = takewhile(lambda solution: cost(solution, game) == least, ranked)
    return next((each for each in simplest if ends_on_one_number(each, game)), ranked[0])


def ends_on_one_number(solution: Expression, game: Game) -> bool:
    sides = _last_split(solution).operands
    return any(len(numbers_in(side, game.notation)) == 1 for side in sides)


def hints(solution: Expression, terms: Terms, idea: str = "") -> list[str]:
    notation, last = terms.game.notation, _last_split(solution)
    if last.operands:
        left, right = (numbers_in(side, notation) for side in last.operands)
        larger, numbers = (
            (last.operands[1], right) if len(right) > len(left) else (last.operands[0], left)
        )
        split = _where_to_split(left, right, "reorder" in terms.rules)
        listing = listed(sorted(numbers) if "reorder" in terms.rules else numbers)
        goal = f"Make {_in_words(larger.value)} from {listing}."
        has_a_choice = len(numbers) > 2 and any(len(s.operands) == 2 for s in steps(larger))
        step = _first_step(larger, notation) if has_a_choice else _last_step(last, solution)
    else:
        split, goal = "Don’t split it.", "No sign goes between the digits."
        step = f"Start by joining {listed(numbers_in(last, notation)[:2])}."
    return [f"{idea} {split}".lstrip(), goal, step, f"The answer is {write(solution)}"]


def _last_split(solution: Expression) -> Expression:
    """Its last step that has two sides or, if it is all one join, that."""
    return _last_split(solution.operands[0]) if len(solution.operands) == 1 else solution


def _where_to_split(left: Numbers, right: Numbers, in_any_order: bool) -> str:
    if len(left) > 1 and len(right) > 1:
        if in_any_order:
            return "Split it into two pairs."
        where = (
            "in the middle"
            if len(left) == len(right)
            else f"after the {_ORDINALS[len(left)]} digit"
        )
        return f"Split it {where}."
    (kept,), rest, end = (right, left, "right") if len(right) == 1 else (left, right, "left")
    if kept not in rest:
        name = f"the {kept}"
    elif in_any_order:
        name = f"{'an' if kept in (11, 18) or str(kept)[0] == '8' else 'a'} {kept}"
    else:
        name = f"the {kept} on the {end}"
    others = listed(sorted(rest) if in_any_order else rest)
    return f"Leave {name} for last. What would {others} have to make?"


def _first_step(part: Expression, notation: Notation) -> str:
    for operand in part.operands:
        if operand.operands or len(numbers_in(operand, notation)) > 1:
            return _first_step(operand, notation)
    if part.operands:
        return f"Start with {write(part)}."
    return f"Start by joining {listed(numbers_in(part, notation))}."


def _last_step(last: Expression, solution: Expression) -> str:
    sign = "a power" if last.operator is POWER else last.operator and last.operator.symbol
    return f"The last step is {sign}." if last is solution else f"The two sides meet with {sign}."


def _in_words(value: Value) -> str:
    """`⅓` or `¹¹⁄₂`, since 11/2 reads as a sum that is still to be done."""
    top, slash, bottom = write_value(value).partition("/")
    if not slash:
        return top
    minus, size = "−" * (value[0] < 0), top.removeprefix("−")
    stacked = f"{size.translate(_RAISED)}⁄{bottom.translate(_LOWERED)}"
    return minus + _FRACTIONS.get(f"{size}⁄{bottom}", stacked)
