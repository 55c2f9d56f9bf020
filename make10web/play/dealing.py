"""Dealing random puzzles that can be solved."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from threading import Lock
from typing import NamedTuple

from make10web.metering import OverBudget, Spend, capped, freely
from make10web.numbergame import tally, tricks
from make10web.numbergame.answer import find_methods
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.expression import has_fractional_exponent
from make10web.numbergame.notation import Numbers
from make10web.numbergame.rules import Game, Puzzle, Terms
from make10web.numbergame.solver import MAX_SOLUTIONS, Solver
from make10web.user_input import BadInput, quoted

# After the first budget of steps the closest level will do, and after the second the search stops.
_STEPS_TO_MATCH_LEVEL = 300_000
_STEPS_TO_FIND_ANY = 1_400_000
_STEPS_TO_SURVEY = 380_000
_STEPS_TO_TRY = 20  # Even where bans leave no sum to do.
_STEPS_FOR_A_SOLVER = 300_000  # Its tables grow with its steps, so then another takes over.
_MOST_TRIED = 10_000
_PLAINEST = 12  # This many solutions rule out most tricks.

HasMet = Callable[[Puzzle], bool]


def has_met_none(puzzle: Puzzle) -> bool:
    return False


@dataclass(frozen=True)
class Order:
    """What a dealer is asked for."""

    level: str | None = None
    count: int = 1
    trick: str | None = None
    besides: Numbers = ()  # Those on screen.

    def rising(self) -> list["Order"]:
        """With no level chosen, it is shared among them all, from the easiest."""
        steps = (LEVELS[n * len(LEVELS) // self.count] for n in range(self.count))
        shares = {self.level: self.count} if self.level else Counter(steps)
        return [replace(self, level=level, count=count) for level, count in shares.items()]


class Traits(NamedTuple):
    level: str | None  # None until a deal has needed to know.
    tricks: tuple[str, ...]  # Those that it needs or, until its level is known, might.
    difficulty: float = math.inf

    def miss(self, order: Order) -> float:
        """How far it is from what was ordered. Another level may do, but not another trick."""
        if order.trick and not (self.level and order.trick in self.tricks):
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


def from_tally(terms: Terms, order: Order, has_met: HasMet = has_met_none) -> list[Puzzle]:
    """Different puzzles under the usual terms. Met ones come up only when no others fit as well."""
    dealt: list[Numbers] = []
    for pool in _pools(terms.game, order.level, order.trick):
        shuffled = [each for each in random.sample(pool, len(pool)) if each != order.besides]
        unmet = (numbers for numbers in shuffled if not has_met(terms.puzzle(numbers)))
        dealt += dict.fromkeys([*islice(unmet, order.count), *shuffled[: 2 * order.count]])
        if len(dealt) >= order.count:
            break
    return _as_puzzles(dealt[: order.count], terms, order)


@cache
def tricks_in_tally(game: Game) -> list[str]:
    return [trick for trick in tricks.TRICKS if _pools(game, None, trick)]


class Dealer:
    """Deals under terms that have no tally. It tries numbers at random, and remembers each.

    It deals a number again only when it can find no other, so it works through the whole deck.
    """

    def __init__(self, terms: Terms) -> None:
        self.terms, self._lock = terms, Lock()
        self._known: dict[Numbers, Traits | None] = {}  # None if it can't be dealt.
        self._times_dealt = Counter[Numbers]()
        self.tricks: list[str] | None = None  # Those that it can deal for, once it has surveyed.

    def shortfall(self, order: Order, has_met: HasMet = has_met_none) -> int:
        """How many more it must find, to deal only numbers that fit and are new."""
        fits = (numbers for numbers, miss in self._misses(order).items() if not miss)
        new = (numbers for numbers in fits if self._is_new(numbers, order, has_met))
        return order.count - len(list(islice(new, order.count)))

    def look_for(self, order: Order, spend: Spend = freely, has_met: HasMet = has_met_none) -> None:
        """Try more numbers, until enough new ones fit or the budget is spent."""
        search = _Search(self.terms, spend, _STEPS_TO_FIND_ANY)
        wanted, spare = (
            self.shortfall(order, has_met),
            self.shortfall(Order(count=order.count), has_met),
        )
        with suppress(OverBudget):
            for numbers in _shuffled_deck(self.terms, random.Random()):
                is_fussy = search.spent < _STEPS_TO_MATCH_LEVEL * min(order.count, 4)
                if wanted <= 0 or (spare <= 0 and not (is_fussy or order.trick)):
                    break
                must_rate = bool(order.level and is_fussy)
                before = self._known.get(numbers)
                traits = self._learn(numbers, search, order.trick, must_rate)
                if traits and traits != before and self._is_new(numbers, order, has_met):
                    wanted -= not traits.miss(order) and bool(not before or before.miss(order))
                    spare -= before is None

    def survey(self, spend: Spend = freely) -> None:
        """Find a number for each trick that some need. Every survey tries the same numbers."""
        fresh, found = Dealer(self.terms), set[str]()
        search = _Search(self.terms, spend, _STEPS_TO_SURVEY)
        with suppress(OverBudget):
            for numbers in _shuffled_deck(self.terms, random.Random(0)):
                traits = fresh._learn(numbers, search)
                if traits and not found.issuperset(traits.tricks):
                    traits = fresh._learn(numbers, search, must_rate=True)
                    found.update(traits.tricks if traits else ())
                    self._remember(numbers, traits)
        self.tricks = [trick for trick in tricks.TRICKS if trick in found]

    def deal(self, order: Order, has_met: HasMet = has_met_none) -> list[Puzzle]:
        """Unmet ones first. Of those, the closest to the order, and then the least often dealt."""
        misses = self._misses(order)
        pool = random.sample(list(misses), len(misses))
        pool.sort(key=lambda numbers: (misses[numbers], self._times_dealt[numbers]))
        unmet = (numbers for numbers in pool if not has_met(self.terms.puzzle(numbers)))
        dealt = list(dict.fromkeys([*islice(unmet, order.count), *pool]))[: order.count]
        with self._lock:
            self._times_dealt.update(numbers for numbers in dealt if numbers in self._known)
        return _as_puzzles(dealt, self.terms, order)

    def traits_of(self, puzzle: Puzzle) -> Traits:
        return self._known.get(puzzle.numbers) or Traits(None, ())

    def _is_new(self, numbers: Numbers, order: Order, has_met: HasMet) -> bool:
        is_fresh = numbers != order.besides and not self._times_dealt[numbers]
        return is_fresh and not has_met(self.terms.puzzle(numbers))

    def _misses(self, order: Order) -> dict[Numbers, float]:
        with self._lock:
            misses = {n: traits.miss(order) for n, traits in self._known.items() if traits}
        return {n: miss for n, miss in misses.items() if miss < math.inf and n != order.besides}

    def _learn(
        self, numbers: Numbers, search: "_Search", trick: str | None = None, must_rate: bool = False
    ) -> Traits | None:
        """Its traits. Rating it takes every solution, so that is done only where it matters."""
        puzzle = self.terms.puzzle(numbers)
        traits = self._known[numbers] if numbers in self._known else search.glance_at(puzzle)
        if traits and not traits.level and (trick in traits.tricks if trick else must_rate):
            answer = find_methods(puzzle, search.solver)
            needs = tricks.needed(answer.solutions, self.terms)
            traits = Traits(answer.level, needs, answer.difficulty or 0)
        self._remember(numbers, traits)
        return traits

    def _remember(self, numbers: Numbers, traits: Traits | None) -> None:
        with self._lock:
            self._known[numbers] = traits
            if len(self._known) > _MOST_TRIED:
                del self._known[oldest := next(iter(self._known))]
                del self._times_dealt[oldest]


class _Search:
    """One deal's solving. It raises `OverBudget` when its steps are spent, even within a puzzle."""

    def __init__(self, terms: Terms, spend: Spend, most_steps: int) -> None:
        self._terms, self._meter = terms, capped(most_steps, spend)
        self.solver, self._solver_from = Solver(terms, self._meter.spend), 0

    @property
    def spent(self) -> int:
        return self._meter.spent

    def glance_at(self, puzzle: Puzzle) -> Traits | None:
        if self.spent - self._solver_from > _STEPS_FOR_A_SOLVER:
            self.solver, self._solver_from = Solver(self._terms, self._meter.spend), self.spent
        self._meter.spend(_STEPS_TO_TRY)
        solutions = self.solver.plainest_solutions(puzzle.numbers, self._terms.target)
        plainest = list(islice(solutions, _PLAINEST))
        is_plainly_fair = not all(map(has_fractional_exponent, plainest))
        if is_plainly_fair or (plainest and is_fair(puzzle, self.solver)):
            return Traits(None, tricks.needed(plainest, self._terms))
        return None


def _shuffled_deck(terms: Terms, dice: random.Random) -> Iterator[Numbers]:
    """Every puzzle or, where there are too many, a new sample of them."""
    notation = terms.game.notation
    if terms.is_sorted:
        yield from dice.sample(terms.game.deck, len(terms.game.deck))
        return
    pieces = [piece for (piece,) in notation.deck(1)]
    size = len(pieces) ** terms.length
    for drawn in dice.sample(range(size), min(size, _MOST_TRIED)):
        yield tuple(pieces[drawn // len(pieces) ** n % len(pieces)] for n in range(terms.length))


def _as_puzzles(dealt: list[Numbers], terms: Terms, order: Order) -> list[Puzzle]:
    if not dealt:
        needing = f" and needs {quoted(tricks.TRICKS[order.trick].label)}" if order.trick else ""
        raise BadInput(
            f"We couldn’t find a {terms.game.notation.noun} that makes {terms.goal}{needing}. "
            "Try another target, or allow more rules."
        )
    return list(map(terms.puzzle, dealt))
