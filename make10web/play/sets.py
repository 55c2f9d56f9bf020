"""A set: the puzzles that one board plays, one after another. Practice is a set of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from make10web.numbergame.rules import Puzzle, Terms
from make10web.play.challenges import Challenge
from make10web.play.clock import duration
from make10web.play.deadlines import scores
from make10web.play.occasions import Occasion
from make10web.play.results import Result, result_of
from make10web.play.rounds import Round, by_puzzle, merge
from make10web.play.sequence import next_index
from make10web.play.work import Work

_SQUARES = {"clean": "🟩", "helped": "🟨", "shown": "⬛", "unplayed": "⬜"}


@dataclass(frozen=True)
class PuzzleSet:
    occasion: Occasion
    puzzles: tuple[Puzzle, ...]
    addresses: tuple[str, ...]  # Where each is played, and its moves are posted.
    name: str = ""
    summary_address: str = ""  # Its own page, where it ends.
    next_deal: str = ""  # Where it leads if it has no such page.
    dealt: bool = False  # The site chose its numbers.
    says_possible: bool = True  # If it doesn't, “It can’t be done” is an answer, with one try.
    is_written: bool = False  # The board is off.
    numbering: tuple[int, ...] = ()  # Each puzzle's number on paper, if it is also there.
    starts: int | None = None  # The first puzzle's clock runs from this, however late it is shown.
    deadline: int | None = None  # Nothing counts after this, and its board counts down to it.
    work: Work | None = (
        None  # What it is to a room. Homework's due date is there, and stops nothing.
    )
    played_as: str = ""  # The nickname that it is scored under.
    is_rematch: bool = False  # Its win is for sending back to a friend.
    challenge: Challenge | None = None  # A time to beat,
    challenge_index: int = 0  # on this one of its puzzles.
    score_to_beat: int | None = None

    @property
    def terms(self) -> Terms:
        return self.puzzles[0].terms

    @property
    def has_hints(self) -> bool:
        """A hint would say that its puzzle is possible."""
        return self.occasion.has_hints and self.says_possible

    def result(self, puzzle: Puzzle, rounds: Sequence[Round]) -> Result:
        """One puzzle's, given the player's rounds. Copies of a round are merged."""
        played = [round for round in rounds if round.puzzle == puzzle]
        copies = (round for round in played if round.occasion == self.occasion)
        own = reduce(merge, copies, Round(puzzle, self.occasion))
        would_tell = not self.says_possible and own.mark == "unplayed"
        return result_of(own, (r for r in played if r.occasion != own.occasion and not would_tell))

    def summary_of(self, rounds: Sequence[Round]) -> "Summary":
        played = by_puzzle(rounds)
        return Summary(self, [self.result(puzzle, played[puzzle]) for puzzle in self.puzzles])


class Standing(NamedTuple):
    """How a set or a race went, to compare another with."""

    name: str
    solved: int
    out_of: int
    time: int | None


@dataclass(frozen=True)
class Summary:
    """How a player has gone in a set."""

    set: PuzzleSet
    results: list[Result]

    @property
    def rounds(self) -> list[Round]:
        return [result.round for result in self.results]

    def next_address(self, after: int = -1) -> str | None:
        index = next_index(self.rounds, after)
        return None if index is None else self.set.addresses[index]

    def onward(self, index: int) -> str:
        """Where Next or Skip leads."""
        return self.next_address(index) or self.set.summary_address or self.set.next_deal

    @property
    def skips_left(self) -> int | None:
        """None where there is no limit."""
        limit = self.set.occasion.skips
        return max(0, limit - sum(bool(r.skipped) for r in self.rounds)) if limit else None

    @property
    def has_begun(self) -> bool:
        return any(round.touched for round in self.rounds)

    @property
    def solved(self) -> int:
        return sum(scores(round, self.set.deadline) for round in self.rounds)

    @property
    def total_time(self) -> int | None:
        times = [result.counted_time or 0 for result in self.results]
        return sum(times) if all(times) else None

    @property
    def standing(self) -> Standing:
        return Standing(self.set.name, self.solved, len(self.results), self.total_time)

    @property
    def squares(self) -> str:
        """`🟩🟩🟨⬛⬜ 3/5`, with a time only if every one counts. It gives no number away."""
        marks = "".join(_SQUARES[round.mark] for round in self.rounds)
        time = f" in {duration(self.total_time)}" if self.total_time else ""
        return f"{marks} {self.solved}/{len(self.rounds)}{time}"
