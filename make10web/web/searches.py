"""The searches that pages ask for. They are remembered, and the heavy ones take turns."""

from collections.abc import Callable, Hashable
from threading import Lock

from cachetools import LRUCache, cached

from make10web.calculator import solver as calculator
from make10web.calculator.puzzle import Puzzle as CalculatorPuzzle
from make10web.effort import Spend, freely
from make10web.numbergame import dealing, worksheet
from make10web.numbergame.answer import Answer, solve
from make10web.numbergame.expression import Expression
from make10web.numbergame.rules import Numbers, Puzzle, Terms
from make10web.web import turns


@cached(LRUCache(30_000, getsizeof=lambda answer: answer.solution_count + 5), lock=Lock())
def answer_for(puzzle: Puzzle) -> Answer:
    return _run(puzzle, puzzle.terms, lambda spend: solve(puzzle, spend))


@cached(LRUCache(3000, getsizeof=len), lock=Lock())
def sheet_answers(puzzles: tuple[Puzzle, ...]) -> list[Expression | None]:
    return _run(puzzles, puzzles[0].terms, lambda spend: worksheet.answers(puzzles, spend))


def deal(
    terms: Terms, level: str | None, count: int, seen: Callable[[Numbers], bool] = lambda _: False
) -> list[Puzzle]:
    return _run(object(), terms, lambda spend: dealing.deal(terms, level, count, seen, spend))


@cached(LRUCache(1000), lock=Lock())
def outcome_for(puzzle: CalculatorPuzzle, played: tuple[int, ...]) -> calculator.Outcome:
    return turns.run((puzzle, played), lambda spend: calculator.solve(puzzle, spend, played))


def _run(key: Hashable, terms: Terms, work: Callable[[Spend], turns.Result]) -> turns.Result:
    """Only added rules can make a search heavy, so any other is never refused."""
    return turns.run(key, work if terms.added else lambda _: work(freely))
