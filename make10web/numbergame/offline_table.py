"""The tally in a form small enough to keep on a phone, for when there is no signal."""

import re

from make10web.numbergame import tally, tricks
from make10web.numbergame.hints import hints
from make10web.numbergame.judge import judge
from make10web.numbergame.notation import Numbers
from make10web.numbergame.rules import Game

# Four hints, the puzzles that they serve at each level, and the idea that goes before the first.
Entry = tuple[list[str], dict[str, str], str]


def table(game: Game) -> list[Entry]:
    """Every solvable puzzle, grouped by the shape of its simplest solution.

    In a hint, a digit stands for the puzzle's number at that place: 0×1+2+3 serves 6140 and 3170.
    """
    groups: dict[tuple[str, str], list[Numbers]] = {}
    rows = tally.shipped(game)
    for numbers in tally.at_level(game, None):
        shape = _stencil(game, numbers, rows[numbers].simplest)
        idea = tricks.idea(rows[numbers].tricks.split(), game.usual)
        groups.setdefault((idea, shape), []).append(numbers)
    entries = []
    for (idea, _), group in sorted(groups.items()):
        solution = judge(game.usual.puzzle(group[0]), rows[group[0]].simplest).solution
        assert solution
        by_level: dict[str, list[str]] = {}
        for numbers in group:
            by_level.setdefault(rows[numbers].level, []).append(game.notation.slug(numbers))
        texts = [_stencil(game, group[0], hint) for hint in hints(solution, game.usual)]
        entries.append((texts, {level: " ".join(names) for level, names in by_level.items()}, idea))
    return entries


def _stencil(game: Game, numbers: Numbers, text: str) -> str:
    return re.sub(game.notation.one_number, lambda found: str(numbers.index(int(found[0]))), text)
