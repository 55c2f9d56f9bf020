from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from make10web.numbergame.judge import judge
from tests.helpers import puzzle

REASONS = {None, "syntax", "rule", "numbers", "order", "undefined", "value"}


@pytest.mark.parametrize(
    ("numbers", "guess"),
    [
        ("6140", "6X1+4+0"),
        ("6140", "6 ✖️ 1 ➕ 4 ➕ 0"),
        ("6140", "\u200b6·1+4+0\u00a0"),
        ("6140", "6:1+4—0"),
        ("6140", "=6*1+4+0"),
        ("6140", "+6*1+4+0"),
        ("6140", "6*1+4+0 = 10. "),
        ("6140", "٦*١+٤+٠"),
        ("2320", "(2+3)2+0"),
        ("9150", "9+1⁵⁰"),
        ("1 11 12 13", "(k-j)xqxa"),
        ("1 11 12 13", "(13-J)Q*1"),
        ("6 9 12 13", "(13-9)*(12-6) = 4*6 = 24"),
        ("6140", "10 = 6+4 = 6*1+4+0"),
    ],
)
def test_what_is_unambiguous_is_understood(numbers, guess):
    assert judge(puzzle(numbers), guess).correct


@pytest.mark.parametrize(
    ("guess", "reason", "words"),
    [
        ("6*1+*4+0", "syntax", "A number is missing after “6×1+”"),
        ("6*1)+4+0", "syntax", "The “)” after “6×1” closes nothing"),
        ("*6+1+4+0", "syntax", "can’t start with “×”"),
        ("six plus four", "syntax", "“six” can’t be used"),
        ("6½+4+0", "syntax", "“½” can’t be used"),
        ("6^1(4)+0", "syntax", "can be read in two ways"),
        ("6*A+4+0", "syntax", "“A” is a letter"),
        ("6*1=6+4+0", "syntax", "one line of working"),
        ("6*1+4+0" + " " * 194, "syntax", "too long"),
        ("6*-1+4", "rule", "“−1” needs the house rule for a leading minus"),
        ("6+4+7", "numbers", "leaves out 1 and 0, and has an extra 7"),
        ("4/0+6+1", "order", "The 4 comes where the 6 should"),
        ("6/1/4+0", "value", "That makes 3/2"),
        ("61^40", "value", "That makes about 2.589×10^71"),
    ],
)
def test_a_wrong_guess_gets_its_first_reason_and_the_place(guess, reason, words):
    verdict = judge(puzzle("6140"), guess)
    assert verdict.reason == reason
    assert words in verdict.message


@pytest.mark.parametrize(
    ("guess", "words"),
    [
        ("9!!!+9+9+9", "past the limit"),
        ("(9-9)^(9-9)", "zero to the power of zero"),
        ("(9-9)^-9+9", "negative power"),
        ("√(9+9)+9+9", "no exact value"),
        ("√-9+9+9+9", "root of a negative"),
        ("(-9)!+9+9+9", "needs a whole number"),
    ],
)
def test_an_undefined_step_is_explained(guess, words):
    verdict = judge(puzzle("9999", on="negate,factorial,sqrt"), guess)
    assert verdict.reason == "undefined"
    assert words in verdict.message


def test_95_nested_brackets_are_just_brackets():
    assert judge(puzzle("6140"), "(" * 95 + "6*1+4+0" + ")" * 95).correct


@settings(max_examples=500)
@given(st.text(max_size=210) | st.text("9999()+-*/^!√=. x²K", max_size=30))
@example("9^9^9^9")
@example("-" * 193 + "9+9+9+9")
@example("√" * 193 + "9+9+9+9")
@example("9+9+9+9" + "!" * 193)
@example("9+9+9+9" + "‼" * 193)
@example("9" * 200)
@example("9^" * 99 + "9")
def test_no_text_makes_the_judge_raise(guess):
    for numbers, ban in product(("9999", "9 9 9 9"), ("", "fractions")):
        verdict = judge(puzzle(numbers, on="power,negate,factorial,sqrt", off=ban), guess)
        assert verdict.reason in REASONS
        assert verdict.message.endswith(".")


@pytest.mark.parametrize(
    ("numbers", "ban", "guess", "words"),
    [
        ("6140", "plus", "6*1+4-0", "“6×1+4” adds"),
        ("7544", "minus", "7-5+4+4", "“7−5” subtracts"),
        ("2320", "times", "(2+3)2+0", "multiplies"),
        ("9022", "divide", "9+0+2/2", "“2÷2” divides"),
        ("0138", "negatives", "0-1+3+8", "“0−1” goes below zero"),
        ("1248", "fractions", "1/2*4+8", "“1÷2” makes a fraction"),
        ("1248", "fractions", "1/2*4+9/0", "“1÷2” makes a fraction"),
        ("1 2 3 4", "negatives", "--4*1*2*3", "goes below zero"),
    ],
)
def test_a_banned_step_is_named_as_the_guess_is_read(numbers, ban, guess, words):
    verdict = judge(puzzle(numbers, on="negate", off=ban), guess)
    assert verdict.reason == "rule"
    assert words in verdict.message


@pytest.mark.parametrize(
    ("numbers", "ban", "guess"),
    [("7544", "minus", "7+-5+4+4"), ("5211", "plus", "+5*2*1*1"), ("1842", "fractions", "1*8+4/2")],
)
def test_a_ban_forbids_only_what_it_names(numbers, ban, guess):
    assert judge(puzzle(numbers, on="negate", off=ban), guess).correct
