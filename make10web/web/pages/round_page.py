"""A round at its address, kept in the progress cookie."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from make10web.numbergame.answer import Answer
from make10web.numbergame.expression import Expression
from make10web.numbergame.hints import hints
from make10web.numbergame.methods import normal_form
from make10web.numbergame.rules import Puzzle
from make10web.play import clock, rounds
from make10web.web import progress_cookie as progress
from make10web.web.addresses import link, puzzle_link


@dataclass(frozen=True)
class Win:
    solution: Expression
    way: int | None  # Its place among the methods, unless their list was cut short before it.
    is_new: bool
    is_best_time: bool


class RoundPage:
    """One solvable puzzle at one address. A daily has a `day`, and a challenge a time to `beat`."""

    def __init__(self, puzzle: Puzzle, answer: Answer, day: date | None, beat: int | None) -> None:
        self.puzzle, self.answer, self.day, self.beat = puzzle, answer, day, beat
        self.address = self.address_to_beat(beat)
        self._progress = progress.load()
        self.record = self._progress.records[puzzle.terms.game]
        found = self._progress.round_at(self.address)
        self.has_started = found is not None
        self.round = found or self._progress.start(self.address, clock.now())

    def address_to_beat(self, tenths: int | None) -> str:
        beat = clock.write_beat(tenths)
        if self.day:
            return link(self.puzzle.terms, f"/daily/{self.day}", beat=beat)
        return puzzle_link("play", self.puzzle, beat=beat)

    @property
    def elapsed(self) -> int:
        return max(0, clock.now() - self.round.started)

    @property
    def hints(self) -> list[str]:
        taken = self.round.hints
        return hints(self.answer.methods[0].simplest, self.puzzle.terms)[:taken] if taken else []

    def start(self, elapsed: int = 0) -> None:
        """Start the clock, unless it is running. `elapsed` restores one that the cookie lost."""
        if not self.has_started:
            self.has_started = True
            self.round.started -= elapsed
            self._progress.save(self.round)

    def _after(self, kind: Literal["right", "hint"], at: int, hints: int) -> rounds.Round:
        start = rounds.Start(self.round.started)
        move = rounds.Move(kind, "", start, at, max(hints, self.round.hints))
        return rounds.play(rounds.begin(self.puzzle, self.address, start), move)

    def take_hint(self, seen: int) -> None:
        """Counting from the hints on the page means that a request sent twice gives only one."""
        if self.round.time is None:
            self.round.hints = self._after("hint", clock.now(), seen + 1).hints_used
            self._progress.save(self.round)

    def win(self, solution: Expression, tapped_at: int | None) -> Win:
        """Record a right answer. `tapped_at` is the page's clock, which leaves out the network."""
        round, is_best_time = self.round, False
        if round.time is None:
            taken = self.elapsed if tapped_at is None else min(tapped_at, self.elapsed)
            round.time = self._after("right", round.started + taken, round.hints).time
            is_best_time = self.record.add_win(self.puzzle, self.answer.level or "", round)
            # A daily opened before midnight still counts when it is finished after.
            if self.day and self.day in (clock.day_of(round.started), clock.today()):
                self.record.add_day(self.day)
        form = normal_form(solution)
        way = next((i for i, method in enumerate(self.answer.methods) if method.form == form), None)
        is_new = way not in round.ways
        if way is not None and is_new:
            round.ways.append(way)
        self._progress.save(round)
        return Win(solution, way, is_new, is_best_time)
