"""Rooms and their races: who is in, when a race is open, and the standings."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from make10web.numbergame.rules import Puzzle
from make10web.play.clock import DAY
from make10web.play.occasions import RACE, Occasion
from make10web.play.rounds import Round

CODE_LENGTH = 6
MAX_PLAYERS = 200
MAX_PUZZLES = 20
MAX_RACES = 2000
MINUTES = (2, 5, 10)
DAYS_KEPT = 90
COUNTDOWN = 40  # Long enough for a lobby to hear of it, and count 3-2-1.
IN_THE_LOBBY = 300  # Whoever had the room open this recently starts with the others.
LEADERS = 3


class Settings(NamedTuple):
    """What a race was asked to be, so that a rematch is like it."""

    minutes: int = 5
    is_written: bool = False
    is_typed: bool = False  # The host typed its numbers, so some may be impossible.
    level: str | None = None
    trick: str | None = None


@dataclass(frozen=True)
class Race:
    room: str
    number: int
    puzzles: tuple[Puzzle, ...]
    settings: Settings
    starts: int
    ends: int  # Brought forward if the host ends it, or everyone finishes.

    @property
    def occasion(self) -> Occasion:
        return RACE.of(f"{self.room}/{self.starts}")

    def still_takes_answers(self, now: int) -> bool:
        return now <= self.ends + DAY


class Score(NamedTuple):
    """What a player's rounds in a race come to."""

    solved: int = 0
    time: int | None = None  # Their own clock at their last right answer.
    is_finished: bool = False


def counts(round: Round, race: Race, done: int | None) -> bool:
    until = min(race.ends, done or race.ends)
    return bool(round.win and round.win.at <= until and round.is_solved)


def score(race: Race, started: int, done: int | None, rounds: Iterable[Round]) -> Score:
    over = [round for round in rounds if round.mark != "unplayed"]
    wins = [r.answers[0].at for r in over if counts(r, race, done)]
    time = max(1, max(wins) - started) if wins else None
    return Score(len(wins), time, done is not None or len(over) == len(race.puzzles))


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
    score: Score

    @property
    def is_racing(self) -> bool:
        return self.started is not None and not self.score.is_finished


@dataclass(frozen=True)
class Room:
    code: str
    game: str  # The one last played, which its code leads to.
    is_class: bool
    is_locked: bool
    host_key: str
    version: int  # Counts its changes, so that a poll can tell that there are none.
    race: Race | None
    members: tuple[Member, ...]

    @cached_property
    def players(self) -> list[Member]:
        """Best first. In a class the host only watches."""
        playing = [m for m in self.members if not (m.is_removed or (m.is_host and self.is_class))]
        return sorted(playing, key=lambda m: (*_rank(m), m.started is None, m.joined, m.name))

    @cached_property
    def runners(self) -> list[Member]:
        return [member for member in self.players if member.started is not None]

    @cached_property
    def leaders(self) -> list[Member]:
        """A tie can crowd the podium, except in a class, where a pupil may see only three names."""
        placed = [m for m in self.runners[: 4 * LEADERS] if self.place_of(m) <= LEADERS]
        return [m for m in (placed[:LEADERS] if self.is_class else placed) if m.score.solved]

    @property
    def race_ends(self) -> int | None:
        return self.race.ends if self.race else None

    def place_of(self, member: Member) -> int:
        return 1 + bisect_left(self.runners, _rank(member), key=_rank)

    def is_open(self, now: int) -> bool:
        is_over = self.runners and not any(member.is_racing for member in self.runners)
        return bool(self.race and now < self.race.ends and not is_over)

    def is_awaited(self, member: Member, now: int) -> bool:
        """Whether they could still have answers on their way, from a tunnel."""
        race = self.race
        is_late = race and race.ends <= now and race.still_takes_answers(now)
        return bool(race and is_late and member.is_racing and member.seen < race.ends)

    def shown_to(self, viewer: Member, members: Iterable[Member]) -> list[Member]:
        """A pupil sees only themselves and the leaders."""
        allowed = {viewer.id, *(leader.id for leader in self.leaders)}
        return [m for m in members if viewer.is_host or not self.is_class or m.id in allowed]


def _rank(member: Member) -> tuple[int, int]:
    return -member.score.solved, member.score.time or 0
