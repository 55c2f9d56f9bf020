"""Work: a set that a room plays. A race has a countdown, and homework has a due date."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import ClassVar, NamedTuple

from make10web.numbergame.rules import Game, Puzzle, Terms
from make10web.play import clock
from make10web.play.clock import DAY, SECOND
from make10web.play.deadlines import is_in_time, scores
from make10web.play.dealing import Order
from make10web.play.occasions import HOMEWORK, RACE, Occasion
from make10web.play.rounds import Round

MOST_OF_A_KIND = 2000
MINUTES = (2, 5, 10)
COUNTDOWN = 4 * SECOND  # Long enough for a lobby to hear of it, and count 3-2-1.
IN_THE_LOBBY = 30 * SECOND  # Whoever had the room open this recently starts with the others.
CLEAN, HELPED, MISSED, UNTRIED = "chm-"  # An entry's marks have one of these for each puzzle.


class Settings(NamedTuple):
    """What it was asked to be, so that a rematch is like it."""

    minutes: int = 5
    is_written: bool = False
    is_typed: bool = False  # The host typed its numbers, and some may be impossible.
    level: str | None = None
    trick: str | None = None
    form: str = ""  # A digest of the post that set it, so that a second tap sets no other.


class Showing(NamedTuple):
    """What a player's rounds in a piece of work come to."""

    solved: int = 0
    time: int | None = None  # Their own clock at their last right answer.
    late: int = 0  # How many of those were solved after it was due.
    marks: str = ""
    is_finished: bool = False


@dataclass(frozen=True)
class Work:
    row: ClassVar[Occasion]
    most_puzzles: ClassVar[int]

    room: str
    number: int  # Among the room's work of its kind.
    puzzles: tuple[Puzzle, ...]
    settings: Settings
    starts: int
    ends: int

    @property
    def kind(self) -> str:
        return self.row.name

    @property
    def name(self) -> str:
        return f"{self.kind.capitalize()} {self.number}"

    @property
    def terms(self) -> Terms:
        return self.puzzles[0].terms

    @property
    def occasion(self) -> Occasion:
        return self.row.of(f"{self.room}/{self.number}")

    @property
    def day(self) -> date:
        """That it was run, or is due."""
        return clock.day_of(self.ends)

    def deadline(self, done: int | None) -> int | None:
        """After which nothing counts, for a player who may have said that they were done."""
        return None

    def showing(self, started: int, done: int | None, rounds: Sequence[Round]) -> Showing:
        """There is a round for each puzzle."""
        wins = {r.puzzle: r.answers[0] for r in rounds if scores(r, self.deadline(done))}
        moments = [win.at for win in wins.values()]

        def mark(round: Round) -> str:
            if win := wins.get(round.puzzle):
                return HELPED if win.hints else CLEAN
            return MISSED if round.touched else UNTRIED

        return Showing(
            len(wins),
            max(1, max(moments) - started) if moments and self.row.is_timed else None,
            sum(not is_in_time(moment, self.ends) for moment in moments),
            "".join(map(mark, rounds)),
            done is not None or all(round.is_over for round in rounds),
        )


class Homework(Work):
    """It `ends` with the day that it is due. Later answers count, and are marked late."""

    row, most_puzzles = HOMEWORK, 100


class Race(Work):
    """Its `ends` is brought forward if the host ends it, or everyone finishes."""

    row, most_puzzles = RACE, 20

    @property
    def occasion(self) -> Occasion:
        return RACE.of(f"{self.room}/{self.starts}")

    def deadline(self, done: int | None) -> int:
        return min(self.ends, done or self.ends)

    def still_takes_answers(self, now: int) -> bool:
        """An answer that was tapped in time has a day to arrive."""
        return is_in_time(now, self.ends + DAY)

    def again(self, game: Game) -> tuple[Terms, Order]:
        """What a rematch deals. Another game has its own terms and tricks."""
        order = Order(self.settings.level, len(self.puzzles), self.settings.trick)
        is_same = game is self.terms.game
        return (self.terms, order) if is_same else (game.usual, replace(order, trick=None))


KINDS: dict[str, type[Work]] = {each.row.name: each for each in (Race, Homework)}
