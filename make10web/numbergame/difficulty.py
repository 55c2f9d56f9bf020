"""How hard a solution is to see, and so how hard a puzzle is. docs/difficulty.md has the method."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from make10web.numbergame.arithmetic import ONE, ZERO
from make10web.numbergame.expression import PARTS_REMEMBERED, Expression, is_bracketed, steps, write
from make10web.numbergame.notation import USUAL_LENGTH
from make10web.numbergame.operators import DIVIDE, NEGATE, POWER, PRODUCTS, ROOT, SUMS
from make10web.numbergame.rules import Game, Puzzle, Terms

# Costs are in tenths of a point of difficulty. These are fitted to people's times on 24.
FITTED_COSTS = {
    "plus": 0,
    "minus": 1,
    "times": 3,
    "divide": 4,
    "real step": 3,  # One with no 0 or 1 in it, on two different values.
    "real division": 6,
    "change of operator": 4,
    "brackets": 9,
    "middle value": 13,  # The result of any step but the last, unless it is 0 or 1.
    "middle value, each doubling": 3,
    "middle value that doesn't divide the target": 11,
    "fraction": 10,
    "negative": 25,
    "number above 1": 14,
    "orders to try, each doubling": 9,
}
# There are no human times for these, so they are set by judgement.
JUDGED_COSTS = {
    "join": 20,
    # Digits can add up to 10, so people try that first.
    "running total of digits": 2,  # Charged in place of a middle value.
    "real step beyond + and −, on digits": 15,
    "power": 25,
    "fractional exponent": 20,
    "square root": 20,
    "factorial": 25,
    "leading minus": 15,
}
COSTS = FITTED_COSTS | JUDGED_COSTS

LEVELS = ("easy", "medium", "hard", "expert")


def charges(part: Expression, target: int, game: Game, last: bool = True) -> Iterator[str]:
    """The costs that one part of a solution brings, not counting those of its operands."""
    (top, bottom), operator, operands = part
    if operator is None:
        if top > 9 and "join" in game.offered_rules:
            yield "join"
        return
    yield operator.name
    a, b = operands[0].value, operands[-1].value
    if a != b and a not in (ZERO, ONE) and b not in (ZERO, ONE):
        yield "real step"
        if operator not in SUMS and game.sums_first:
            yield "real step beyond + and −, on digits"
        if operator is DIVIDE:
            yield "real division"
    if operator is POWER and b[1] > 1:
        yield "fractional exponent"
    for place, operand in enumerate(operands):
        if operand.operator not in (None, operator):
            yield "change of operator"
        if is_bracketed(operand, operator, first=place == 0 and operator not in (ROOT, NEGATE)):
            yield "brackets"
    if last or part.value in (ZERO, ONE):
        return
    # With digits, a step that changes nothing or reaches the target early leaves nothing to carry.
    if part.value in (a, b, (target, 1)) and game.sums_first:
        return
    if operator in SUMS and game.sums_first and bottom == 1 and 0 < top < 20:
        yield "running total of digits"
    else:
        yield "middle value"
        # Past a thousand or so, nobody works the value out, so it gets no harder.
        yield from ["middle value, each doubling"] * min(top.bit_length(), 10)
        if bottom > 1 or target % top:
            yield "middle value that doesn't divide the target"
        if bottom > 1:
            yield "fraction"
        if top < 0:
            yield "negative"


def puzzle_charges(puzzle: Puzzle) -> dict[str, float]:
    """The costs of searching a puzzle's numbers, whichever solution is found."""
    orders = 1
    if "reorder" in puzzle.terms.rules:
        repeats = math.prod(map(math.factorial, Counter(puzzle.numbers).values()))
        orders = math.factorial(len(puzzle.numbers)) // repeats
    return {
        "number above 1": sum(number > 1 for number in puzzle.numbers),
        "orders to try, each doubling": math.log2(orders),
    }


def cost(solution: Expression, game: Game) -> int:
    return _cost(solution, solution.value[0], game, last=True)


def _cost(part: Expression, target: int, game: Game, last: bool = False) -> int:
    total = sum(map(COSTS.__getitem__, charges(part, target, game, last)))
    return total + sum([_remembered_cost(operand, target, game) for operand in part.operands])


_remembered_cost = lru_cache(PARTS_REMEMBERED)(_cost)


def difficulty(puzzle: Puzzle, ranked: Sequence[tuple[int, Expression]]) -> float:
    """Each solution is a chance to stumble on an answer, and a cheap one is a big chance."""
    chance = math.fsum(math.exp(-tenths / 10) for tenths, _ in ranked)
    search = sum(COSTS[name] * count for name, count in puzzle_charges(puzzle).items())
    rating, terms = round(search / 10 - math.log(chance), 1), puzzle.terms
    is_bounded = terms.game.sums_first and terms.length == USUAL_LENGTH
    return _within_reason(rating, [each for _, each in ranked], terms) if is_bounded else rating


def _within_reason(rating: float, solutions: list[Expression], terms: Terms) -> float:
    """Bounds on the rating, where the costs can't move: they also fix the order of the ways."""
    medium, hard, expert = terms.level_starts
    if rating < medium and all("^" in write(solution) for solution in solutions):
        return medium
    if rating >= hard and any(map(_is_plain_sum, solutions)):
        return round(hard - 0.1, 1)
    if rating >= expert and any(map(_is_sum_with_one_product, solutions)):
        return round(expert - 0.1, 1)
    return rating


def _is_plain_sum(solution: Expression) -> bool:
    """Like 0−1+3+8 or 95−85, or 4−4+5×2, where the one other step makes the target by itself."""
    others = [step.value for step in steps(solution) if step.operator not in SUMS]
    return not others or (others == [solution.value] and _is_sum_with_one_product(solution))


def _is_sum_with_one_product(solution: Expression) -> bool:
    """Like 3×5+3−8, which has no brackets and never goes below zero."""
    others = [step.operator for step in steps(solution) if step.operator not in SUMS]
    is_positive = all(step.value[0] >= 0 for step in steps(solution))
    return len(others) == 1 and others[0] in PRODUCTS and is_positive and "(" not in write(solution)


def level(terms: Terms, difficulty: float) -> str:
    return LEVELS[bisect_right(terms.level_starts, difficulty)]
