import random
from functools import reduce

import pytest

from make10web.numbergame import tally
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.rules import GAMES, MAKE_10
from make10web.play import dealing, ratings
from make10web.play.occasions import CHALLENGE, PRACTICE
from make10web.play.ratings import Rated, fold, puzzle_ratings, rated
from make10web.play.rounds import Move, Round, Timer, play
from tests.benchmarks.ratings import PLAYERS, simulate
from tests.helpers import puzzle

DEALT = Timer(100, 100, dealt=True)


def grade(*moves, timer=DEALT, occasion=PRACTICE, target=""):
    """Each move is a kind, its moment and the hints on show."""
    made = [Move(kind, "", timer, at, hints, "1+2+3+4") for kind, at, hints in moves]
    ending = rated(reduce(play, made, Round(puzzle("1234", target), occasion)))
    return ending and (ending.grade, ending.at)


def test_whichever_ending_came_first_decides():
    assert grade(("right", 700, 0)) == ("quick", 700)
    assert grade(("right", 701, 0)) == ("slow", 701)
    assert grade(("right", 150, 3)) == ("helped", 150)
    assert grade(("hint", 120, 4), ("right", 150, 4)) == ("shown", 120)
    assert grade(("right", 400, 0), ("skip", 300, 0)) == ("skipped", 300)
    assert grade(("right", 300, 0), ("skip", 400, 0), ("hint", 500, 4)) == ("quick", 300)
    assert grade(("right", 50_010, 0), timer=Timer(100, 50_000, True)) == ("slow", 50_010)


def test_only_a_finished_dealt_practice_round_under_the_usual_terms_is_rated():
    win = ("right", 150, 0)
    assert grade(("wrong", 150, 3)) is None
    assert grade(win, timer=Timer(100, 100)) is None
    assert grade(win, occasion=CHALLENGE) is None
    assert grade(win, target=24) is None


def test_the_first_two_steps_are_those_of_the_manuals_formula():
    assert puzzle_ratings(MAKE_10)["6554"] == 900  # Medium starts here.
    # 850 + 480 × (1 − 0.4285), and then 432 × 0.7843 comes off.
    steps = fold(MAKE_10, [Rated(2, "6554", "shown"), Rated(1, "6554", "quick")]).steps
    assert [(step.rating, step.change) for step in steps] == [(1124, 274), (785, -339)]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_level_has_its_own_stretch_of_the_scale(game):
    for slug, rating in puzzle_ratings(game).items():
        at = LEVELS.index(tally.levels(game)[slug])
        assert ratings.SCALE[at] <= rating <= ratings.SCALE[at + 1]


def test_dropping_the_oldest_round_moves_no_rating_that_is_shown_by_much():
    dice, slugs = random.Random(0), list(puzzle_ratings(MAKE_10))
    rounds = [Rated(n, dice.choice(slugs), dice.choice([*ratings.SCORES])) for n in range(260)]
    for end in range(202, 260):
        before, after = fold(MAKE_10, rounds[: end - 1]), fold(MAKE_10, rounds[:end])
        assert abs(after.now - after.steps[-1].change - before.now) <= 2
        assert (len(after.steps), after.is_whole) == (180, False)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("ending", ["quick", "shown"])
def test_there_is_always_something_fair_to_deal(game, ending):
    hardest = max(puzzle_ratings(game), key=puzzle_ratings(game).get)
    rating = fold(game, [Rated(n, hardest, ending) for n in range(200)])
    slugs = rating.candidates()
    assert tally.levels(game)[slugs[0]] == rating.level == ("easy", "expert")[ending == "quick"]
    assert dealing.never_dealt(game).isdisjoint(map(game.notation.numbers_in, slugs))


def test_a_trick_is_named_only_with_enough_rounds_and_a_clear_gap():
    def named(count, other_grade):
        rounds = [Rated(n, only["zero"], "quick") for n in range(8)]
        rounds += [Rated(9 + n, only["join"], other_grade) for n in range(count)]
        return [trick for trick, _ in fold(MAKE_10, rounds).strongest_and_weakest()]

    only = {row.tricks: row.number for row in tally.shipped(MAKE_10).values()}
    assert named(8, "helped") == ["zero", "join"]
    assert named(7, "helped") == named(8, "quick") == []


@pytest.mark.parametrize("name", PLAYERS)
def test_simulated_players_win_about_three_in_four(name):
    random.seed(0)
    runs = [simulate(MAKE_10, PLAYERS[name], 60) for _ in range(15)]
    scores = [ratings.SCORES[step.round.grade] for steps in runs for step in steps[20:]]
    assert 0.65 < sum(scores) / len(scores) < 0.85
