"""The pairs of values whose sum, product, quotient or power could be a whole number.

Looking for the nearest whole values means trying every last step. Most give fractions, and
these tests pass over them far faster than doing the arithmetic would.
"""

from collections.abc import Iterator

from make10web.numbergame.arithmetic import LIMIT_BITS, Value

Pairs = Iterator[tuple[Value, Value]]


def sums(lefts: set[Value], rights: set[Value]) -> Pairs:
    return ((a, b) for a in lefts for b in rights if a[1] == b[1])


def products(lefts: set[Value], rights: set[Value]) -> Pairs:
    return ((a, b) for a in lefts for b in rights if a[0] % b[1] == 0 and b[0] % a[1] == 0)


def quotients(lefts: set[Value], rights: set[Value]) -> Pairs:
    return ((a, b) for b in rights if b[0] for a in lefts if a[0] % b[0] == 0 and b[1] % a[1] == 0)


def powers(lefts: set[Value], rights: set[Value]) -> Pairs:
    wholes = [a for a in lefts if a[1] == 1]
    unit_fractions = [a for a in lefts if abs(a[0]) == 1]
    zero_and_ones = [a for a in wholes if abs(a[0]) <= 1]
    for b in rights:
        if max(abs(b[0]), b[1]) > LIMIT_BITS:  # No other value has so high a power or a root.
            yield from ((a, b) for a in zero_and_ones)
        else:
            yield from ((a, b) for a in (wholes if b[0] > 0 else unit_fractions if b[0] else lefts))
