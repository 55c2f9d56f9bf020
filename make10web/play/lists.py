"""Reading a list of puzzles. A paste is a table, and one of its columns holds them."""

import re
from typing import NamedTuple

from make10web.numbergame.notation import Numbers
from make10web.numbergame.rules import Terms
from make10web.play.pasted_cells import Cell, puzzles_in
from make10web.play.pasted_tables import Table, are_row_numbers, read_table
from make10web.user_input import BadInput, quoted
from make10web.words import counted, listed

MAX_PUZZLES = 100
MAX_TYPED = 10_000
_MOST_NAMED = 5
_NAMES_PUZZLES = re.compile(
    r"(carriage|car|train|ticket|puzzle|hand|card|digit|number)s?( (numbers?|no\.?))?:?", re.I
)
_SUMS_UP = re.compile(r"(grand )?(total|sum|average|mean|count)s?:?", re.I)


class Mending(NamedTuple):
    """What reading a list did to it, with none of its words. So it can go in an address."""

    rows: int = 0  # How many were left out, such as headings.
    columns: int = 0
    padded: tuple[int, ...] = ()  # Which puzzles had lost their leading zeros, counting from 1.

    def notes(self, numbers: list[Numbers]) -> list[str]:
        rows = [counted(self.rows, "row") + " with no puzzle"] * bool(self.rows)
        left_out = rows + [counted(self.columns, "other column")] * bool(self.columns)
        return _notes(
            left_out, [numbers[nth - 1] for nth in self.padded if 0 < nth <= len(numbers)]
        )


class Listed(NamedTuple):
    numbers: list[Numbers]
    notes: list[str]  # Sentences on what was left out or padded, which quote it.
    mending: Mending = Mending()


class WhichColumn(BadInput):
    def __init__(self, noun: str, choices: dict[str, str]) -> None:
        super().__init__(f"More than one column could hold the {noun}s. Choose which.")
        self.choices = choices  # Words for each answer that `read_list` takes.


def read_list(terms: Terms, typed: str, column: str = "") -> Listed:
    """`column` answers a `WhichColumn`."""
    noun = terms.game.notation.noun
    if len(typed) > MAX_TYPED:
        raise BadInput(f"That is too long. Paste just the {noun}s, up to {MAX_PUZZLES} of them.")
    table = read_table(terms, typed)
    heading, body = _heading_and_body(table)
    chosen = _choose(noun, heading, body, column)
    kept = _rows_with_puzzles(body, chosen)
    cells = [row[index] for row in kept for index in chosen if row[index].kind != "words"]
    may_pad = len(table) > 1 or any(len(row) > 1 for row in table)
    numbers, padded = _read_cells(
        terms, cells or [cell for row in table for cell in row], may_pad and bool(cells)
    )
    if not 1 <= len(numbers) <= MAX_PUZZLES:
        raise BadInput(f"A sheet holds from 1 to {MAX_PUZZLES} {noun}s, not {len(numbers)}.")
    rows = [quoted(_joined(row)) for row in table if not any(row is each for each in kept)]
    others = [
        list(cells) for index, cells in enumerate(zip(*kept, strict=True)) if index not in chosen
    ]
    columns = [_name_of(cells) for cells in others if _joined(cells)]
    notes = _notes(list(dict.fromkeys(rows + columns)), [numbers[nth - 1] for nth in padded])
    return Listed(numbers, notes, Mending(len(rows), len(columns), padded))


def _heading_and_body(table: Table) -> tuple[list[Cell], Table]:
    """A title can have a number in it, so a heading that names the puzzles ends all above it."""
    wordy = [at for at, row in enumerate(table) if all(c.kind in ("words", "empty") for c in row)]
    first_numeric = next((at for at in range(len(table)) if at not in wordy), len(table))
    above = [at for at in wordy if at < first_numeric]
    named = [at for at in wordy if at <= first_numeric + 2 and _is_full_heading(table[at])]
    at = next(iter(named), max(above, default=-1))
    body = [row for row in table[at + 1 :] if not any(_SUMS_UP.fullmatch(c.text) for c in row)]
    return table[at] if at >= 0 else [], body


def _is_full_heading(row: list[Cell]) -> bool:
    texts = [cell.text for cell in row if cell.text]
    return len(texts) > 1 and any(map(_NAMES_PUZZLES.fullmatch, texts))


