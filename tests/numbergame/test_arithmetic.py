from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from make10web.numbergame import arithmetic as exact
from make10web.numbergame.inverses import ANYTHING
from make10web.numbergame.operators import BINARY
from tests import baseline

small = st.fractions(-12, 12, max_denominator=6)
values = (small | st.builds(pow, small, st.integers(2, 40))).map(Fraction.as_integer_ratio)


@pytest.mark.parametrize(
    ("base", "exponent", "result"),
    [
        ((4, 1), (3, 2), (8, 1)),
        ((8, 27), (-2, 3), (9, 4)),
        ((-2, 1), (-3, 1), (-1, 8)),
        ((-1, 1), (10**99 + 1, 1), (-1, 1)),
        ((0, 1), (1, 2), (0, 1)),
        ((10**99, 1), (1, 3), (10**33, 1)),
        ((10, 1), (99, 1), (10**99, 1)),
        ((2, 1), (332, 1), (2**332, 1)),
        ((10, 1), (100, 1), None),
        ((10, 1), (-100, 1), None),
        ((10**99 + 1, 1), (1, 3), None),
        ((9, 1), (9**9, 1), None),
        ((9, 1), (1, 9**99), None),
        ((2, 1), (1, 2), None),
        ((-8, 1), (1, 3), None),
        ((0, 1), (0, 1), None),
        ((0, 1), (-1, 1), None),
    ],
)
def test_a_power_is_exact_or_undefined(base, exponent, result):
    assert exact.power(base, exponent) == result


def test_69_is_the_last_factorial_within_the_limit():
    assert len(str(exact.factorial((69, 1))[0])) == 99
    assert [exact.factorial(value) for value in [(70, 1), (-1, 1), (1, 2)]] == [None] * 3


@given(values, values)
def test_each_operator_agrees_with_fraction(a, b):
    x, y = Fraction(*a), Fraction(*b)
    expected = [x + y, x - y, x * y, x / y if y else None, baseline.power(x, y)]
    assert [operator.apply(a, b) for operator in BINARY] == [
        v.as_integer_ratio() if v is not None and baseline.fits(v) else None for v in expected
    ]


@given(values, values)
def test_working_a_step_backwards_never_misses_an_operand(a, b):
    for operator in BINARY:
        if result := operator.apply(a, b):
            lefts, rights = operator.find_left(result, b), operator.find_right(result, a)
            assert ANYTHING in lefts or a in lefts
            assert ANYTHING in rights or b in rights


@given(st.sets(values, max_size=6), st.sets(values, max_size=6))
def test_the_quick_search_for_wholes_finds_just_what_exact_arithmetic_does(lefts, rights):
    for operator in BINARY:
        made = (operator.apply(a, b) for a in lefts for b in rights)
        found = {whole for whole in operator.wholes(lefts, rights) if abs(whole) < baseline.LIMIT}
        assert found == {top for top, bottom in filter(None, made) if bottom == 1}
