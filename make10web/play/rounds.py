"""A round: one player's go at one puzzle on one occasion. A round and a move give the next round.

Moves may come twice, late or out of order, and the round is the same. So a round keeps when each
thing happened, and never counts. Moments and times are in tenths of a second.
static/play/rounds.js plays the same moves, and a test holds the two together.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Literal, NamedTuple

from make10web.numbergame.hints import HINT_COUNT
from make10web.numbergame.rules import Puzzle
from make10web.play import timers
from make10web.play.occasions import Occasion
from make10web.play.timers import UNTIMED, Reading, Timer

IMPOSSIBLE = "It can’t be done"  # The right answer, where a puzzle has no other.
# The most that a player and a round keep. Past these, moves are judged and not kept.
MAX_ROUNDS = 20_000
MAX_ANSWERS = 150
MAX_WRITTEN = 3000  # Characters in all of a round's answers.
MAX_WRONG_TRIES = 200

Kind = Literal["right", "wrong", "hint", "go", "skip", "done"]
Mark = Literal["clean", "helped", "shown", "unplayed"]


_NEVER_SHOWN = Timer(0, 0)


@dataclass(frozen=True)
class Move:
    kind: Kind
    id: str
    timer: Timer
    at: int
    hints: int = 0  # How many the page shows, once the move is made.
    text: str = ""
    is_timed: bool = True


class Right(NamedTuple):
    """A right answer, as the player wrote it."""

    at: int
    started: int  # When the clock that timed it had, or UNTIMED.
    hints: int  # How many had been taken.
    text: str


@dataclass(frozen=True)
class Round:
    puzzle: Puzzle
    occasion: Occasion
    timer: Timer = _NEVER_SHOWN
    touched: int = 0  # When its last move was made, if it has had one.
    hints: tuple[int, ...] = ()  # When each was taken.
    wrong_tries: frozenset[str] = frozenset()  # The ids of their moves.
    answers: tuple[Right, ...] = ()  # The earliest first.
    skipped: int | None = None  # When it first was.
    offered: int | None = None  # When its rush or race ended, and offered the answer. Never stored.
    version: int = field(default=0, compare=False)  # Of the stored copy that it was read from.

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
    def is_solved(self) -> bool:
        """Won without being shown."""
        return self.mark in ("clean", "helped")

    @property
    def is_over(self) -> bool:
        return self.mark != "unplayed" or bool(self.skipped and self.occasion.skips)

    @property
    def answer_shown(self) -> int | None:
        """When the player was given its answer, or became due to be."""
        if self.occasion.skips:
            return self.skipped
        is_shown = self.occasion.has_give_up and len(self.hints) == HINT_COUNT
        return self.hints[-1] if is_shown else None

    @property
    def reading(self) -> Reading:
        if not (win := self.win):
            return Reading()
        if not self.occasion.is_timed:
            return Reading(is_sound=True)
        return timers.reading(self.timer.shown, win.started, win.at, self.occasion.restarts_clock)

    @property
    def time(self) -> int | None:
        return self.reading.time


def by_puzzle(rounds: Iterable[Round]) -> defaultdict[Puzzle, list[Round]]:
    found = defaultdict(list)
    for round in rounds:
        found[round.puzzle].append(round)
    return found


def in_order(puzzles: Iterable[Puzzle], occasion: Occasion, played: Iterable[Round]) -> list[Round]:
    """A round for each puzzle, given those that have had a move on that occasion."""
    by_puzzle = {round.puzzle: round for round in played}
    return [by_puzzle.get(puzzle) or Round(puzzle, occasion) for puzzle in puzzles]


def play(round: Round, move: Move) -> Round:
    hints = (move.at,) * min(move.hints, HINT_COUNT)
    # A hint that was slow to arrive still helped every answer that was made after it.
    answers = [
        right._replace(hints=max(right.hints, len(hints))) if right.at > move.at else right
        for right in round.answers
    ]
    if move.kind == "right" and sum(len(right.text) for right in answers) < MAX_WRITTEN:
        taken = max(len(hints), sum(at < move.at for at in round.hints))
        started = move.timer.started if move.is_timed else UNTIMED
        answers.append(Right(move.at, started, taken, move.text))
    wrong_tries = frozenset([move.id] if move.kind == "wrong" else [])
    skipped = move.at if move.kind == "skip" else None
    moved = Round(
        round.puzzle, round.occasion, move.timer, move.at, hints, wrong_tries, (), skipped
    )
    return merge(replace(round, answers=tuple(answers)), moved)


def merge(one: Round, other: Round) -> Round:
    """The earliest showing, the most hints, and every answer with the mark that it had."""
    hints = zip_longest(one.hints, other.hints, fillvalue=max(one.touched, other.touched))
    return replace(
        one,
        timer=timers.merged(round.timer for round in (one, other) if round.touched) or one.timer,
        touched=max(one.touched, other.touched),
        hints=tuple(map(min, hints)),
        wrong_tries=frozenset(sorted(one.wrong_tries | other.wrong_tries)[:MAX_WRONG_TRIES]),
        answers=_first_of_each(one.answers + other.answers),
        skipped=min(filter(None, (one.skipped, other.skipped)), default=None),
    )


def _first_of_each(answers: Iterable[Right]) -> tuple[Right, ...]:
    firsts: dict[str, Right] = {}
    for right in sorted(answers):
        firsts.setdefault(right.text, right)
    return tuple(firsts.values())[:MAX_ANSWERS]
