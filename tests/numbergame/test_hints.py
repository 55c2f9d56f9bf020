import pytest

from make10web.numbergame import tally
from make10web.numbergame.hints import hints
from make10web.numbergame.judge import judge
from make10web.numbergame.rules import GAMES
from make10web.numbergame.solver import Solver
from tests.helpers import puzzle


def hints_for(asked, solution):
    return hints(judge(asked, solution).solution, asked.terms)


def test_with_the_order_fixed_the_signs_are_blanked():
    assert hints_for(puzzle("6140"), "6*1+4+0") == [
        "Use + and ×.",
        "Start with 6×1.",
        "Fill the blanks: 6×1□4□0",
        "The answer is 6×1+4+0",
    ]


def test_in_any_order_the_numbers_are_blanked():
    assert hints_for(puzzle("3 3 8 8"), "8/(3-8/3)")[:3] == [
        "Use − and ÷.",
        "Start with 8÷3.",
        "Fill the blanks: □÷(□−8÷3)",
    ]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_only_the_last_hint_is_the_answer(game):
    for numbers in tally.at_level(game, None):
        *early, last = hints_for(game.usual.puzzle(numbers), tally.shipped(game)[numbers].simplest)
        assert not any(last.removeprefix("The answer is ") in hint for hint in early)


@pytest.mark.parametrize("rules", ["negate", "sqrt", "factorial", "reorder,negate,sqrt"])
def test_the_third_hint_always_has_a_blank(rules):
    for number in ["6777", "6436", *(f"{n:04}" for n in range(0, 10_000, 199))]:
        asked = puzzle(number, on=rules)
        for solution in Solver(asked.terms).plainest_solutions(asked.numbers, 10):
            assert "□" in hints(solution, asked.terms)[2]
