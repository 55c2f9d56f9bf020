"""The tally: one row for every carriage number or card hand."""

import csv
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple, TextIO

from make10web.numbergame.answer import find_methods
from make10web.numbergame.expression import write
from make10web.numbergame.notation import Numbers
from make10web.numbergame.rules import Game, Puzzle, Terms
from make10web.numbergame.solver import Solver


class Row(NamedTuple):
    number: str
    methods: int
    solutions: int
    level: str
    simplest: str


def compute(terms: Terms) -> Iterator[Row]:
    solver = Solver(terms.rules)
    for numbers in terms.game.deck:
        puzzle = terms.puzzle(numbers)
        answer = find_methods(puzzle, solver)
        simplest = write(answer.methods[0].simplest, plain=True) if answer.methods else ""
        if simplest.startswith("-"):  # A spreadsheet would run it as a formula.
            simplest = f"({simplest})"
        yield Row(
            str(puzzle), len(answer.methods), answer.solution_count, answer.level or "", simplest
        )


def write_csv(rows: Iterable[Row], file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(Row._fields)
    writer.writerows(rows)


@cache
def shipped_csv(game: Game) -> str:
    """The tally under a game's usual rules, which comes with the package."""
    return files(__package__).joinpath(f"data/tally-{game.key}.csv").read_text("utf-8")


@cache
def shipped(game: Game) -> dict[Numbers, Row]:
    _, *lines = csv.reader(shipped_csv(game).splitlines())
    return {
        numbers: Row(number, int(methods), int(solutions), level, simplest)
        for numbers, (number, methods, solutions, level, simplest) in zip(
            game.deck, lines, strict=True
        )
    }


@cache
def at_level(game: Game, level: str | None) -> list[Numbers]:
    """The solvable numbers at one level, or at any."""
    return [n for n, row in shipped(game).items() if row.level and level in (None, row.level)]


@cache
def levels(game: Game) -> dict[str, str]:
    """The level of each solvable puzzle, by its slug."""
    return {game.notation.slug(n): row.level for n, row in shipped(game).items() if row.level}


def level_of(puzzle: Puzzle) -> str | None:
    return levels(puzzle.terms.game).get(puzzle.slug) if puzzle.terms.is_usual else None
