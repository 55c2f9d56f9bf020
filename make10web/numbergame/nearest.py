"""How close an impossible puzzle can get."""

from math import isqrt

from make10web.numbergame.arithmetic import LIMIT
from make10web.numbergame.notation import Numbers
from make10web.numbergame.solver import Solver

# Few remainders can be a square's, so this rules out most numbers at a glance. Its factors are
# primes that divide no factorial within the size limit.
_MODULUS = 71 * 73
_SQUARES = {n * n % _MODULUS for n in range(_MODULUS)}


def nearest(solver: Solver, numbers: Numbers, target: int) -> list[int]:
    """The closest whole values that can be made below the target and above it, if any."""
    below, above = -LIMIT, LIMIT
    tried: set[int] = set()
    for wholes in solver.whole_values(numbers):
        # √, ! and − never make a fraction whole, and only √ brings a far value closer.
        far = max(abs(below), abs(above))
        near = {n for n in wholes if (size := abs(n)) <= far or size % _MODULUS in _SQUARES} - tried
        useful = [n for n in near if _has_root_within(abs(n), far) and abs(n) < LIMIT]
        tried.update(useful)
        values = [top for top, _ in solver.with_unary((n, 1) for n in useful)]
        below = max([below, *(value for value in values if value < target)])
        above = min([above, *(value for value in values if value > target)])
        if above - below == 2:
            break
    return [value for value in (below, above) if abs(value) < LIMIT]


def _has_root_within(number: int, far: int) -> bool:
    while number > far:
        if (root := isqrt(number)) ** 2 != number or root == number:
            return False
        number = root
    return True
