"""The searches that pages ask for. Each is metered, and remembered."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from flask import current_app

from make10web.calculator import solver as calculator
from make10web.calculator.puzzle import CalculatorPuzzle
from make10web.metering import Spend
from make10web.numbergame import tally
from make10web.numbergame.answer import Answer, solve
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.expression import Expression
from make10web.numbergame.rules import Puzzle, Terms
from make10web.play import dealing, worksheets
from make10web.web.serving.search_limit import Result, SearchLimit

_SOLUTIONS_REMEMBERED = 40_000


def _size(result: object) -> int:
    """About how many solutions' worth of memory a result takes."""
    if isinstance(result, Answer):
        return 5 + result.solution_count
    return 5 + (2 * len(result) if isinstance(result, list) else 0)


class Searches:
    """One app's limit on searches, and what they have found."""

    def __init__(self, limit: SearchLimit) -> None:
        self.limit, self._lock = limit, Lock()
        self._results: LRUCache[Hashable, Any] = LRUCache(_SOLUTIONS_REMEMBERED, _size)
        self.dealer_for = cached(LRUCache(16), lock=Lock())(lambda terms: dealing.Dealer(terms))

    def once(self, key: Hashable, work: Callable[[Spend], Result]) -> Result:
        def remember(spend: Spend) -> Result:
            found = work(spend)
            with self._lock:
                self._results[key] = found
            return found

        with self._lock:
            known: Result | None = self._results.get(key)
        return self.limit.run(key, remember) if known is None else known


def _searches() -> Searches:
    searches: Searches = current_app.extensions["searches"]
    return searches


def answer_for(puzzle: Puzzle) -> Answer:
    return _searches().once(puzzle, lambda spend: solve(puzzle, spend))


def sheet_answers(puzzles: tuple[Puzzle, ...]) -> list[Expression | None]:
    return _searches().once(puzzles, lambda spend: worksheets.answers(puzzles, spend))


def outcome_for(puzzle: CalculatorPuzzle, played: tuple[int, ...] = ()) -> calculator.Outcome:
    return _searches().once((puzzle, played), lambda spend: calculator.solve(puzzle, spend, played))


def deal(
    terms: Terms, order: dealing.Order, has_met: dealing.HasMet = dealing.has_met_none
) -> list[Puzzle]:
    if terms.is_usual:
        return dealing.from_tally(terms, order, has_met)
    dealer: dealing.Dealer = _searches().dealer_for(terms)
    limit = _searches().limit
    if order.trick:
        tricks_dealt(terms)  # So that a trick that was offered has at least that survey's number.
    if dealer.shortfall(order, has_met):
        # A crowd shares one search, unless it would only find again what this player has met.
        is_personal = not dealer.shortfall(order)
        key = (terms, order, has_met if is_personal else None)
        limit.run(key, lambda spend: dealer.look_for(order, spend, has_met), light=False)
    return dealer.deal(order, has_met)


def tricks_dealt(terms: Terms) -> list[str]:
    """Those that a number can be dealt for."""
    if terms.is_usual:
        return dealing.tricks_in_tally(terms.game)
    dealer: dealing.Dealer = _searches().dealer_for(terms)
    if dealer.tricks is None:
        _searches().limit.run((terms, "survey"), dealer.survey, light=False)
    return dealer.tricks or []


def deal_rising(terms: Terms, order: dealing.Order) -> tuple[Puzzle, ...]:
    """For a room's work, which runs from easy to hard."""
    dealt: dict[Puzzle, None] = {}
    for share in order.rising():
        dealt |= dict.fromkeys(deal(terms, share, frozenset(dealt).__contains__))
    if len(dealt) < order.count:  # Some levels ran out, and gave the same ones.
        dealt |= dict.fromkeys(deal(terms, replace(order, level=None)))
    chosen = list(dealt)[: order.count]
    return tuple(sorted(chosen, key=lambda puzzle: traits_dealt(puzzle).difficulty))


def traits_dealt(puzzle: Puzzle) -> dealing.Traits:
    """Those of a puzzle that has just been dealt, as far as the deal had to find them out."""
    if puzzle.terms.is_usual:
        row = tally.shipped(puzzle.terms.game)[puzzle.numbers]
        return dealing.Traits(row.level, tuple(row.tricks.split()), float(row.difficulty))
    dealer: dealing.Dealer = _searches().dealer_for(puzzle.terms)
    return dealer.traits_of(puzzle)


def example(terms: Terms, besides: Iterable[Puzzle] = ()) -> tuple[Puzzle, Expression] | None:
    """An easy one with its answer: for this target if one comes to hand, or else the usual."""
    plain = replace(terms, rules=terms.rules & terms.game.rules)
    taken = {tuple(sorted(puzzle.numbers)) for puzzle in besides}
    easy = [(each * 2)[: terms.length] for each in tally.at_level(terms.game, LEVELS[0])[::-41]]
    spare = [numbers for numbers in easy if tuple(sorted(numbers)) not in taken][:8]
    for each in (plain, replace(plain, target=terms.game.target)):
        puzzles = tuple(map(each.puzzle, spare))
        for puzzle, solution in zip(puzzles, sheet_answers(puzzles), strict=False):
            if solution:
                return puzzle, solution
    return None