def _choose(noun: str, heading: list[Cell], body: Table, answer: str) -> list[int]:
    """The indexes of the columns that hold the puzzles."""
    columns = dict(enumerate(map(list, zip(*body, strict=True))))

    def having(kind: str) -> list[int]:
        return [at for at, cells in columns.items() if any(cell.kind == kind for cell in cells)]

    is_numbered = len(columns) > 1 and are_row_numbers(columns[0])
    shorts = [at for at in having("short") if not (at == 0 and is_numbered)]
    named = [
        at
        for at in {*having("puzzles"), *shorts}
        if heading and _NAMES_PUZZLES.fullmatch(heading[at].text)
    ]
    if len(named) == 1 and not are_row_numbers(columns[named[0]]):
        return named
    likely = having("puzzles") or having("slip")[:1] or shorts
    if len(likely) <= 1 or answer == "all" or (_is_grid(heading, columns, likely) and not answer):
        return likely
    if answer in (str(at + 1) for at in likely):
        return [int(answer) - 1]
    choices = {str(at + 1): _sample_of([*heading[at : at + 1], *columns[at]]) for at in likely}
    raise WhichColumn(noun, choices | {"all": "All of them"})


def _is_grid(heading: list[Cell], columns: dict[int, list[Cell]], likely: list[int]) -> bool:
    """Whether some columns are plainly one list, with nothing to say that one is years or ids."""
    filled = [[cell for cell in columns[at] if cell.is_numeric] for at in likely]
    rows = zip(*(columns[at] for at in likely), strict=True)
    if not all(any(cell.puzzles for cell in cells) for cells in filled):
        return False
    if sum(any(cell.puzzles for cell in row) for row in rows) == 1:
        return sum(bool(cell.text) for cell in heading) <= 1 or len(likely) > 2
    has_headings = sum(bool(cell.text) for cell in heading) > 1
    has_words = any(cell.kind == "words" for at in columns.keys() - likely for cell in columns[at])
    is_constant = any(len(cells) > 1 and len(set(cells)) == 1 for cells in filled)
    return not (has_headings or has_words or is_constant)


def _rows_with_puzzles(body: Table, chosen: list[int]) -> Table:
    """Among several columns of puzzles, a row of only small numbers is their marks, or the like."""
    kinds = [{row[index].kind for index in chosen} for row in body]
    may_have_marks = len(chosen) > 1 and any("puzzles" in each for each in kinds)
    return [
        row
        for row, its in zip(body, kinds, strict=True)
        if its - {"empty", "words"} and not (may_have_marks and its == {"short"})
    ]


def _read_cells(
    terms: Terms, cells: list[Cell], may_pad: bool
) -> tuple[list[Numbers], tuple[int, ...]]:
    """Gives which were padded too. It raises at the first cell that can't be read."""
    numbers, padded = list[Numbers](), []
    for cell in cells:
        if cell.kind == "short" and may_pad and not terms.game.notation.between:
            numbers += puzzles_in(terms, cell.text.zfill(terms.length))
            padded.append(len(numbers))
        else:
            numbers += cell.puzzles or puzzles_in(terms, cell.text)
    return numbers, tuple(padded)


def _joined(cells: list[Cell]) -> str:
    return " ".join(cell.text for cell in cells if cell.text)


def _name_of(column: list[Cell]) -> str:
    first = next(cell.text for cell in column if cell.text)
    is_count = are_row_numbers(column) and first == "1"
    return "the row numbers" if is_count else f"the column with {quoted(first)}"


def _sample_of(column: list[Cell]) -> str:
    return quoted(", ".join(cell.text for cell in column if cell.text))


def _notes(left_out: list[str], padded: list[Numbers]) -> list[str]:
    def some(items: list[str]) -> str:
        more = [f"{len(items) - _MOST_NAMED} more"] * (len(items) > _MOST_NAMED)
        return listed(items[:_MOST_NAMED] + more)

    whole = ["".join(map(str, numbers)) for numbers in padded]
    notes = {
        "We left out {}.": left_out,
        "A spreadsheet drops leading zeros, so we read {}.": [f"{int(n)} as {n}" for n in whole],
    }
    return [sentence.format(some(items)) for sentence, items in notes.items() if items]
