import pytest

from make10web.numbergame import tally
from make10web.numbergame.hints import hints
from make10web.numbergame.judge import judge
from make10web.numbergame.rules import GAMES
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
