from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from make10web.numbergame.answer import solve
from make10web.numbergame.expression import steps, write
from make10web.numbergame.judge import judge
from make10web.numbergame.methods import normal_form
from make10web.numbergame.nearest import nearest
from make10web.numbergame.rules import MAKE_10
from make10web.numbergame.solver import MAX_SOLUTIONS, Solver
from tests import baseline
from tests.helpers import puzzle
from tests.numbergame.strategies import puzzles

EVERY_RULE = "reorder,negate,factorial,sqrt"


def simplest(puzzle):
    return [str(method.simplest) for method in solve(puzzle).methods]


@pytest.mark.parametrize(
    ("number", "on", "off", "count"),
    [
        ("0000", "", "", 7372),
        ("0000", "", "join", 7014),
        ("0000", "", "power", 6341),
        ("0000", "", "join,power", 5878),
        ("0000", "reorder", "join,power", 8147),
        ("0000", "negate", "", 8201),
        ("000", "", "", 306),
        ("0000", "", "minus", 4563),
        ("0000", "", "times", 6116),
        ("0000", "", "negatives", 7126),
        ("0000", "", "fractions", 7277),
        ("0000", "", "join,power,negatives,fractions", 5476),
    ],
)
def test_how_many_carriage_numbers_make_10(number, on, off, count):
    solver = Solver(puzzle(number, on=on, off=off).terms)
    deck = MAKE_10.notation.deck(len(number))
    assert sum(solver.can_make(numbers, 10) for numbers in deck) == count


def test_a_leading_minus_stands_in_for_a_banned_subtraction():
    asked = puzzle("9278", 57, on="negate", off="minus")
    assert all(judge(asked, text).correct for text in simplest(asked) or ["none"])


def test_lifting_a_ban_is_a_rescue():
    answer = solve(puzzle("3 3 8 8", off="fractions,plus"))
    assert answer.rescued_by_lifting == ("fractions",)


def test_with_every_operator_banned_there_is_nothing_near():
    answer = solve(puzzle("614052", off="plus,minus,times,divide,power"))
    assert (answer.methods, answer.nearest) == ([], ())


def test_a_long_list_that_is_cut_short_still_starts_with_a_plain_sum():
    answer = solve(puzzle("101910", 0))
    assert not answer.complete
    assert "(" not in str(answer.methods[0].simplest)


def test_3_3_8_8_needs_a_fraction():
    assert simplest(puzzle("3 3 8 8")) == ["8÷(3−8÷3)"]


@pytest.mark.parametrize("numbers", ["1 0 3 0", "0123", "0000"])
def test_zeros_can_make_a_puzzle_impossible(numbers):
    assert simplest(puzzle(numbers)) == []


def test_1010_is_possible_only_through_a_join():
    assert simplest(puzzle("1010"))
    assert solve(puzzle("1010", off="join")).rescued_by == ("join",)


def test_2496_is_possible_only_through_a_fractional_exponent():
    assert {m.needs_fractional_exponent for m in solve(puzzle("2496")).methods} == {True}


def test_a_method_is_not_marked_when_a_variant_avoids_the_fractional_exponent():
    (method,) = [m for m in solve(puzzle("9123")).methods if "9+1^(2÷3)" in map(str, m.solutions)]
    assert not method.needs_fractional_exponent


def test_brackets_that_change_nothing_do_not_make_another_solution():
    solutions = Solver(puzzle("1234", off="join,power").terms).solutions((1, 2, 3, 4), 10)
    assert sorted(map(str, solutions)) == ["1+2+3+4", "1×(2×3+4)", "1×2×3+4"]


def test_brackets_stay_where_leaving_them_out_would_pass_the_limit():
    giants = puzzle("60 59 60 58", 59, on="factorial", off="reorder")
    written = [str(s) for method in solve(giants).methods for s in method.solutions]
    assert "60!×(59!÷60!)÷58!" in written
    assert all(judge(giants, text).correct for text in written)


def test_a_list_that_is_cut_short_says_so_and_keeps_its_plainest_solutions():
    answer = solve(puzzle("9483", on=EVERY_RULE))
    assert not answer.complete
    assert answer.solution_count == MAX_SOLUTIONS
    assert answer.ways_in_words.startswith("At least")
    assert not set(str(answer.methods[0].simplest)) & set("√!")


def test_pointless_steps_are_never_listed():
    solutions = Solver(puzzle("120", 3, "negate,factorial,sqrt", "join,power").terms).solutions(
        (1, 2, 0), 3
    )
    assert "1+2+0" in map(str, solutions)
    for pointless in ["1!", "2!", "√1", "√0", "(−0)", "−(−1)"]:
        assert not [s for s in solutions if pointless in str(s)]


