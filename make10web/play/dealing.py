"""Dealing random puzzles that can be solved."""

import random
from collections.abc import Container
from dataclasses import dataclass

from make10web.metering import Meter, Spend, freely
from make10web.numbergame import tally
from make10web.numbergame.answer import find_methods
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.notation import Numbers
from make10web.numbergame.rules import Puzzle, Terms
from make10web.numbergame.solver import Solver
from make10web.user_input import BadInput

# After the first budget of steps the closest level will do, and after the second the search stops.
_STEPS_TO_MATCH_LEVEL = 400_000
_STEPS_TO_FIND_ANY = 2_000_000
_SPARE = 30  # With this many to spare, deals are varied enough without looking for more.
_IMPOSSIBLE, _UNRATED = "impossible", "unrated"


@dataclass(frozen=True)
class Order:
    """What a dealer is asked for."""

    level: str | None = None
    count: int = 1


def from_tally(terms: Terms, order: Order, solved: Container[str] = ()) -> list[Puzzle]:
    """Different puzzles under the usual terms. Solved ones come up only when no others are left."""
    pool, slug = tally.at_level(terms.game, order.level), terms.game.notation.slug
    dealt = random.sample(pool, min(order.count, len(pool)))
    if any(slug(numbers) in solved for numbers in dealt):
        pool = [numbers for numbers in pool if slug(numbers) not in solved] or pool
        dealt = random.sample(pool, min(order.count, len(pool)))
    return list(map(terms.puzzle, dealt))


class Dealer:
    """Deals under terms that have no tally. It tries numbers at random, and remembers each."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self._known: dict[Numbers, str] = {}

    def has_plenty(self, order: Order) -> bool:
        known = self._known.copy().values()
        if len(known) == len(self.terms.game.deck) and _UNRATED not in known:
            return True
        matches = sum(found != _IMPOSSIBLE and not _miss(found, order) for found in known)
        return matches >= order.count + _SPARE

    def look_for(self, order: Order, spend: Spend = freely) -> set[Numbers]:
        """Try more numbers, until enough new ones fit or the budget is spent. Gives those."""
        meter, deck, fits = Meter(spend), self.terms.game.deck, set[Numbers]()
        solver = Solver(self.terms.rules, meter.spend)
        possible = sum(found != _IMPOSSIBLE for found in self._known.copy().values())
        for numbers in random.sample(deck, len(deck)):
            fussy = meter.spent < _STEPS_TO_MATCH_LEVEL * min(order.count, 4)
            if len(fits) >= order.count or meter.spent > _STEPS_TO_FIND_ANY:
                break
            if not fussy and possible >= order.count:
                break
            must_rate, before = fussy and order.level is not None, self._known.get(numbers)
            if before is None or (before == _UNRATED and must_rate):
                found = self._known[numbers] = self._try(numbers, solver, must_rate)
                possible += before is None and found != _IMPOSSIBLE
                if found != _IMPOSSIBLE and not _miss(found, order):
                    fits.add(numbers)
        return fits

    def deal(self, order: Order, new: Container[Numbers] = ()) -> list[Puzzle]:
        """The known puzzles that are closest to the order, and of those, `new` ones first."""
        known = self._known.copy()
        pool = [numbers for numbers, found in known.items() if found != _IMPOSSIBLE]
        if not pool:
            raise BadInput(
                f"We couldn’t find a {self.terms.game.notation.noun} that makes "
                f"{self.terms.goal}. Try another target, or allow more rules."
            )
        random.shuffle(pool)
        pool.sort(key=lambda numbers: (_miss(known[numbers], order), numbers not in new))
        return list(map(self.terms.puzzle, pool[: order.count]))

    def _try(self, numbers: Numbers, solver: Solver, must_rate: bool) -> str:
        if not solver.can_make(numbers, self.terms.target):
            return _IMPOSSIBLE
        return (must_rate and find_methods(self.terms.puzzle(numbers), solver).level) or _UNRATED


def _miss(found: str, order: Order) -> int:
    """How far a solvable puzzle is from what was ordered."""
    if order.level is None:
        return 0
    return abs(LEVELS.index(found) - LEVELS.index(order.level)) if found in LEVELS else len(LEVELS)
