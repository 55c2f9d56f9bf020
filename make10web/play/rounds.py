"""A round: one player's go at one puzzle on one occasion. A round and a move give the next round.

Moves may come twice, late or out of order, and the round is the same. So a round keeps when each
thing happened, and never counts. Moments and times are in tenths of a second.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal, NamedTuple

from make10web.numbergame.hints import HINT_COUNT
from make10web.numbergame.rules import Puzzle
from make10web.play.clock import HOUR, LONGEST

PRACTICE = "practice"
IMPOSSIBLE = "It can’t be done"  # The right answer, where a puzzle has no other.
# The most that a round keeps. Past these, moves are judged and not kept.
MAX_ANSWERS = 150
MAX_WRONG_TRIES = 200
_CLOCKS_AGREE = 50  # Two pages' ideas of one start can differ by this much.

Kind = Literal["right", "wrong", "hint"]
Mark = Literal["clean", "helped", "shown", "unplayed"]


class Start(NamedTuple):
    """When a page's clock started, and whether the site chose its number."""

    at: int
    dealt: bool = False


@dataclass(frozen=True)
class Move:
    kind: Kind
    id: str
    start: Start
    at: int
    hints: int = 0  # How many the page shows, once the move is made.
    text: str = ""


class Right(NamedTuple):
    """A right answer, as the player wrote it."""

    at: int
    clock: int  # When the clock that timed it had started.
    hints: int  # How many had been taken.
    text: str


@dataclass(frozen=True)
class Round:
    puzzle: Puzzle
    occasion: str
    start: Start
    clock: int  # When its clock last started.
    touched: int
    hints: tuple[int, ...] = ()  # When each was taken.
    wrong_tries: frozenset[str] = frozenset()  # The ids of their moves.
    answers: tuple[Right, ...] = ()  # The earliest first.

    @property
    def win(self) -> Right | None:
        return self.answers[0] if self.answers else None

    @property
    def hints_used(self) -> int:
        return self.win.hints if self.win else len(self.hints)

    @property
    def mark(self) -> Mark:
        if self.hints_used == HINT_COUNT:
            return "shown"
        return "unplayed" if not self.win else "helped" if self.win.hints else "clean"

    @property
    def time(self) -> int | None:
        """How long the win took. In practice, a page that was left for an hour can't say."""
        if not self.win or (self.occasion == PRACTICE and self.win.at - self.win.clock > HOUR):
            return None
        return max(1, min(self.win.at - self.win.clock, LONGEST))

    @property
    def fair_time(self) -> int | None:
        """The time, if it could be a best time: of a dealt number, in one go and with no hints."""
        if not (self.win and self.start.dealt and self.mark == "clean"):
            return None
        restarted = self.win.clock - self.start.at > _CLOCKS_AGREE
        return None if restarted or self.win.at - self.win.clock > HOUR else self.time

    @property
    def has_moves(self) -> bool:
        return bool(self.hints or self.wrong_tries or self.answers)

    def is_left(self, now: int) -> bool:
        """Whether its clock should start afresh."""
        return self.occasion == PRACTICE and not self.win and now - self.touched > HOUR


def begin(puzzle: Puzzle, occasion: str, start: Start) -> Round:
    return Round(puzzle, occasion, start, clock=start.at, touched=start.at)


def play(round: Round, move: Move) -> Round:
    moved = replace(
        begin(round.puzzle, round.occasion, move.start),
        touched=move.at,
        hints=(move.at,) * min(move.hints, HINT_COUNT),
        wrong_tries=frozenset([move.id] if move.kind == "wrong" else []),
    )
    # A hint that was slow to arrive still helped every answer that was made after it.
    answers = [
        right._replace(hints=max(right.hints, len(moved.hints))) if right.at > move.at else right
        for right in round.answers
    ]
    if move.kind == "right":
        taken = max(len(moved.hints), sum(at <= move.at for at in round.hints))
        answers.append(Right(move.at, move.start.at, taken, move.text))
    return merge(replace(round, answers=tuple(answers)), moved)


def merge(one: Round, other: Round) -> Round:
    """The earliest start, the most hints, and every answer with the mark that it had."""
    hints = zip_longest(one.hints, other.hints, fillvalue=max(one.touched, other.touched))
    return replace(
        one,
        start=min(one.start, other.start),
        clock=max(one.clock, other.clock),
        touched=max(one.touched, other.touched),
        hints=tuple(map(min, hints)),
        wrong_tries=frozenset(sorted(one.wrong_tries | other.wrong_tries)[:MAX_WRONG_TRIES]),
        answers=_first_of_each(one.answers + other.answers),
    )


def _first_of_each(answers: Iterable[Right]) -> tuple[Right, ...]:
    firsts: dict[str, Right] = {}
    for right in sorted(answers):
        firsts.setdefault(right.text, right)
    return tuple(firsts.values())[:MAX_ANSWERS]
