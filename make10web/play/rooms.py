"""A room as of one of its races: who is in it, in what role, and the standings."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from make10web.play import roles
from make10web.play.clock import SECOND
from make10web.play.nicknames import alphabetical
from make10web.play.races import Race, Score
from make10web.play.roles import Role

CODE_LENGTH = 6
DAYS_KEPT = 90
LEADERS = 3
MOST_FRIENDS = 60  # Looked at for a day's five.
SEEN_EVERY = 10 * SECOND  # How often an open page notes that its player is still there.
_OUT_OF_SIGNAL = 2 * SEEN_EVERY


class Member(NamedTuple):
    id: str
    player: str
    name: str
    is_host: bool
    is_removed: bool
    joined: int
    seen: int
    started: int | None  # In the race being looked at.
    done: int | None
    on_puzzle: int | None
    score: Score

    @property
    def is_racing(self) -> bool:
        return self.started is not None and not self.score.is_finished


@dataclass(frozen=True)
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

    @property
    def hosts(self) -> list[Member]:
        return by_name(member for member in self.members if self.role_of(member).manages)

    @cached_property
    def players(self) -> list[Member]:
        """Best first. Someone who has become a teacher stays in the races that they ran."""
        playing = [
            member
            for member in self.members
            if not member.is_removed and (member.started or self.role_of(member).races)
        ]
        return sorted(playing, key=lambda m: (*_rank(m), m.started is None, m.joined, m.name))

    @cached_property
    def runners(self) -> list[Member]:
        return [member for member in self.players if member.started is not None]

    @cached_property
    def leaders(self) -> list[Member]:
        """A tie can crowd the podium, except in a class, where a pupil may see only three names."""
        ranked = [m for m in self.runners[: 4 * LEADERS] if self.rank_of(m) <= LEADERS]
        return [m for m in (ranked[:LEADERS] if self.is_class else ranked) if m.score.solved]

    @property
    def leader(self) -> Member | None:
        """Whoever is ahead alone."""
        first = [member for member in self.leaders if self.rank_of(member) == 1]
        return first[0] if len(first) == 1 else None

    @property
    def race_ends(self) -> int | None:
        return self.race.ends if self.race else None

    def rank_of(self, member: Member) -> int:
        return 1 + bisect_left(self.runners, _rank(member), key=_rank)

    def is_open(self, now: int) -> bool:
        is_over = self.runners and not any(member.is_racing for member in self.runners)
        return bool(self.race and now < self.race.ends and not is_over)

    def may_end(self, member: Member) -> bool:
        role = self.role_of(member)
        return role.ends_races or (role.ends_races_once_finished and member.score.is_finished)

    def out_of_signal(self, now: int) -> list[Member]:
        """Those still racing, whose pages haven't been heard from lately."""
        return by_name(m for m in self.runners if m.is_racing and now - m.seen > _OUT_OF_SIGNAL)

    def is_awaited(self, member: Member, now: int) -> bool:
        """Whether they could still have answers on their way, from a tunnel."""
        race = self.race
        is_late = race and race.ends <= now and race.still_takes_answers(now)
        return bool(race and is_late and member.is_racing and member.seen < race.ends)


def by_name(members: Iterable[Member]) -> list[Member]:
    return sorted(members, key=lambda member: alphabetical(member.name))


def _rank(member: Member) -> tuple[int, int]:
    return -member.score.solved, member.score.time or 0
