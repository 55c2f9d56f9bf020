from collections import Counter
from itertools import product
from operator import mul

import pytest
from scipy.stats import spearmanr

from make10web.numbergame import tally
from make10web.numbergame.answer import solve
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.rules import GAMES, MAKE_10
from tests.helpers import published, puzzle


def test_difficulty_agrees_with_how_long_people_take():
    human = published("human-24.tsv")
    ours = [solve(puzzle(row["numbers"])).difficulty for row in human]
    assert spearmanr(ours, [float(row["seconds"]) for row in human])[0] >= 0.78


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_level_holds_a_useful_share(game):
    counts = Counter(row.level for row in tally.shipped(game).values() if row.level)
    assert all(0.1 < counts[level] / counts.total() < 0.4 for level in LEVELS)


@pytest.mark.parametrize(
    ("numbers", "level"),
    [("1234", "easy"), ("2496", "expert"), ("1 1 4 6", "easy"), ("3 3 8 8", "expert")],
)
def test_plain_sums_are_easy_and_fractions_are_for_experts(numbers, level):
    assert solve(puzzle(numbers)).level == level


def test_an_impossible_puzzle_has_no_difficulty():
    answer = solve(puzzle("0123"))
    assert answer.difficulty is answer.level is None


def test_digits_that_simply_add_up_are_never_hard():
    levels = {row.level for numbers, row in tally.shipped(MAKE_10).items() if sum(numbers) == 10}
    assert levels <= {"easy", "medium"}


@pytest.mark.parametrize(
    ("numbers", "solution"), [("1234", "1×2×3+4"), ("0025", "0+0+2×5"), ("4040", "40÷4+0")]
)
def test_a_way_is_shown_without_brackets_that_gain_nothing(numbers, solution):
    assert solution in [str(method.simplest) for method in solve(puzzle(numbers)).methods]


def test_a_number_that_needs_only_plus_and_minus_is_never_above_medium():
    def is_a_sum(first, *rest):
        return any(first + sum(map(mul, signs, rest)) == 10 for signs in product((1, -1), repeat=3))

    levels = {row.level for numbers, row in tally.shipped(MAKE_10).items() if is_a_sum(*numbers)}
    assert levels == {"easy", "medium"}


@pytest.mark.parametrize(
    ("numbers", "level"),
    [("9585", "medium"), ("4452", "medium"), ("3538", "hard"), ("9060", "medium")],
)
def test_what_looks_plain_is_not_rated_high_and_what_needs_a_power_is_not_easy(numbers, level):
    assert solve(puzzle(numbers)).level == level
