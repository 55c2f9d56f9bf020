import pytest

from make10web.numbergame import tally
from make10web.numbergame.answer import solve
from make10web.numbergame.dealing import deal
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.rules import GAMES, MAKE_10
from make10web.typed import BadInput
from tests import baseline
from tests.helpers import puzzle


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("level", LEVELS)
def test_deals_are_different_and_at_the_level(game, level):
    dealt = deal(game.usual, level, 10)
    assert len(set(dealt)) == 10
    assert {solve(each).level for each in dealt} == {level}


def test_a_number_already_solved_comes_up_only_when_all_are():
    last = tally.at_level(MAKE_10, "hard")[7]
    assert deal(MAKE_10.usual, "hard", seen=lambda numbers: numbers != last)[0].numbers == last
    assert deal(MAKE_10.usual, "hard", seen=lambda numbers: True)


def test_deals_under_house_rules_can_be_solved_under_them():
    terms = puzzle("0000", 37, off="join").terms
    dealt = deal(terms, "easy", 5)
    assert len(dealt) == 5
    assert all(37 in baseline.values(each.numbers, terms.rules) for each in dealt)


def test_a_target_that_no_number_makes_gets_a_sentence():
    with pytest.raises(BadInput, match="Try another target"):
        deal(puzzle("0000", 9973, off="join,power").terms, None)