def test_with_nothing_above_the_target_only_the_nearest_below_is_given():
    assert [near.value for near in solve(puzzle("0000")).nearest] == [(0, 1)]


@settings(max_examples=80)
@given(puzzles() | puzzles(counts=(3, 4, 5, 6), most_bans=3))
@pytest.mark.slow
def test_the_judge_accepts_every_printed_solution(puzzle):
    solutions = Solver(puzzle.terms).solutions(puzzle.numbers, puzzle.terms.target)
    assert len(set(map(str, solutions))) == len(solutions)
    for solution in solutions[:: len(solutions) // 100 + 1]:
        assert judge(puzzle, write(solution)).solution == solution
        assert judge(puzzle, write(solution, plain=True)).solution == solution
        for step in steps(solution):
            assert step.operator.name not in puzzle.terms.bans
            assert baseline.allowed(Fraction(*step.value), puzzle.terms.bans)


@settings(max_examples=250)
@given(puzzles(counts=(1, 2, 3, 5), most_bans=4) | puzzles(most_rules=2, most_bans=3))
def test_the_verdict_and_the_nearest_values_agree_with_the_baseline(puzzle):
    check_against_the_baseline(puzzle)


@settings(max_examples=20)
@given(puzzles(counts=(6,), most_rules=2, most_bans=3))
def test_so_do_those_of_six_digits(puzzle):
    check_against_the_baseline(puzzle)


@settings(max_examples=60)
@given(puzzles(counts=(3, 4, 5), most_rules=1, most_bans=2))
def test_so_do_those_with_long_joins(puzzle):
    terms = replace(puzzle.terms, rules=puzzle.terms.rules - {"reorder"} | {"join", "longjoin"})
    if terms.game is MAKE_10:
        check_against_the_baseline(terms.puzzle(puzzle.numbers))


def check_against_the_baseline(puzzle):
    target, solver = puzzle.terms.target, Solver(puzzle.terms)
    every = baseline.values(puzzle.numbers, solver.rules, puzzle.terms.bans)
    wholes = {value for value in every if value.denominator == 1}
    assert solver.can_make(puzzle.numbers, target) == (target in wholes)
    assert bool(solver.solutions(puzzle.numbers, target)) == (target in wholes)
    below, above = sorted(v for v in wholes if v < target), sorted(v for v in wholes if v > target)
    assert nearest(solver, puzzle.numbers, target) == below[-1:] + above[:1]
    assert all(solver.can_make(puzzle.numbers, int(value)) for value in below[-3:] + above[:3])


def legal_guess(draw, numbers, rules):
    may_join = "longjoin" in rules or ("join" in rules and len(numbers) == 2)
    if len(numbers) == 1:
        text = str(numbers[0])
    elif may_join and numbers[0] and draw(st.booleans()):
        text = "".join(map(str, numbers))
    else:
        cut = draw(st.integers(1, len(numbers) - 1))
        sign = draw(st.sampled_from("+-*/^" if "power" in rules else "+-*/"))
        left, right = (legal_guess(draw, part, rules) for part in (numbers[:cut], numbers[cut:]))
        text = f"({left}{sign}{right})"
    wraps = {"negate": "(-{})", "factorial": "({}!)", "sqrt": "sqrt({})"}
    choices = ["{}", "{}", *(wrap for rule, wrap in wraps.items() if rule in rules)]
    for wrap in draw(st.lists(st.sampled_from(choices), max_size=2)):
        text = wrap.format(text)
    return text


@settings(max_examples=300)
@given(puzzles(most_rules=4) | puzzles((3, 4, 5), most_rules=3, most_bans=2), st.data())
@pytest.mark.slow
def test_whatever_a_legal_guess_makes_the_solver_finds_along_with_its_method(puzzle, data):
    rules, bans = puzzle.terms.rules, puzzle.terms.bans
    numbers = data.draw(st.permutations(puzzle.numbers)) if "reorder" in rules else puzzle.numbers
    guess = legal_guess(data.draw, numbers, rules)
    verdict = judge(replace(puzzle.terms, target=10**101).puzzle(puzzle.numbers), guess)
    assert verdict.reason in ("value", "undefined", bans and "rule")
    if verdict.reason == "value" and verdict.solution.value[1] == 1:
        solutions = Solver(puzzle.terms).solutions(puzzle.numbers, verdict.solution.value[0])
        forms = set(map(normal_form, solutions))
        assert normal_form(verdict.solution) in forms or len(solutions) > MAX_SOLUTIONS
