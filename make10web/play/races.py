"""A race, and what a player's rounds in it come to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from make10web.numbergame.rules import Game, Puzzle, Terms
from make10web.play.clock import DAY, SECOND
from make10web.play.deadlines import is_in_time, scores
from make10web.play.dealing import Order
from make10web.play.occasions import RACE, Occasion
from make10web.play.rounds import Round
from make10web.play.standings import Score

MAX_PUZZLES = 20
MAX_RACES = 2000
MINUTES = (2, 5, 10)
COUNTDOWN = 4 * SECOND  # Long enough for a lobby to hear of it, and count 3-2-1.
IN_THE_LOBBY = 30 * SECOND  # Whoever had the room open this recently starts with the others.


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
    def terms(self) -> Terms:
        return self.puzzles[0].terms

    @property
    def occasion(self) -> Occasion:
        return RACE.of(f"{self.room}/{self.starts}")

    def again(self, game: Game) -> tuple[Terms, Order]:
        """What a rematch deals. Another game has its own terms and tricks."""
        order = Order(self.settings.level, len(self.puzzles), self.settings.trick)
        is_same = game is self.terms.game
        return (self.terms, order) if is_same else (game.usual, replace(order, trick=None))

    def deadline(self, done: int | None) -> int:
        """A player's own, which is sooner if they said that they were done."""
        return min(self.ends, done or self.ends)

    def still_takes_answers(self, now: int) -> bool:
        """An answer that was tapped in time has a day to arrive."""
        return is_in_time(now, self.ends + DAY)


def score(race: Race, started: int, done: int | None, rounds: Iterable[Round]) -> Score:
    """Its time is the player's own clock at their last right answer."""
    wins = [round.answers[0].at for round in rounds if scores(round, race.deadline(done))]
    return Score(len(wins), max(1, max(wins) - started) if wins else None)
