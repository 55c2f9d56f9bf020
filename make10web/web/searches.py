"""The searches that pages ask for, remembered."""

from threading import Lock

from cachetools import LRUCache, cached

from make10web.calculator import solver as calculator
from make10web.calculator.puzzle import Puzzle as CalculatorPuzzle
from make10web.numbergame.answer import Answer, solve
from make10web.numbergame.dealing import deal as deal
from make10web.numbergame.rules import Puzzle


@cached(LRUCache(60_000, getsizeof=lambda answer: answer.solution_count + 5), lock=Lock())
def answer_for(puzzle: Puzzle) -> Answer:
    return solve(puzzle)


@cached(LRUCache(1000), lock=Lock())
def outcome_for(puzzle: CalculatorPuzzle, played: tuple[int, ...]) -> calculator.Outcome:
    return calculator.solve(puzzle, played=played)
