"""A plain solver on `Fraction`, sharing no code with the real one.

It builds the full set of a number's values, with nothing cached and no early exit. The tests use
it as an independent check, and the benchmarks as their yardstick.
"""

from fractions import Fraction
from itertools import permutations
from math import factorial

LIMIT = 10**100
DEFAULT_RULES = frozenset({"join", "power"})


def fits(value):
    return abs(value.numerator) < LIMIT and value.denominator < LIMIT


def whole_root(number, degree):
    low, high = 0, 1 << (number.bit_length() // degree + 1)
    while degree < 400 and low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if middle**degree < number else (low, middle)
    return number if number < 2 else low if degree < 400 and low**degree == number else None


def power(base, exponent):
    if not base:
        return base if exponent > 0 else None
    if exponent.denominator > 1:
        if base < 0:
            return None
        top = whole_root(base.numerator, exponent.denominator)
        bottom = whole_root(base.denominator, exponent.denominator)
        if top is None or bottom is None:
            return None
        base = Fraction(top, bottom)
    if (
        abs(exponent.numerator) * (max(abs(base.numerator), base.denominator).bit_length() - 1)
        > 333
    ):
        return None
    return base**exponent.numerator


def allowed(value, bans):
    return not (("negatives" in bans and value < 0) or ("fractions" in bans and value % 1))


def steps_left(a, b, bans):
    made = {"plus": a + b, "minus": a - b, "times": a * b} | ({"divide": a / b} if b else {})
    return [value for name, value in made.items() if name not in bans]


def one_step_on(value, rules):
    if "negate" in rules:
        yield -value
    if "factorial" in rules and value.denominator == 1 and 0 <= value < 80:
        yield Fraction(factorial(value.numerator))
    if "sqrt" in rules:
        yield power(value, Fraction(1, 2))


def values_in_order(numbers, rules, bans):
    found = set()
    if len(numbers) == 1:
        found.add(Fraction(numbers[0]))
    if "join" in rules and (len(numbers) == 2 or "longjoin" in rules) and numbers[0] != 0:
        found.add(Fraction(sum(digit * 10**power for power, digit in enumerate(numbers[::-1]))))
    for cut in range(1, len(numbers)):
        rights = values_in_order(numbers[cut:], rules, bans)
        for a in values_in_order(numbers[:cut], rules, bans):
            for b in rights:
                if bans:
                    found.update(steps_left(a, b, bans))
                else:
                    found.update((a + b, a - b, a * b, a / b) if b else (a, b))
                if "power" in rules and (raised := power(a, b)) is not None:
                    found.add(raised)
    found.difference_update([value for value in found if not fits(value)])
    if bans:
        found = {value for value in found if allowed(value, bans)}
    waiting = list(found) if rules & {"negate", "factorial", "sqrt"} else []
    while waiting:
        for value in one_step_on(waiting.pop(), rules):
            if value is not None and fits(value) and allowed(value, bans) and value not in found:
                found.add(value)
                waiting.append(value)
    return found


def values(numbers, rules=DEFAULT_RULES, bans=()):
    if "reorder" not in rules:
        return values_in_order(numbers, rules, bans)
    orders = set(permutations(numbers))
    return set().union(*(values_in_order(order, rules, bans) for order in orders))
