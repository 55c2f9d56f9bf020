"""A room as of one of its races: who is in it, in what role, and the standings."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from make10web.play import roles, standings
from make10web.play.clock import HOUR, SECOND
from make10web.play.nicknames import alphabetical
from make10web.play.roles import Role
from make10web.play.standings import Score
from make10web.play.work import IN_THE_LOBBY, Race

CODE_LENGTH = 6
DAYS_KEPT = 90
LEADERS = 3
SEEN_EVERY = 10 * SECOND  # How often an open page notes that its player is still there.
_OUT_OF_SIGNAL = 2 * SEEN_EVERY
_NEWS_FOR = HOUR // 2


class Member(NamedTuple):
    id: str
    player: str
    name: str
    is_host: bool
    is_removed: bool
    joined: int
    seen: int
    is_elsewhere: bool  # Since then, they have gone to a page that won't hear of a new race.
    asks_for: str | None  # The place that they say is theirs.
    started: int | None  # In the race being looked at.
    done: int | None
    on_puzzle: int | None
    is_finished: bool | None
    marks: str | None
    score: Score

    @property
    def is_racing(self) -> bool:
        return self.started is not None and not self.is_finished

    def is_in_the_lobby(self, now: int) -> bool:
        return now - self.seen <= IN_THE_LOBBY and not self.is_elsewhere

    def is_out_of_signal(self, now: int) -> bool:
        return self.is_racing and now - self.seen > _OUT_OF_SIGNAL


@dataclass(frozen=True, eq=False)
class Room:
    code: str
    title: str
    game: str  # The one last played, which its code leads to.
    is_class: bool
    is_locked: bool
    host_key: str
    version: int  # Counts its changes, so that a poll can tell that there are none.
    departed: int = 0  # How many have left, and taken their results.
    latest_race: int = 0
    latest_homework: int = 0
    race: Race | None = None
    members: tuple[Member, ...] = ()

    def place_held_by(self, player: str | None) -> Member | None:
        return next((member for member in self.members if member.player == player), None)

    def role_of(self, member: Member | None) -> Role:
        if not member:
            return roles.OUTSIDER
        return (
            roles.REMOVED if member.is_removed else roles.for_member(self.is_class, member.is_host)
        )

    @property
    def guest_role(self) -> Role:
        """What joining with its code makes someone."""
        return roles.for_member(self.is_class, is_host=False)

    @cached_property
    def hosts(self) -> list[Member]:
        return by_name(member for member in self.members if self.role_of(member).manages)

    @cached_property
    def places(self) -> dict[str, int]:
        """In the race, by member."""
        return standings.places({m.id: m.score for m in self.members if not m.is_removed})

    @cached_property
    def players(self) -> list[Member]:
        """Best first. Someone who has become a teacher stays in the races that they ran."""
        playing = [
            member
            for member in self.members
            if not member.is_removed and (member.started or self.role_of(member).races)
        ]
        place = self.places.get
        return sorted(
            playing, key=lambda m: (place(m.id, math.inf), m.started is None, m.joined, m.name)
        )

    @cached_property
    def runners(self) -> list[Member]:
        return [member for member in self.players if member.started is not None]

    @cached_property
    def leaders(self) -> list[Member]:
        """A tie can crowd the podium, except in a class, where a pupil may see only three names."""
        first = self.runners[: LEADERS if self.is_class else 4 * LEADERS]
        return [member for member in first if self.places.get(member.id, math.inf) <= LEADERS]

    @property
    def leader(self) -> Member | None:
        """Whoever is ahead alone."""
        first = [member for member in self.leaders if self.places[member.id] == 1]
        return first[0] if len(first) == 1 else None

    @property
    def race_ends(self) -> int | None:
        return self.race.ends if self.race else None

    def is_open(self, now: int) -> bool:
        return now < (self.race_ends or 0) and not self._has_everyone_finished

    @cached_property
    def _has_everyone_finished(self) -> bool:
        """A racer who was removed hasn't, since that can be undone."""
        return {m.is_finished for m in self.members if m.started is not None} == {True}

    def is_race_news(self, now: int) -> bool:
        """It is on, or ended within this lesson or train ride."""
        return self.race is not None and now <= self.race.ends + _NEWS_FOR

    def is_awaited(self, member: Member, now: int) -> bool:
        """Whether they could still have answers on their way, from a tunnel."""
        race = self.race
        is_late = race and race.ends <= now and race.still_takes_answers(now)
        return bool(race and is_late and member.is_racing and member.seen < race.ends)


def by_name(members: Iterable[Member]) -> list[Member]:
    return sorted(members, key=lambda member: alphabetical(member.name))
