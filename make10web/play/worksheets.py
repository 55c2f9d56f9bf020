"""Answering a sheet of puzzles."""

from collections.abc import Iterable

from make10web.metering import Meter, Spend, freely
from make10web.numbergame.answer import plain_solution
from make10web.numbergame.expression import Expression
from make10web.numbergame.rules import Puzzle
from make10web.numbergame.solver import Solver

_MAX_STEPS = 1_500_000


def answers(puzzles: Iterable[Puzzle], spend: Spend = freely) -> list[Expression | None]:
    """A solution to each, or None if it has none. Many added rules can cut the list short."""
    meter, found = Meter(spend), []
    for puzzle in puzzles:
        if meter.spent > _MAX_STEPS:
            break
        found.append(plain_solution(puzzle, Solver(puzzle.terms, meter.spend)))
    return found
