import re

import pytest

from make10web.numbergame.expression import working, write
from make10web.numbergame.judge import judge
from make10web.numbergame.rules import GAME_24, Terms


def read(text):
    numbers = tuple(map(int, re.findall(r"\d+", text)))
    return judge(Terms(GAME_24, 0, frozenset(GAME_24.offered_rules)).puzzle(numbers), text).solution


@pytest.mark.parametrize(
    ("typed", "shown", "plain"),
    [
        ("((6*1)+4)+0", "6×1+4+0", "6*1+4+0"),
        ("9-(3-2)", "9−(3−2)", "9-(3-2)"),
        ("(8/4)/(2*1)", "8÷4÷(2×1)", "8/4/(2*1)"),
        ("2^3^2", "2^(3^2)", "2^(3^2)"),
        ("(2^3)^2", "(2^3)^2", "(2^3)^2"),
        ("-2^2", "−(2^2)", "-(2^2)"),
        ("(-2)^2", "(−2)^2", "(-2)^2"),
        ("(-2)*3+-4", "−2×3+(−4)", "-2*3+(-4)"),
        ("√9!*0", None, None),
        ("sqrt(9)!", "(√9)!", "sqrt(9)!"),
        ("3!!", "(3!)!", "(3!)!"),
        ("2^3!", "2^(3!)", "2^(3!)"),
        ("√√(9*9)", "√√(9×9)", "sqrt(sqrt(9*9))"),
    ],
)
def test_only_the_brackets_that_a_reader_needs_are_written(typed, shown, plain):
    expression = read(typed)
    assert (expression and write(expression)) == shown
    assert (expression and write(expression, plain=True)) == plain


@pytest.mark.parametrize(
    ("typed", "steps"),
    [
        ("8/(3-8/3)", ["8÷3 = 8/3", "3−8/3 = 1/3", "8÷(1/3) = 24"]),
        ("(1-3)^2", ["1−3 = −2", "(−2)^2 = 4"]),
        ("4^(3/2)", ["3÷2 = 3/2", "4^(3/2) = 8"]),
        ("1/2*4", ["1÷2 = 1/2", "(1/2)×4 = 2"]),
        ("-2-(1-3)", ["1−3 = −2", "−2−(−2) = 0"]),
        ("-(2+3)", ["2+3 = 5", "−(5) = −5"]),
        ("sqrt(9)!", ["√9 = 3", "3! = 6"]),
    ],
)
def test_the_working_goes_step_by_step(typed, steps):
    assert working(read(typed)) == steps
