"""A paste as rows of cells, whether it came from a spreadsheet, a CSV file or a document."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from make10web.numbergame.rules import Terms
from make10web.play.pasted_cells import EMPTY, Cell, is_piece, read_cell, without_marker

Table = list[list[Cell]]  # Its rows are all as long as each other.

_HIGHEST_FIRST_ROW = 100


def read_table(terms: Terms, typed: str) -> Table:
    rows = [[read_cell(terms, text) for text in row] for row in _split(terms, typed)]
    rows = [row for row in rows if any(cell.text for cell in row)]
    is_numbered = are_row_numbers([row[0] for row in rows], in_steps_of_one="\t" not in typed)
    rows = [_gathered(terms, row, is_numbered) for row in rows]
    width = max(map(len, rows), default=0)
    return [row + [EMPTY] * (width - len(row)) for row in rows]


def are_row_numbers(column: list[Cell], in_steps_of_one: bool = False) -> bool:
    cells = [cell for cell in column if cell.kind not in ("empty", "words")]
    if not (cells and all(re.fullmatch("[0-9]{1,3}", cell.text) for cell in cells)):
        return False
    numbers = [int(cell.text) for cell in cells]
    if in_steps_of_one:
        return numbers == list(range(1, len(numbers) + 1))
    return numbers[0] <= _HIGHEST_FIRST_ROW and all(a < b for a, b in pairwise(numbers))


def _split(terms: Terms, typed: str) -> list[list[str]]:
    lines = typed.splitlines()
    if len(lines) == 1:  # A one-line box turns a spreadsheet's line breaks into spaces.
        lines = re.split(r" (?=[0-9]{1,3}\t)", typed)
    lines = [line for line in lines if line.strip()]
    with_tabs = sum("\t" in line for line in lines)
    if 2 * with_tabs >= len(lines):
        return _read_csv(lines, "\t")
    cells = [read_cell(terms, line) for line in lines]
    is_list = all(cell.kind != "slip" and len(cell.puzzles) <= 1 for cell in cells)
    body = [line for line, cell in zip(lines, cells, strict=True) if cell.kind != "words"]
    for delimiter in ";,|" * (len(lines) > 1):
        # A list stays one, unless its heading has cells too: under “No,Number”, 1,127 is two.
        widths = {len(row) for row in _read_csv(lines[:1] * is_list + body, delimiter)}
        has_heading = cells[0].kind == "words"
        if len(widths) == 1 and min(widths) > 1 and (has_heading or not is_list):
            return _read_csv(lines, delimiter)
    if with_tabs:
        return _read_csv(lines, "\t")
    for pattern, most in () if is_list else _spacings(terms, body):
        widths = {len(re.split(pattern, without_marker(line), maxsplit=most)) for line in body}
        if len(widths) == 1 and min(widths) > 1:
            return [re.split(pattern, without_marker(line), maxsplit=most) for line in lines]
    return [[line] for line in lines]


def _spacings(terms: Terms, lines: list[str]) -> Iterator[tuple[str, int]]:
    """Ways to part cells with no delimiter: a pattern, and how many times it may match."""
    if len(lines) > 1:
        yield r"\s{2,}", 0
    firsts = [read_cell(terms, re.split("[ ,;]", line.strip())[0]) for line in lines]
    could_be_a_card = terms.game.notation.between and len(lines) == 1
    if are_row_numbers(firsts, in_steps_of_one=True) and not could_be_a_card:
        yield " *[ ,;]", 1
    if len(lines) > 1 and not terms.game.notation.between:
        yield r"(?<=[0-9])\s+|\s+(?=[0-9])", 0


def _read_csv(lines: list[str], delimiter: str) -> list[list[str]]:
    """A quoted cell can hold the delimiter, or a line break. A stray quote is only a character."""
    ended = [f"{line}\n" for line in lines]
    try:
        return list(csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return [line.split(delimiter) for line in lines]


def _gathered(terms: Terms, row: list[Cell], is_numbered: bool) -> list[Cell]:
    """A puzzle may have a cell for each of its numbers. This puts all of it in the first."""
    if any(cell.puzzles for cell in row):
        return row
    gathered: list[Cell] = []
    for are_pieces, group in groupby(row, lambda cell: is_piece(terms, cell.text)):
        run = list(group)
        if are_pieces and is_numbered and not gathered and len(run) != terms.length:
            gathered.append(run.pop(0))
        if are_pieces and len(run) >= terms.length:
            whole = read_cell(terms, " ".join(cell.text for cell in run))
            run = [whole, *[EMPTY] * (len(run) - 1)]
        gathered += run
    return gathered
