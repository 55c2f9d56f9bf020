"""A player's record in one game. It is worked out from rounds, and never kept as a counter."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass
from datetime import date, timedelta

from make10web.numbergame import tally
from make10web.numbergame.rules import Game
from make10web.play import clock, daily
from make10web.play.rounds import Round

_DAY = timedelta(1)


@dataclass(frozen=True)
class Streak:
    days: int
    at_stake: int  # The days that solving one of yesterday's would keep.


def streak_day(round: Round) -> date | None:
    """A date counts if one of its puzzles is solved on that day in Sydney, or the next."""
    day = daily.day_of(round.occasion)
    return day if day and round.win and clock.day_of(round.win.at) <= day + _DAY else None


def streak(days: Set[date], today: date) -> Streak:
    def run_to(last: date) -> int:
        length = 0
        while last - length * _DAY in days:
            length += 1
        return length

    yesterday = today - _DAY
    at_stake = 0 if yesterday in days else run_to(yesterday - _DAY)
    return Streak(run_to(today) or run_to(yesterday), at_stake)


def by_level(game: Game, solved: Set[str]) -> Counter[str | None]:
    return Counter(map(tally.levels(game).get, solved))
