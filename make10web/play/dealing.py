"""Dealing random puzzles that can be solved."""

import math
import random
from collections.abc import Container
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

from make10web.metering import Meter, Spend, freely
from make10web.numbergame import tally, tricks
from make10web.numbergame.answer import Answer, find_methods
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.expression import has_fractional_exponent
from make10web.numbergame.notation import USUAL_LENGTH, Numbers
from make10web.numbergame.rules import Game, Puzzle, Terms
from make10web.numbergame.solver import MAX_SOLUTIONS, Solver
from make10web.user_input import BadInput, quoted

# After the first budget of steps the closest level will do, and after the second the search stops.
_STEPS_TO_MATCH_LEVEL = 300_000
_STEPS_TO_FIND_ANY = 2_000_000
_STEPS_TO_TRY = 20  # Even where bans leave no sum to do.
_LARGEST_DECK = 10_000
_SPARE = 30  # With this many to spare, deals are varied enough without looking for more.


@dataclass(frozen=True)
class Order:
    """What a dealer is asked for."""

    level: str | None = None
    count: int = 1
    trick: str | None = None


class Traits(NamedTuple):
    level: str | None = None  # None until a deal has needed to know.
    tricks: tuple[str, ...] = ()

    def miss(self, order: Order) -> float:
        """How far it is from what was ordered. Another level may do, but not another trick."""
        if order.trick and order.trick not in self.tricks:
            return math.inf
        if order.level and self.level:
            return abs(LEVELS.index(self.level) - LEVELS.index(order.level))
        return len(LEVELS) if order.level else 0


def is_fair(puzzle: Puzzle, solver: Solver) -> bool:
    """It can be solved, and without the fractional exponent that some count as a root."""
    solutions = solver.plainest_solutions(puzzle.numbers, puzzle.terms.target)
    return not all(map(has_fractional_exponent, islice(solutions, MAX_SOLUTIONS)))


@cache
def never_dealt(game: Game) -> set[Numbers]:
    suspects = [n for n, row in tally.shipped(game).items() if "fraction" in row.tricks]
    solver = Solver(game.usual)
    return {numbers for numbers in suspects if not is_fair(game.usual.puzzle(numbers), solver)}


@cache
def _pools(game: Game, level: str | None, trick: str | None) -> list[list[Numbers]]:
    """What the tally has for an order, the closest level first."""
    pools: dict[float, list[Numbers]] = {}
    for numbers, row in tally.shipped(game).items():
        if row.level and numbers not in never_dealt(game):
            miss = Traits(row.level, tuple(row.tricks.split())).miss(Order(level, trick=trick))
            pools.setdefault(miss, []).append(numbers)
    return [pools[miss] for miss in sorted(pools) if miss < math.inf]


def from_tally(terms: Terms, order: Order, solved: Container[str] = ()) -> list[Puzzle]:
    """Different puzzles under the usual terms. Solved ones come up only when no others are left."""
    dealt: list[Numbers] = []
    slug = terms.game.notation.slug
    for pool in _pools(terms.game, order.level, order.trick):
        wanted = min(order.count - len(dealt), len(pool))
        drawn = random.sample(pool, wanted)
        if any(slug(numbers) in solved for numbers in drawn):
            drawn = sorted(random.sample(pool, len(pool)), key=lambda n: slug(n) in solved)[:wanted]
        dealt += drawn
    return _as_puzzles(dealt, terms, order)


class Dealer:
    """Deals under terms that have no tally. It tries numbers at random, and remembers each."""

    def __init__(self, terms: Terms) -> None:
        self.terms, self._deck = terms, _deck_for(terms)
        self._known: dict[Numbers, Traits] = {}
        self._unfair: set[Numbers] = set()

    def has_plenty(self, order: Order) -> bool:
        known = self._known.copy().values()
        rated = sum(traits.level is not None for traits in known)
        if rated + len(self._unfair) == len(self._deck):
            return True
        return sum(not traits.miss(order) for traits in known) >= order.count + _SPARE

    def look_for(self, order: Order, spend: Spend = freely) -> set[Numbers]:
        """Try more numbers, until enough new ones fit or the budget is spent. Gives those."""
        meter, deck, fits = Meter(spend), self._deck, set[Numbers]()
        solver = Solver(self.terms, meter.spend)
        for numbers in random.sample(deck, len(deck)):
            fussy = order.trick or meter.spent < _STEPS_TO_MATCH_LEVEL * min(order.count, 4)
            found = len(fits if fussy else self._known)
            if found >= order.count or meter.spent > _STEPS_TO_FIND_ANY:
                break
            meter.spend(
                _STEPS_TO_TRY * (numbers not in self._known and numbers not in self._unfair)
            )
            traits = self._learn(numbers, solver, bool(fussy and (order.level or order.trick)))
            if traits and not traits.miss(order):
                fits.add(numbers)
        return fits

    def deal(self, order: Order, new: Container[Numbers] = ()) -> list[Puzzle]:
        """The known puzzles that are closest to the order, and of those, `new` ones first."""
        misses = {numbers: traits.miss(order) for numbers, traits in self._known.copy().items()}
        pool = [numbers for numbers, miss in misses.items() if miss < math.inf]
        random.shuffle(pool)
        pool.sort(key=lambda numbers: (misses[numbers], numbers not in new))
        return _as_puzzles(pool[: order.count], self.terms, order)

    def level_of(self, puzzle: Puzzle) -> str | None:
        return self._known.get(puzzle.numbers, Traits()).level

    def _learn(self, numbers: Numbers, solver: Solver, must_rate: bool) -> Traits | None:
        """Gives a number's traits, if that is news."""
        puzzle, known = self.terms.puzzle(numbers), self._known.get(numbers)
        if numbers in self._unfair or (known and (known.level or not must_rate)):
            return None
        if not (known or is_fair(puzzle, solver)):
            self._unfair.add(numbers)
            return None
        answer = find_methods(puzzle, solver) if must_rate else Answer([])
        self._known[numbers] = Traits(answer.level, tricks.needed(answer.solutions, self.terms))
        return self._known[numbers]


def _deck_for(terms: Terms) -> list[Numbers]:
    """Every puzzle or, of the longer ones, some at random."""
    if terms.length <= USUAL_LENGTH:
        return list(terms.game.notation.deck(terms.length))
    drawn = random.sample(range(10**terms.length), _LARGEST_DECK)
    return [tuple(map(int, f"{number:0{terms.length}}")) for number in drawn]


def _as_puzzles(dealt: list[Numbers], terms: Terms, order: Order) -> list[Puzzle]:
    if not dealt:
        needing = f" and needs {quoted(tricks.TRICKS[order.trick].label)}" if order.trick else ""
        raise BadInput(
            f"We couldn’t find a {terms.game.notation.noun} that makes {terms.goal}{needing}. "
            "Try another target, or allow more rules."
        )
    return list(map(terms.puzzle, dealt))
