"""Laying out the tally as a picture: tiles of small cells, and lists of notable numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from threading import Condition

from cachetools import cached

from make10web.numbergame import tally
from make10web.numbergame.answer import find_methods
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.notation import Numbers
from make10web.numbergame.rules import Game
from make10web.numbergame.solver import Solver


@dataclass(frozen=True)
class Tile:
    """A hundred carriage numbers, or the hands that share a lowest card."""

    game: Game
    name: str
    numbers: list[Numbers]

    @property
    def width(self) -> int:
        return self.game.notation.tile_width

    @property
    def height(self) -> int:
        return -(-len(self.numbers) // self.width)

    @property
    def title(self) -> str:
        return self.game.notation.tile_title.format(self.name)

    @cached_property
    def paths(self) -> dict[str, str]:
        rows = tally.shipped(self.game)
        return self.draw(lambda numbers: rows[numbers].level or "impossible")

    def draw(self, kind_of: Callable[[Numbers], object]) -> dict[str, str]:
        """An SVG path for each kind of cell, with one stroke along each run of that kind."""
        paths: dict[str, str] = {}
        for y in range(self.height):
            x = 0
            for kind, run in groupby(self.numbers[y * self.width : (y + 1) * self.width], kind_of):
                length = len(list(run))
                paths[str(kind)] = paths.get(str(kind), "") + f"M{x} {y}h{length}"
                x += length
        return paths

    def solved_path(self, solved: set[Numbers]) -> str:
        return "" if solved.isdisjoint(self.numbers) else self.draw(solved.__contains__)["True"]


@cache
def tiles(game: Game) -> dict[str, Tile]:
    notation = game.notation
    groups = groupby(game.deck, lambda numbers: notation.spell(numbers[: notation.tile_numbers]))
    return {name: Tile(game, name, list(group)) for name, group in groups}


@dataclass(frozen=True)
class Notable:
    most_ways: list[Numbers]
    hardest: list[Numbers]
    one_way: list[Numbers]


@cached({}, condition=Condition())  # A class arriving together waits for one list.
def notable(game: Game) -> Notable:
    rows, solver = tally.shipped(game), Solver(game.usual)

    def difficulty(numbers: Numbers) -> float:
        return find_methods(game.usual.puzzle(numbers), solver).difficulty or 0

    return Notable(
        most_ways=sorted(rows, key=lambda numbers: -rows[numbers].methods)[:8],
        hardest=sorted(tally.at_level(game, LEVELS[-1]), key=difficulty, reverse=True)[:8],
        one_way=[numbers for numbers, row in rows.items() if row.methods == 1],
    )
