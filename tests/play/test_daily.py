from datetime import date, datetime, timedelta
from hashlib import sha256
from statistics import mean

import pytest

from make10web.numbergame import tally
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.rules import GAME_24, GAMES, MAKE_10
from make10web.play.clock import day_of
from make10web.play.daily import FIRST_DAY, puzzle_for

DAYS = [FIRST_DAY + timedelta(days) for days in range(20_000)]


@pytest.mark.parametrize(
    ("game", "christmas", "digest"),
    [(MAKE_10, "3559", "ab18a8ab024456fc"), (GAME_24, "1 2 4 13", "f62929ccead844c5")],
    ids=GAMES,
)
def test_no_date_ever_changes_its_puzzle(game, christmas, digest):
    assert str(puzzle_for(game, date(2026, 12, 25))) == christmas
    calendar = " ".join(str(puzzle_for(game, day)) for day in DAYS)
    assert sha256(calendar.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_daily_is_possible_and_the_week_gets_harder(game):
    levels = [LEVELS.index(tally.shipped(game)[puzzle_for(game, d).numbers].level) for d in DAYS]
    monday_to_sunday = [mean(levels[weekday::7]) for weekday in range(7)]
    assert FIRST_DAY.weekday() == 0
    assert monday_to_sunday == sorted(monday_to_sunday)
    assert monday_to_sunday[-1] - monday_to_sunday[0] > 2.5


@pytest.mark.parametrize(
    ("midnight", "day"),
    [
        ("2026-12-24T13:00Z", "2026-12-25"),
        ("2027-04-03T13:00Z", "2027-04-04"),  # Daylight saving ends: this day has 25 hours.
        ("2027-04-04T14:00Z", "2027-04-05"),
        ("2027-10-02T14:00Z", "2027-10-03"),  # It starts: this day has 23.
        ("2027-10-03T13:00Z", "2027-10-04"),
    ],
)
def test_the_day_changes_at_midnight_in_sydney(midnight, day):
    moment = datetime.fromisoformat(midnight).timestamp()
    assert day_of(10 * moment) == date.fromisoformat(day)
    assert day_of(10 * moment - 1) == date.fromisoformat(day) - timedelta(1)
