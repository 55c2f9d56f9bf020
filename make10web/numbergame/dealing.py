"""Dealing random puzzles that can be solved."""

import random
from collections.abc import Callable

from make10web.effort import Meter, Spend, freely
from make10web.numbergame import tally
from make10web.numbergame.answer import find_methods
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.rules import Numbers, Puzzle, Terms
from make10web.numbergame.solver import Solver
from make10web.typed import BadInput

# Other targets and rules have no tally, so numbers are tried at random. After the first budget of
# steps the closest level will do, and after the second the search stops.
_STEPS_TO_MATCH_LEVEL = 400_000
_STEPS_TO_FIND_ANY = 2_000_000


def deal(
    terms: Terms,
    level: str | None,
    count: int = 1,
    seen: Callable[[Numbers], bool] = lambda numbers: False,
    spend: Spend = freely,
) -> list[Puzzle]:
    """Up to `count` different puzzles. Ones already seen are dealt only when no others are left."""
    pool = tally.at_level(terms.game, level) if terms.is_usual else list(terms.game.deck())
    pool = [numbers for numbers in pool if not seen(numbers)] or pool
    if terms.is_usual:
        return [terms.puzzle(numbers) for numbers in random.sample(pool, min(count, len(pool)))]
    random.shuffle(pool)
    if puzzles := _search(terms, level, count, pool, Meter(spend)):
        return puzzles
    raise BadInput(
        f"We couldn’t find a {terms.game.noun} that makes {terms.goal}. "
        "Try another target, or allow more rules."
    )


def _search(
    terms: Terms, level: str | None, count: int, pool: list[Numbers], meter: Meter
) -> list[Puzzle]:
    solver = Solver(terms.rules, meter.spend)
    levels_off: dict[Puzzle, int] = {}
    matches = 0
    for numbers in pool:
        fussy = level is not None and meter.spent < _STEPS_TO_MATCH_LEVEL * min(count, 4)
        if (matches if fussy else len(levels_off)) >= count or meter.spent > _STEPS_TO_FIND_ANY:
            break
        if solver.can_make(numbers, terms.target):
            puzzle = terms.puzzle(numbers)
            found = find_methods(puzzle, solver).level if fussy else None
            off = abs(LEVELS.index(found) - LEVELS.index(level)) if found and level else len(LEVELS)
            levels_off[puzzle] = off
            matches += off == 0
    return sorted(levels_off, key=levels_off.__getitem__)[:count]
