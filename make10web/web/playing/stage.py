"""A stage is where rounds are played: one puzzle in practice, or a set of them."""

from dataclasses import dataclass

from make10web.numbergame.rules import Puzzle, Terms
from make10web.play.challenges import Challenge


@dataclass(frozen=True)
class Stage:
    occasion: str
    puzzles: tuple[Puzzle, ...]
    addresses: tuple[str, ...]  # Where each is played, and its moves are posted.
    name: str = ""
    dealt: bool = False  # The site chose its numbers, so they can set best times.
    challenge: Challenge | None = None
    summary: str = ""  # A set’s own page.
    trick: str | None = None  # In practice, what the next deal should need too.
    is_blind: bool = False  # It doesn't say whether a puzzle is possible, and that is an answer.
    is_written: bool = False  # The board is off.
    race_ends: int | None = None  # In a race, nothing leads to an answer.

    @property
    def terms(self) -> Terms:
        return self.puzzles[0].terms
