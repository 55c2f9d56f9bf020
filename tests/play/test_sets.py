from datetime import timedelta
from hashlib import sha256

import pytest

from make10web.numbergame import tally
from make10web.numbergame.answer import solve
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.hints import ends_on_one_number
from make10web.numbergame.rules import GAME_24, GAMES, MAKE_10
from make10web.numbergame.tricks import TRICKS, needed
from make10web.play import daily, stations
from make10web.play.dealing import Dealer, Order, from_tally, never_dealt
from tests.helpers import puzzle

DAYS = [daily.FIRST_DAY + timedelta(days) for days in range(4000)]
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@pytest.mark.parametrize(
    ("game", "digest"), [(MAKE_10, "1066f098db7cd3c3"), (GAME_24, "da0f1be4a47d76e7")], ids=GAMES
)
def test_no_day_and_no_station_ever_changes_its_five(game, digest):
    fives = [daily.five_for(game, day) for day in DAYS]
    fives += [each.puzzles for each in stations.line(game).values() if each.name != "backwards"]
    slugs = " ".join(each.slug for five in fives for each in five)
    assert sha256(slugs.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize(
    ("game", "slugs"),
    [
        (MAKE_10, "9188 7148 2412 2953 4786"),
        (GAME_24, "3-8-9-10 1-5-10-10 2-3-8-8 2-3-5-13 1-4-6-10"),
    ],
    ids=GAMES,
)
def test_nor_does_working_backwards_whose_five_each_leave_one_number_for_last(game, slugs):
    five = stations.line(game)["backwards"].puzzles
    assert [each.slug for each in five] == slugs.split()
    assert all(ends_on_one_number(solve(each).methods[0].simplest, game) for each in five)


@each_game
def test_each_days_five_rise_from_easy_to_expert(game):
    for day in DAYS:
        five = daily.five_for(game, day)
        assert [LEVELS.index(tally.level_of(each)) for each in five] == [0, 1, 1, 2, 3]
        others = {each.numbers for each in five if each != daily.puzzle_for(game, day)}
        assert len(others - never_dealt(game)) == 4


@each_game
def test_a_station_needs_its_trick_and_none_from_further_down_easiest_first(game):
    taught = list(TRICKS)[3:]
    in_game = {name for row in tally.shipped(game).values() for name in row.tricks.split()}
    assert list(stations.line(game)) == [
        "basics",
        "backwards",
        *(t for t in taught if t in in_game),
    ]
    for station in stations.line(game).values():
        answers = [solve(each) for each in (station.example, *station.puzzles)]
        for answer in answers:
            needs = [name for name in needed(answer.solutions, game.usual) if name in taught]
            assert needs[-1:] == [station.name] * bool(station.trick)
        ratings = [answer.difficulty for answer in answers[1:]]
        assert ratings == sorted(ratings)


def test_the_five_numbers_that_need_a_fractional_exponent_are_never_dealt():
    dealt = {each.numbers for each in from_tally(MAKE_10.usual, Order(count=10_000))}
    left = set(tally.at_level(MAKE_10, None)) - dealt
    assert len(left) == 5
    for numbers in left:
        assert all(
            m.needs_fractional_exponent for m in solve(MAKE_10.usual.puzzle(numbers)).methods
        )


def test_a_deal_by_trick_needs_it_under_any_terms():
    order, dealer = Order("expert", 5, "zero"), Dealer(puzzle("0000", 12).terms)
    dealer.look_for(order)
    for each in from_tally(MAKE_10.usual, order) + dealer.deal(order):
        assert "zero" in needed(solve(each).solutions, each.terms)
