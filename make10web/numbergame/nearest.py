"""How close an impossible puzzle can get."""

from collections.abc import Iterable
from math import isqrt

from make10web.numbergame.arithmetic import LIMIT
from make10web.numbergame.notation import Numbers
from make10web.numbergame.solver import Solver

_NARROW = 300


def nearest(solver: Solver, numbers: Numbers, target: int) -> list[int]:
    """The closest whole values that can be made below the target and above it, if any."""
    below, above = -LIMIT, LIMIT
    wanted: set[int] = set()  # Once the gap is narrow, all that √, ! and − could bring into it.
    for wholes in solver.whole_values(numbers):
        # They never make a fraction whole, and only √ brings a far value closer.
        far = max(abs(below), abs(above))
        useful = wanted.intersection(wholes) if wanted else _with_root_within(far, wholes)
        values = [top for top, _ in solver.with_unary((n, 1) for n in useful)]
        below = max([below, *(value for value in values if value < target)])
        above = min([above, *(value for value in values if value > target)])
        if above - below == 2:
            break
        if above - below <= _NARROW and not wanted:
            wanted = {top for n in range(below, above) for (top, _), _ in solver.chains_to((n, 1))}
    return [value for value in (below, above) if abs(value) < LIMIT]


def _with_root_within(far: int, wholes: Iterable[int]) -> set[int]:
    def is_useful(number: int) -> bool:
        while number > far and (root := isqrt(number)) ** 2 == number and root < number:
            number = root
        return number <= far

    return {n for n in set(wholes) if abs(n) < LIMIT and is_useful(abs(n))}
