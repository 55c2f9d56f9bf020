from itertools import product

import pytest

from make10web.metering import Meter
from make10web.numbergame import tally
from make10web.numbergame.answer import solve
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.rules import GAMES, MAKE_10
from make10web.play import dealing
from make10web.play.dealing import Dealer, Order, from_tally
from make10web.user_input import BadInput
from tests import baseline
from tests.helpers import puzzle


def deal(terms, order):
    dealer = Dealer(terms)
    dealer.look_for(order)
    return dealer.deal(order)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("level", LEVELS)
def test_deals_are_different_and_at_the_level(game, level):
    dealt = from_tally(game.usual, Order(level, 10))
    assert len(set(dealt)) == 10
    assert {solve(each).level for each in dealt} == {level}


def test_a_number_already_met_comes_up_only_when_all_are():
    last = MAKE_10.notation.slug(tally.at_level(MAKE_10, "hard")[0])
    assert from_tally(MAKE_10.usual, Order("hard"), lambda p: p.slug != last)[0].slug == last
    assert from_tally(MAKE_10.usual, Order("hard"), lambda p: True)


def test_deals_under_house_rules_can_be_solved_under_them():
    terms = puzzle("0000", 37, off="join").terms
    dealt = deal(terms, Order("hard", 5))
    assert [solve(each).level for each in dealt] == ["hard"] * 5
    assert all(37 in baseline.values(each.numbers, terms.rules) for each in dealt)


def test_a_dealer_works_through_its_whole_deck_before_it_repeats_and_then_searches_no_more():
    terms = puzzle("000", 7, off="join,power").terms
    possible = {n for n in product(range(10), repeat=3) if 7 in baseline.values(n, terms.rules)}
    dealer, dealt, again = Dealer(terms), [], Meter()
    for _ in possible:
        dealer.look_for(Order())
        dealt += dealer.deal(Order())
    assert {each.numbers for each in dealt} == possible
    dealer.look_for(Order())  # The last of the impossible ones.
    dealer.look_for(Order(), again.spend)
    assert (again.spent, len(dealer.deal(Order()))) == (0, 1)


def test_hands_that_must_stay_in_order_are_dealt_in_any():
    dealt = deal(puzzle("1 2 3 4", off="reorder").terms, Order(count=30))
    assert any(list(each.numbers) != sorted(each.numbers) for each in dealt)


def test_a_deal_stops_within_its_budget_even_in_the_middle_of_a_puzzle(monkeypatch):
    monkeypatch.setattr(dealing, "_STEPS_TO_FIND_ANY", 50_000)
    meter, terms = Meter(), puzzle("0000", 7919, "reorder,negate,factorial,sqrt").terms
    Dealer(terms).look_for(Order(trick="fraction"), meter.spend)
    assert 10_000 < meter.spent <= 50_000


def test_a_target_that_no_number_makes_gets_a_sentence():
    with pytest.raises(BadInput, match="Try another target"):
        deal(puzzle("0000", 9973, off="join,power").terms, Order())
