"""The tally: one row for every carriage number or card hand."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from io import StringIO
from operator import attrgetter
from typing import NamedTuple, TextIO

from make10web.numbergame import tricks
from make10web.numbergame.answer import find_methods
from make10web.numbergame.expression import write
from make10web.numbergame.notation import Numbers
from make10web.numbergame.rules import Game, Puzzle, Terms
from make10web.numbergame.solver import Solver

# What a spreadsheet would run as a formula, or take for a date. Brackets make it text.
_NOT_TEXT = re.compile("-.*|[0-9]+([-/][0-9]+){1,2}")


class Row(NamedTuple):
    number: str
    methods: int
    solutions: int
    level: str
    simplest: str
    tricks: str  # With spaces between.
    difficulty: str


_USUAL_COLUMNS = Row._fields[:5]


def compute(terms: Terms, with_tricks: bool = False) -> Iterator[Row]:
    solver = Solver(terms)
    for numbers in terms.game.notation.deck(terms.length):
        puzzle = terms.puzzle(numbers)
        answer = find_methods(puzzle, solver)
        simplest = write(answer.methods[0].simplest, plain=True) if answer.methods else ""
        if _NOT_TEXT.fullmatch(simplest):
            simplest = f"({simplest})"
        needs = " ".join(tricks.needed(answer.solutions, terms)) if with_tricks else ""
        counts = len(answer.methods), answer.solution_count
        difficulty = str(answer.difficulty) if answer.methods else ""
        yield Row(str(puzzle), *counts, answer.level or "", simplest, needs, difficulty)


def write_csv(rows: Iterable[Row], file: TextIO, extra_columns: Iterable[str] = ()) -> None:
    columns = (*_USUAL_COLUMNS, *extra_columns)
    csv.writer(file, lineterminator="\n").writerows([columns, *map(attrgetter(*columns), rows)])


@cache
def shipped_csv(game: Game) -> str:
    write_csv(shipped(game).values(), file := StringIO())
    return file.getvalue()


@cache
def shipped(game: Game) -> dict[Numbers, Row]:
    """The tally under a game's usual rules, which comes with the package."""
    text = files(__package__).joinpath(f"data/tally-{game.key}.csv").read_text("utf-8")
    _, *lines = csv.reader(text.splitlines())
    return {
        numbers: Row(number, int(methods), int(solutions), *words)
        for numbers, (number, methods, solutions, *words) in zip(game.deck, lines, strict=True)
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
