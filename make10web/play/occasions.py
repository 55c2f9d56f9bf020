"""Occasions: why a puzzle is being played. Each kind is a row, which says what it allows.

Views, templates and scripts read these fields, and never ask which occasion they are in.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from make10web.play.clock import MINUTE, SECOND


@dataclass(frozen=True)
class Occasion:
    name: str  # Its rounds are stored under this, as in `practice` or `day/2026-12-25`.
    is_set: bool = True  # Its puzzles follow each other on one board, and end on a summary.
    has_hints: bool = True
    has_give_up: bool = True
    shows_answers: bool = True  # The player's from other occasions, and the solver's.
    restarts_clock: bool = True  # After an hour with no move.
    is_timed: bool = True  # Otherwise no clock shows, and a win has no time.
    has_win_card: bool = True  # Without one, a win goes straight on to the next puzzle.
    answers_look_up: bool = False  # A number that wasn't dealt is headed “Yes, it’s possible”.
    # Every win counts as solved, and towards a station. These records take only some.
    counts_for: tuple[Literal["best", "streak", "rating", "rush"], ...] = ()
    shares: Literal["code", "address"] | None = "code"  # How its link leads to the puzzle.
    # A skip is a move once its puzzle has been on screen for this long. Without it, none is.
    skip_counts_after: int | None = None
    skips: int = 0  # How many may be skipped for good. With none, a skipped one comes round again.
    time_limit: int | None = None  # From Go.
    keeps_score: bool = False  # Its board counts the wins, and shows no train.
    has_done: bool = False  # A player can stop before the end.

    def of(self, detail: object) -> "Occasion":
        """One particular day, station, go at some misses, sheet, race, homework or rush."""
        return named(f"{self.name}/{detail}")

    @property
    def detail(self) -> str:
        return self.name.partition("/")[2]


PRACTICE = Occasion(
    "practice",
    is_set=False,
    answers_look_up=True,
    counts_for=("best", "rating"),
    skip_counts_after=15 * SECOND,
)
CHALLENGE = Occasion("challenge", is_set=False, restarts_clock=False)
DAY = Occasion("day", counts_for=("best", "streak"), shares="address")
STATION = Occasion("station")
AGAIN = Occasion("again")
SHEET = Occasion("sheet")
HOMEWORK = Occasion("homework", restarts_clock=False, is_timed=False, shares=None)
RACE = Occasion(
    "race",
    has_hints=False,
    has_give_up=False,
    shows_answers=False,
    restarts_clock=False,
    has_win_card=False,
    shares=None,
    skip_counts_after=0,
    has_done=True,
)
RUSH = replace(
    RACE,
    name="rush",
    counts_for=("rush",),
    skips=3,
    time_limit=3 * MINUTE,
    keeps_score=True,
    has_done=False,
)
ROWS = {
    row.name: row for row in (PRACTICE, CHALLENGE, DAY, STATION, AGAIN, SHEET, HOMEWORK, RACE, RUSH)
}


@lru_cache(4096)
def named(name: str) -> Occasion:
    return replace(ROWS[name.partition("/")[0]], name=name)
