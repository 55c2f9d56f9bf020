import re
from fractions import Fraction
from itertools import islice
from unicodedata import normalize

import pytest

from make10web.numbergame.answer import find_methods
from make10web.numbergame.board_steps import board_steps
from make10web.numbergame.hints import hints, to_teach
from make10web.numbergame.judge import judge
from make10web.numbergame.rules import GAMES
from make10web.numbergame.solver import Solver
from tests import baseline
from tests.helpers import puzzle


def taught(asked, solver=None):
    solutions = find_methods(asked, solver or Solver(asked.terms)).solutions
    return to_teach(solutions, asked.terms.game) if solutions else None


@pytest.mark.parametrize(
    ("number", "split", "goal", "step"),
    [
        (
            "3956",
            "Leave the 6 for last. What would 3, 9 and 5 have to make?",
            "Make 60 from 3, 9 and 5.",
            "Start with 3+9.",
        ),
        ("3802", "Split it in the middle.", "Make −5 from 3 and 8.", "The last step is ×."),
        ("2111", "Split it in the middle.", "Make 21 from 2 and 1.", "The last step is −."),
        (
            "3 3 8 8",
            "Leave an 8 for last. What would 3, 3 and 8 have to make?",
            "Make ⅓ from 3, 3 and 8.",
            "Start with 8÷3.",
        ),
    ],
)
def test_hints_work_backwards(number, split, goal, step):
    asked = puzzle(number)
    assert hints(taught(asked), asked.terms)[:3] == [split, goal, step]


@pytest.mark.parametrize(
    ("asked", "guess", "nth", "hint"),
    [
        (puzzle("2468"), "24-6-8", 2, "Start by joining 2 and 4."),
        (puzzle("2422"), "2+4+2+2", 0, "Leave the 2 on the right for last."),
        (puzzle("12345", 15), "(1+2)+(3+4+5)", 0, "Split it after the second digit."),
        (puzzle("6436", on="sqrt"), "√(64+36)", 2, "The two sides meet with +."),
        (puzzle("100", on="longjoin,sqrt"), "√100", 0, "Don’t split it."),
        (puzzle("3400", on="factorial"), "3!+4+0+0", 2, "Start with 3!."),
        (puzzle("9224", 22), "(9+2)/2*4", 1, "Make ¹¹⁄₂ from 9, 2 and 2."),
        (puzzle("1 2 3 5"), "(1+2)*(3+5)", 0, "Split it into two pairs."),
    ],
)
def test_hints_at_any_length_and_under_any_rules(asked, guess, nth, hint):
    assert hints(judge(asked, guess).solution, asked.terms)[nth].startswith(hint)


@pytest.mark.parametrize(
    ("asked", "guess", "steps"),
    [
        (puzzle("3956"), "(3+9)*5/6", "+01 ×01 ÷01"),
        (puzzle("2120", on="negate"), "-2+12+0", "±0 &12 +01 +01"),
        (puzzle("3 3 8 8"), "8/(3-8/3)", "÷31 −01 ÷10"),
    ],
)
def test_board_steps_give_each_sign_and_its_tiles(asked, guess, steps):
    assert board_steps(asked, judge(asked, guess).solution) == steps


def assert_sound(asked, solution):
    """Its goal can be made from its numbers, its answer is right, and nothing is said twice."""
    split, goal, step, answer = said = hints(solution, asked.terms)
    text = answer.removeprefix("The answer is ")
    assert judge(asked, text).correct
    assert len(set(said)) == 4
    assert not any(text in hint for hint in (split, goal, step))
    value, numbers = re.fullmatch("Make (.+) from (.+).", normalize("NFKC", goal)).groups()
    numbers = tuple(map(int, re.findall("[0-9]+", numbers)))
    value = Fraction(value.replace("−", "-").replace("⁄", "/"))
    assert value in baseline.values(numbers, asked.terms.rules)
    if kept := re.search(r"Leave \w+ (\d+)", split):
        assert sorted([*numbers, int(kept[1])]) == sorted(asked.numbers)
    if start := re.fullmatch("Start with (.+).", step):
        assert start[1] in text


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_hint_is_true_of_a_real_solution(game):
    solver = Solver(game.usual)
    for asked in map(game.usual.puzzle, game.deck):
        if solution := taught(asked, solver):
            assert_sound(asked, solution)


@pytest.mark.parametrize("rules", ["negate", "sqrt", "factorial", "reorder,negate"])
def test_hints_are_true_under_house_rules(rules):
    for number in ["6777", "6436", *(f"{n:04}" for n in range(0, 10_000, 997))]:
        asked = puzzle(number, on=rules)
        for solution in islice(Solver(asked.terms).plainest_solutions(asked.numbers, 10), 3):
            assert_sound(asked, solution)
