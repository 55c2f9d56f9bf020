"""The day's puzzle: the same for everyone, and harder as the week goes on."""

from datetime import date, datetime
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from make10web.numbergame.reading import read_numbers
from make10web.numbergame.rules import Game, Puzzle

FIRST_DAY = date(2001, 1, 1)  # A Monday.
_SYDNEY = ZoneInfo("Australia/Sydney")


def occasion(day: date) -> str:
    return f"day/{day}"


def day_of_occasion(name: str) -> date | None:
    kind, _, day = name.partition("/")
    return date.fromisoformat(day) if kind == "day" else None


def sydney_date(timestamp: float) -> date:
    return datetime.fromtimestamp(timestamp, _SYDNEY).date()


def puzzle_for(game: Game, day: date) -> Puzzle:
    calendar = _calendar(game)
    return game.usual.puzzle(read_numbers(game, calendar[(day - FIRST_DAY).days % len(calendar)]))


@cache
def _calendar(game: Game) -> list[str]:
    """A week to a line. It is frozen, so that refitting difficulty changes no date's puzzle."""
    return files(__package__).joinpath(f"data/daily-{game.key}.txt").read_text("utf-8").split()
