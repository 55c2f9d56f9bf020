"""The whole numbers that an operator makes from two sets of values.

Looking for the nearest whole values means trying every last step. Most give fractions, and
these pass over them far faster than exact arithmetic would. Some may be past the size limit.
"""

from collections.abc import Iterable, Iterator

from make10web.numbergame.arithmetic import LIMIT_BITS, Value, negate, power


def sums(lefts: set[Value], rights: set[Value]) -> Iterable[int]:
    """Only fractions with the same bottom can add up to one."""
    tops: dict[int, list[int]] = {}
    for top, bottom in rights:
        tops.setdefault(bottom, []).append(top)
    return ((a + c) // b for a, b in lefts for c in tops.get(b, ()) if b == 1 or (a + c) % b == 0)


def differences(lefts: set[Value], rights: set[Value]) -> Iterable[int]:
    return sums(lefts, set(map(negate, rights)))


def products(lefts: set[Value], rights: set[Value]) -> Iterable[int]:
    return (a // d * (c // b) for a, b in lefts for c, d in rights if not (a % d or c % b))


def quotients(lefts: set[Value], rights: set[Value]) -> Iterable[int]:
    return products(lefts, {(bottom, top) for top, bottom in rights if top})


def powers(lefts: set[Value], rights: set[Value]) -> Iterator[int]:
    wholes = sorted((a for a in lefts if a[1] == 1), key=lambda a: abs(a[0]))
    unit_fractions = sorted((a for a in lefts if abs(a[0]) == 1), key=lambda a: a[1])
    for b in rights:
        for a in wholes if b[0] > 0 else unit_fractions if b[0] else lefts:
            doublings = (abs(a[0]) | a[1]).bit_length() - 1
            if doublings and (b[1] > LIMIT_BITS or doublings * abs(b[0]) >= LIMIT_BITS * b[1]):
                break  # Neither it nor any larger base has so high a root or a power.
            if made := power(a, b):
                yield made[0]
