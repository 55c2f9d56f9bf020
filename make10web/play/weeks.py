"""A friends' week. Each day's five is that day's work, and a player's best five days count."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from make10web.play import clock, daily
from make10web.play.nicknames import alphabetical
from make10web.play.results import result_of
from make10web.play.rooms import Member
from make10web.play.rounds import Round
from make10web.play.standings import Score, places

WEEK = timedelta(7)
BEST_DAYS = 5
_POINTS = {"clean": 2, "helped": 1}


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def days_of(monday: date) -> list[date]:
    return [monday + timedelta(ahead) for ahead in range(7)]


def worth(round: Round) -> Score | None:
    """What a round adds to its day, if it ended on that day. No other occasion has a say."""
    day = daily.day_of(round.occasion)
    ended = round.answers[0].at if round.is_solved else round.answer_shown
    if not (day and ended and clock.day_of(ended) == day):
        return None
    if not round.is_solved:
        return Score(0, 0)
    return Score(_POINTS[round.mark], result_of(round).counted_time)


def is_settled(round: Round, now: int) -> bool:
    """Whether it is too late to change its week's table. That is when the next Monday ends."""
    day = daily.day_of(round.occasion)
    return bool(day and clock.day_of(now) > monday_of(day) + WEEK)


@dataclass(frozen=True)
class Week:
    monday: date
    members: Sequence[Member]
    # For each day, and by player: their score, and how many of its five they have finished.
    scores: Mapping[date, Mapping[str, Score]]
    finished: Mapping[date, Mapping[str, int]]

    @cached_property
    def _names(self) -> dict[str, str]:
        """A member counts from the week in which they joined."""
        ends = clock.end_of(days_of(self.monday)[-1])
        return {m.player: m.name for m in self.members if m.joined <= ends and not m.is_removed}

    def on(self, day: date) -> dict[str, Score]:
        return {who: score for who, score in self.scores[day].items() if who in self._names}

    @cached_property
    def totals(self) -> dict[str, Score]:
        """They have no time, so a tie is shared."""
        days: dict[str, list[int]] = {player: [] for player in self._names}
        for day in days_of(self.monday):
            for player, score in self.on(day).items():
                days[player].append(score.points)
        return {player: Score(sum(sorted(own)[-BEST_DAYS:])) for player, own in days.items()}

    def ranked(self, scores: Mapping[str, Score]) -> list[tuple[str, str, int | None]]:
        """Each member's player, name and place, by a day's scores or the totals. The best first."""
        found = places(scores)
        rows = [(player, name, found.get(player)) for player, name in self._names.items()]
        return sorted(rows, key=lambda row: (row[2] or math.inf, alphabetical(row[1])))

    def leaders(self, scores: Mapping[str, Score]) -> dict[str, str]:
        """Their names, by player."""
        return {player: name for player, name, place in self.ranked(scores) if place == 1}
