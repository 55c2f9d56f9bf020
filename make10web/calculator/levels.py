"""Making up puzzles. The game's own levels belong to its makers, so none is shipped."""

import random
from dataclasses import dataclass, replace

from make10web.calculator.puzzle import CalculatorPuzzle, Portal
from make10web.calculator.reading import read_buttons
from make10web.calculator.solver import solve


@dataclass(frozen=True)
class Recipe:
    """One button is drawn from each group. In a button, # is a random digit from 2 to 9."""

    groups: tuple[str, ...]
    moves: tuple[int, ...]
    largest_goal: int
    portals: tuple[Portal | None, ...] = (None,)


_PLAIN = "+# -# x# /#"
_DIGITS = "# << +/- #=># Reverse"
_STRANGE = "Sum <Shift Shift> Mirror Inv10"
RECIPES = {
    "easy": Recipe(("+# -#", "x#", _PLAIN), (3,), 99),
    "medium": Recipe(("+# -#", "x# /# x-# x^2", _DIGITS), (4,), 199),
    "hard": Recipe(("+# -#", "x# /# #", _DIGITS, _STRANGE), (5,), 999),
    "expert": Recipe(
        (_PLAIN, _DIGITS, _STRANGE, "Store [+]1 [+]2"),
        (5, 6),
        9999,
        (None, None, Portal(3, 0), Portal(3, 1)),
    ),
}


def generate(level: str, dice: random.Random) -> CalculatorPuzzle:
    """A puzzle that takes exactly its number of moves, and whose answer uses every button."""
    while True:  # Every recipe gives good drafts often, so this soon ends.
        puzzle = _draft(RECIPES[level], dice)
        if puzzle and _is_worth_playing(puzzle):
            return puzzle


def _draft(recipe: Recipe, dice: random.Random) -> CalculatorPuzzle | None:
    """Random buttons, and the goal that pressing them all in a random order leads to."""
    labels = ",".join(dice.choice(group.split()) for group in recipe.groups)
    buttons = read_buttons("".join(dice.choice("23456789") if c == "#" else c for c in labels))
    moves = dice.choice(recipe.moves)
    puzzle = CalculatorPuzzle(
        dice.randrange(10 * moves), 0, moves, buttons, dice.choice(recipe.portals)
    )
    every_key = range(len(puzzle.keys))
    order = [*every_key, *dice.choices(every_key, k=moves - len(every_key))]
    steps = puzzle.replay(dice.sample(order, moves))
    if len(steps) < moves or abs(steps[-1].screen) > recipe.largest_goal:
        return None
    return replace(puzzle, goal=steps[-1].screen)


def _is_worth_playing(puzzle: CalculatorPuzzle) -> bool:
    moves = solve(puzzle).moves
    uses_portal = any(step.trips for step in puzzle.replay(moves))
    uses_every_key = len(set(moves)) == len(puzzle.keys)
    return len(moves) == puzzle.moves and uses_every_key and uses_portal == bool(puzzle.portal)
