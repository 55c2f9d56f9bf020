import random
from dataclasses import replace
from itertools import chain, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from make10web.calculator import solver
from make10web.calculator.levels import RECIPES, generate
from make10web.calculator.solver import solve
from tests.calculator import baseline
from tests.calculator.examples import LEVELS, WORST, level, puzzle_of
from tests.helpers import published

LABELS = (
    "+3 -7 x2 x-3 /2 /-2 x^2 x^3 +/- 5 10 00 << 31=>00 1=>22 Sum Reverse Shift> <Shift Inv10 "
    "Mirror Store [+]1 [+]2"
)


def presses_that_replay(row):
    puzzle = puzzle_of(row)
    steps = puzzle.replay(solve(puzzle).moves)
    screens = baseline.replay(row, [step.button.label for step in steps])
    assert screens == [step.screen for step in steps]
    assert [puzzle.start, *screens][-1] == puzzle.goal
    return len(steps)


def test_every_level_of_the_game_is_solved_in_its_fewest_presses():
    for row in published("calculator-levels.tsv"):
        assert presses_that_replay(row) == int(row["fewest"]), row


@pytest.mark.parametrize(("number", "fewest"), [(42, 4), (155, 9), (188, 4), (194, 4)])
def test_four_levels_of_the_game(number, fewest):
    assert presses_that_replay(LEVELS[number]) == fewest


@given(
    st.integers(-2000, 2000),
    st.lists(st.sampled_from(LABELS.split()), min_size=1, max_size=5, unique=True),
    st.sampled_from(["", "", "3-0", "3-1", "2-1", "5-2"]),
    st.lists(st.integers(0, 29), min_size=2, max_size=6),
)
def test_random_legal_presses_are_matched_or_beaten(start, labels, portal, choices):
    row = level(start, 0, len(choices), ",".join(labels), portal)
    state, made = baseline.opening(row), 0
    for choice in choices:
        if after := baseline.press(state, state[2][choice % len(state[2])], portal):
            state, made = after, made + 1
    row["goal"] = state[0]
    assert presses_that_replay(row) == baseline.fewest(row) <= made


def test_a_puzzle_that_starts_at_its_goal_takes_no_presses():
    outcome = solve(puzzle_of(level(5, 5, 3, "+1")))
    assert (outcome.solvable, outcome.moves) == (True, ())


@pytest.mark.parametrize(
    ("row", "fewest"),
    [(LEVELS[155] | {"moves": 2}, 9), (level(0, 50, 12, "+1"), 50), (level(2, 3, 4, "x2"), None)],
)
def test_an_impossible_puzzle_gives_the_fewest_moves_that_would_do(row, fewest):
    outcome = solve(puzzle_of(row))
    assert (outcome.solvable, outcome.moves, outcome.fewest) == (False, (), fewest)


def test_giving_up_is_never_called_impossible(monkeypatch):
    monkeypatch.setattr(solver, "MAX_PRESSES", 1000)
    assert solve(puzzle_of(LEVELS[155])).solvable is None


@pytest.mark.parametrize("number", [42, 188, 194])
def test_any_limit_on_presses_gives_the_true_answer_or_none(monkeypatch, number):
    found = set()
    for presses in (round(1.2**n) for n in range(60)):
        monkeypatch.setattr(solver, "MAX_PRESSES", presses)
        outcome = solve(puzzle_of(LEVELS[number]))
        found.add((outcome.solvable, outcome.fewest))
    assert found == {(None, None), (True, baseline.fewest(LEVELS[number]))}


def test_running_out_after_the_moves_are_searched_is_still_impossible():
    outcome = solve(replace(puzzle_of(WORST[0]), moves=3))
    assert (outcome.solvable, outcome.fewest) == (False, None)


@pytest.mark.parametrize(("verdict", "is_freed"), [(False, True), (None, False), (True, False)])
def test_free_holds_are_offered_only_for_a_level_that_is_proved_to_need_them(verdict, is_freed):
    def outcome_for(puzzle):
        return solver.Outcome(True if puzzle.free_holds else verdict)

    shown, _ = solver.in_either_edition(puzzle_of(level(1, 1111, 2, "Store")), outcome_for)
    assert shown.free_holds == is_freed


@pytest.mark.parametrize("name", RECIPES)
def test_a_generated_puzzle_takes_exactly_its_moves(name):
    for seed in range(25):
        made = generate(name, random.Random(seed))
        labels = ",".join(button.label for button in made.buttons)
        row = level(made.start, made.goal, made.moves, labels, str(made.portal or ""))
        assert baseline.fewest(row) == made.moves


@given(
    st.integers(0, 30),
    st.integers(0, 400),
    st.lists(
        st.sampled_from(["+3", "-7", "x2", "<<", "Sum", "Reverse", "[+]1"]), max_size=2, unique=True
    ),
)
def test_with_free_holds_the_fewest_moves_match_a_plain_search(start, goal, labels):
    row = level(start, goal, 3, ",".join([*labels, "Store"]))
    puzzle = replace(puzzle_of(row), free_holds=True)
    counted, hold = replace(puzzle_of(row), moves=6), len(puzzle.buttons)
    turns = [(*before, move) for move in range(hold) for before in ((), (hold,))]
    ends = (
        (length, counted.state_after(counted.replay(chain(*turn)))[0])
        for length in range(4)
        for turn in product(turns, repeat=length)
    )
    fewest = next((length for length, screen in ends if screen == goal), None)
    outcome = solve(puzzle)
    assert (outcome.fewest if outcome.solvable else None) == fewest
    assert not fewest or puzzle.replay(outcome.moves)[-1].screen == goal
