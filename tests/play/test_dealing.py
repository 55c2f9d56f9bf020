import pytest

from make10web.metering import Meter
from make10web.numbergame import tally
from make10web.numbergame.answer import solve
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.rules import GAMES, MAKE_10
from make10web.play.dealing import Dealer, Order, from_tally
from make10web.user_input import BadInput
from tests import baseline
from tests.helpers import puzzle


def deal(terms, order):
    dealer = Dealer(terms)
    return dealer.deal(order, dealer.look_for(order))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("level", LEVELS)
def test_deals_are_different_and_at_the_level(game, level):
    dealt = from_tally(game.usual, Order(level, 10))
    assert len(set(dealt)) == 10
    assert {solve(each).level for each in dealt} == {level}


def test_a_number_already_solved_comes_up_only_when_all_are():
    last, *others = map(MAKE_10.notation.slug, tally.at_level(MAKE_10, "hard"))
    assert from_tally(MAKE_10.usual, Order("hard"), set(others))[0].slug == last
    assert from_tally(MAKE_10.usual, Order("hard"), {last, *others})


def test_deals_under_house_rules_can_be_solved_under_them():
    terms = puzzle("0000", 37, off="join").terms
    dealt = deal(terms, Order("hard", 5))
    assert [solve(each).level for each in dealt] == ["hard"] * 5
    assert all(37 in baseline.values(each.numbers, terms.rules) for each in dealt)


def test_a_dealer_rates_no_number_twice():
    dealer, again = Dealer(puzzle("0000", 7, off="join,power").terms), Meter()
    while not dealer.has_plenty(Order("easy", 10_000)):
        dealer.look_for(Order("easy", 10_000))
    assert (dealer.look_for(Order("hard"), again.spend), again.spent) == (set(), 0)
    assert solve(dealer.deal(Order("hard"))[0]).level == "hard"


def test_a_target_that_no_number_makes_gets_a_sentence():
    with pytest.raises(BadInput, match="Try another target"):
        deal(puzzle("0000", 9973, off="join,power").terms, Order())
