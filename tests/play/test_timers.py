import pytest

from make10web.play.clock import HOUR, MINUTE
from make10web.play.timers import UNTIMED, Reading, Report, Timer, merged, reading, running, timing


def test_a_clock_starts_when_its_puzzle_is_first_on_screen():
    assert running(None, 500, restarts=True, dealt=True) == Timer(500, 500, dealt=True)


@pytest.mark.parametrize(
    ("now", "restarts", "started"),
    [(500 + HOUR, True, 100), (501 + HOUR, True, 501 + HOUR), (9 * HOUR, False, 100)],
)
def test_a_clock_that_may_restart_does_so_an_hour_after_the_last_move(now, restarts, started):
    assert running(Timer(100, 100), now, restarts, last_move=500) == Timer(100, started)


def test_copies_of_a_clock_merge_into_the_earliest_showing_and_the_latest_start():
    assert merged([Timer(200, 900), None, Timer(100, 100, True)]) == Timer(100, 900, True)
    assert merged([None]) is None


@pytest.mark.parametrize(
    ("started", "won", "restarts", "expected"),
    [
        (100, 130, True, Reading(30, is_sound=True, is_unbroken=True)),
        (100 + MINUTE, 130 + MINUTE, True, Reading(30, is_sound=True)),
        (101 + HOUR, 131 + HOUR, True, Reading(30)),
        (100, 101 + HOUR, True, Reading()),
        (100, 101 + HOUR, False, Reading(HOUR + 1, is_sound=True, is_unbroken=True)),
        (UNTIMED, 130, True, Reading()),
    ],
    ids=["in one go", "skipped", "restarted", "left", "never restarts", "changed"],
)
def test_what_a_clock_said_at_a_win(started, won, restarts, expected):
    assert reading(100, started, won, restarts) == expected


def test_a_fast_phones_moments_are_moved_back_and_its_time_is_kept():
    report = Report(shown=7000, started=7000, elapsed=30, sent=7100)
    assert timing(report, 1100, None) == (Timer(1000, 1000), 1030, True)
    assert not timing(report._replace(jumped="forward"), 1100, None).is_timed


def test_a_plain_forms_move_is_made_as_it_arrives():
    assert timing(Report(), 1100, Timer(900, 900)) == (Timer(900, 900), 1100, True)
