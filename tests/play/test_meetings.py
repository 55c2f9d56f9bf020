from dataclasses import replace

import pytest

from make10web.play import deadlines
from make10web.play.clock import DAY, HOUR
from make10web.play.meetings import is_first_round
from make10web.play.occasions import CHALLENGE, PRACTICE, RACE, RUSH, STATION
from make10web.play.results import result_of, results_of
from make10web.play.rounds import Move, Round
from make10web.play.sequence import next_index
from make10web.play.timers import Timer
from tests.helpers import puzzle
from tests.play.test_rounds import after, hint, right

WON = 30 * HOUR


def won(at=WON, occasion=PRACTICE):
    return after(right(at, Timer(at - 50, at - 50, dealt=True)), occasion=occasion)


HEAD_STARTS = {
    "a hint": lambda at: after(hint(at), occasion=STATION),
    "the answer": lambda at: after(hint(at, 4), occasion=STATION),
    "a win": lambda at: won(at, STATION),
    "a skip in a rush": lambda at: after(Move("skip", "", Timer(at, at), at), occasion=RUSH),
    "an offer": lambda at: Round(puzzle("1234"), RACE, offered=at),
}


@pytest.mark.parametrize("kind", HEAD_STARTS)
def test_a_head_start_takes_away_every_claim_but_the_mark_for_a_day(kind):
    for at in (WON - DAY, WON - 100):
        result = result_of(won(), [HEAD_STARTS[kind](at)])
        assert (result.had_head_start, result.round.mark) == (True, "clean")
        assert (result.counted_time, result.best_time, result.challenge) == (None, None, None)
        assert result.seen_answer == (kind in ("the answer", "a skip in a rush"))
    for at in (WON - DAY - 1, WON + 100):
        result = result_of(won(), [HEAD_STARTS[kind](at)])
        assert (result.had_head_start, result.seen_answer, result.counted_time) == (
            False,
            False,
            50,
        )


def test_a_wrong_try_elsewhere_is_no_head_start_but_the_number_is_no_longer_new():
    result = result_of(won(), [after(Move("wrong", "", Timer(100, 100), WON - 99), occasion=RACE)])
    assert (result.had_head_start, result.challenge.time, result.best_time) == (False, 50, None)


def test_only_the_first_win_sets_a_challenge_however_long_ago_it_was():
    results = results_of([won(9 * DAY), won(DAY, STATION)])
    assert [bool(result.challenge) for result in results] == [False, True]
    assert [result.counted_time for result in results] == [50, 50]


def test_of_two_wins_at_one_moment_just_one_is_the_first():
    results = results_of([won(), won(occasion=CHALLENGE)])
    assert sorted(result.had_head_start for result in results) == [False, True]


def test_a_race_scores_a_win_with_a_head_start_and_shows_nothing_of_other_occasions():
    result = result_of(won(occasion=RACE), [HEAD_STARTS["the answer"](WON - 100)])
    assert deadlines.scores(result.round, WON)
    assert (result.others, result.seen_answer, result.challenge) == ((), False, None)


@pytest.mark.parametrize(
    ("elsewhere", "is_first"), [(None, True), (99, False), (100, False), (149, False), (150, True)]
)
def test_a_round_is_the_first_unless_its_puzzle_was_shown_elsewhere_before_its_end(
    elsewhere, is_first
):
    assert is_first_round(100, 150, elsewhere) == is_first


def test_a_win_is_in_time_up_to_the_deadline_itself():
    assert [deadlines.scores(won(), end) for end in (None, WON, WON - 1)] == [True, True, False]
    assert not deadlines.scores(after(hint(110, 4), right(120)), None)


def test_a_set_goes_round_to_what_was_skipped_unless_skips_are_for_good():
    skipped, fresh = replace(after(), skipped=5), after()
    assert [next_index([skipped, won(), fresh], at) for at in (-1, 0, 1, 2)] == [0, 2, 2, 0]
    assert next_index([replace(skipped, occasion=RUSH), won(), fresh], 2) is None
