"""How close an impossible puzzle can get."""

from math import isqrt

from make10web.numbergame.arithmetic import LIMIT
from make10web.numbergame.notation import Numbers
from make10web.numbergame.solver import Solver


def nearest(solver: Solver, numbers: Numbers, target: int) -> list[int]:
    """The closest whole values that can be made below the target and above it, if any."""
    below, above = -LIMIT, LIMIT
    tried: set[int] = set()
    for wholes in solver.whole_values(numbers):
        # √, ! and − never make a fraction whole, and only √ brings a far value closer.
        far = max(abs(below), abs(above))
        fresh = (set(map(abs, wholes)) if "negate" in solver.rules else wholes) - tried
        useful = [n for n in fresh if abs(n) <= far or isqrt(abs(n)) ** 2 == n]
        tried.update(useful)
        values = [top for top, _ in solver.with_unary((n, 1) for n in useful)]
        below = max([below, *(value for value in values if value < target)])
        above = min([above, *(value for value in values if value > target)])
        if above - below == 2:
            break
    return [value for value in (below, above) if abs(value) < LIMIT]
