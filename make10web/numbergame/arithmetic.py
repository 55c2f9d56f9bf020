"""Exact arithmetic, shared by the solver and the judge. An undefined step gives None."""

import math

# A fraction in lowest terms, with a positive bottom. Pairs are much faster than `Fraction`.
Value = tuple[int, int]

ZERO: Value = (0, 1)
ONE: Value = (1, 1)
MINUS_ONE: Value = (-1, 1)

LIMIT = 10**100
LIMIT_BITS = LIMIT.bit_length()

FACTORIALS: dict[Value, Value] = {
    (n, 1): (math.factorial(n), 1) for n in range(100) if math.factorial(n) < LIMIT
}


def fraction(top: int, bottom: int) -> Value | None:
    if bottom != 1:
        if bottom == 0:
            return None
        common = math.gcd(top, bottom) if bottom > 0 else -math.gcd(top, bottom)
        top, bottom = top // common, bottom // common
    return (top, bottom) if abs(top) < LIMIT and bottom < LIMIT else None


def add(a: Value, b: Value) -> Value | None:
    return fraction(a[0] * b[1] + b[0] * a[1], a[1] * b[1])


def subtract(a: Value, b: Value) -> Value | None:
    return fraction(a[0] * b[1] - b[0] * a[1], a[1] * b[1])


def multiply(a: Value, b: Value) -> Value | None:
    return fraction(a[0] * b[0], a[1] * b[1])


def divide(a: Value, b: Value) -> Value | None:
    return fraction(a[0] * b[1], a[1] * b[0])


def power(base: Value, exponent: Value) -> Value | None:
    times, degree = exponent
    rooted = base if degree == 1 else root(base, degree)
    if rooted is None or (rooted == ZERO and times <= 0):
        return None
    top, bottom = rooted
    if times < 0:
        top, bottom, times = bottom, top, -times
    # 9^9^9 has 370 million digits, so judge the size from the bit lengths first.
    if ((abs(top) | abs(bottom)).bit_length() - 1) * times >= LIMIT_BITS:
        return None
    return fraction(top**times, bottom**times)


def negate(a: Value) -> Value:
    return (-a[0], a[1])


def factorial(a: Value) -> Value | None:
    return FACTORIALS.get(a)


def root(a: Value, degree: int = 2) -> Value | None:
    """The exact root of a value that is not negative."""
    if a[0] < 0 or (top := _whole_root(a[0], degree)) is None:
        return None
    bottom = _whole_root(a[1], degree)
    return None if bottom is None else (top, bottom)


def _whole_root(number: int, degree: int) -> int | None:
    if number < 2:
        return number
    if degree >= number.bit_length():
        return None
    if degree == 2:
        guess = math.isqrt(number)
    else:
        # Newton's method, coming down from just above a floating-point estimate.
        guess = int(number ** (1 / degree) * 1.000001)
        while guess**degree > number:
            guess = ((degree - 1) * guess + number // guess ** (degree - 1)) // degree
    return guess if guess**degree == number else None
