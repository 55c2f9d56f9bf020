"""The tally in a form small enough to keep on a phone, for when there is no signal."""

from make10web.numbergame import tally, tricks
from make10web.numbergame.answer import find_methods
from make10web.numbergame.board_steps import board_steps
from make10web.numbergame.expression import Expression
from make10web.numbergame.hints import ends_on_one_number, to_teach
from make10web.numbergame.judge import judge
from make10web.numbergame.rules import Game, Puzzle
from make10web.numbergame.solver import Solver

# Board steps, the puzzles that they solve at each level, and the trick that those need.
Entry = tuple[str, dict[str, str], str]


def table(game: Game) -> list[Entry]:
    """Every solvable puzzle, grouped by the steps that its hints lead to."""
    groups: dict[tuple[str, str], dict[str, list[str]]] = {}
    rows, solver = tally.shipped(game), Solver(game.usual)
    for numbers in tally.at_level(game, None):
        puzzle, row = game.usual.puzzle(numbers), rows[numbers]
        steps = board_steps(puzzle, _taught(puzzle, row.simplest, solver))
        group = groups.setdefault((tricks.furthest(row.tricks.split()), steps), {})
        group.setdefault(row.level, []).append(puzzle.slug)
    return [
        (steps, {level: " ".join(slugs) for level, slugs in group.items()}, trick)
        for (trick, steps), group in sorted(groups.items())
    ]


def _taught(puzzle: Puzzle, simplest: str, solver: Solver) -> Expression:
    """The tally's own solution is usually the one, which saves a search."""
    solution, game = judge(puzzle, simplest).solution, puzzle.terms.game
    if solution and ends_on_one_number(solution, game):
        return solution
    return to_teach(find_methods(puzzle, solver).solutions, game)
