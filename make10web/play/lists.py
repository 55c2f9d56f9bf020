"""Reading a list of puzzles, as it is typed, or pasted from a spreadsheet or a document."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from make10web.numbergame.notation import Numbers
from make10web.numbergame.reading import read_numbers
from make10web.numbergame.rules import Terms
from make10web.user_input import BadInput, quoted, tidy
from make10web.words import listed

MAX_PUZZLES = 100
MAX_TYPED = 3000
_MOST_NAMED = 5
_QUOTES = re.compile("=?[\"“”'‘’]")
# Word's bullets are private-use characters. The first card of “1. 2. 3. 4.” is no marker.
_MARKER = re.compile(
    r"""\s*(
        [•●○◦▪■‣·➢✓\ue000-\uf8ff] | o\t | [*–—-]\s
        | ((q|question|no\.?|\#)\ ?)?[0-9]{1,3}[.):]\s(?!\s*[0-9]{1,2}\.\s)
        | (q|question\ ?|\#)[0-9]{1,3}(\t|[.):](?=[0-9]{3})|\ (?=[a-z ]{0,4}[0-9]{4}))
        | \(?([0-9]{1,3}|[a-z]|[ivx]+)\) | \[[0-9]{1,3}\]
        | ([a-z]|[ivx]+)\.\s(?!\s*\w{1,2}\.\s)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# A word, and then a year or a date.
_DATED = re.compile(r"([A-Za-z]{3}.*?)\b(([0-9]{1,2}[/.-]){2}(20)?[0-9]{2}|20[0-9]{2})\b")
_ROW_NUMBER = re.compile(r"([0-9]{1,3}) *[\t ,;]")


class Listed(NamedTuple):
    numbers: list[Numbers]
    notes: list[str]  # Sentences on what was left out or padded.


def read_list(terms: Terms, typed: str) -> Listed:
    """Puzzles on lines of their own, in cells, or with commas or spaces between them."""
    noun = terms.game.notation.noun
    if len(typed) > MAX_TYPED:
        raise BadInput(f"That is too long. A sheet holds up to {MAX_PUZZLES} {noun}s.")
    # A one-line box turns a spreadsheet's line breaks into spaces.
    rows = typed.splitlines() if "\n" in typed else re.split(r" (?=[0-9]{1,3}\t)", typed)
    lines = [line for row in rows if (line := _without_marker(_QUOTES.sub("", row)))]
    reader = _Reader(terms, is_column=len(lines) > 1)
    found = reader.read(lines)
    if not 1 <= len(found) <= MAX_PUZZLES:
        raise BadInput(f"A sheet holds from 1 to {MAX_PUZZLES} {noun}s, not {len(found)}.")
    return Listed(found, reader.notes())


def _without_marker(line: str) -> str:
    marker = _MARKER.match(line)
    return line[marker.end() if marker else 0 :].lstrip().rstrip(" ")


class _Reader:
    def __init__(self, terms: Terms, is_column: bool) -> None:
        self.game, self.length, self.is_column = terms.game, terms.length, is_column
        self.left_out: list[str] = []
        self.padded: list[str] = []

    def notes(self) -> list[str]:
        def some(items: list[str]) -> str:
            more = [f"{len(items) - _MOST_NAMED} more"] * (len(items) > _MOST_NAMED)
            return listed(items[:_MOST_NAMED] + more)

        notes = {
            "We left out {}.": list(dict.fromkeys(self.left_out)),
            "A spreadsheet drops leading zeros, so we read {}.": self.padded,
        }
        return [sentence.format(some(items)) for sentence, items in notes.items() if items]

    def read(self, lines: list[str]) -> list[Numbers]:
        rows: list[str] = []
        for line in lines:
            if len(lines) > 1 and self._is_heading(line, is_first=not rows):
                self.left_out.append(quoted(tidy(line)))
            else:
                rows.append(line)
        if self._are_numbered(rows):
            self.left_out.append("the row numbers")
            rows = [_ROW_NUMBER.sub("", row, count=1) for row in rows]
            self.is_column = True
        return [numbers for row in rows or lines for numbers in self._read_row(row)]

    def _is_heading(self, line: str, is_first: bool) -> bool:
        """Above the list it can have a small number, as in “Year 8”. Further down it has none."""
        has_puzzle = any(_is_readable(self._read, cell) for cell in [line, *line.split("\t")])
        undated = _DATED.sub(r"\1", tidy(line))
        digits = re.search("[0-9]{3}" if is_first else "[0-9]", undated)
        return not (has_puzzle or digits or self._is_all_pieces(line))

    def _is_all_pieces(self, text: str) -> bool:
        """It has only numbers or cards, so it was meant as a puzzle."""
        letters = "".join(self.game.notation.letters)
        return bool(re.fullmatch(rf"[\W0-9]*[0-9{letters}][\W0-9{letters}]*", tidy(text).upper()))

    def _are_numbered(self, rows: list[str]) -> bool:
        """Each starts with a number that counts up, and they aren't simply puzzles."""
        firsts = [int(found[1]) for row in rows if (found := _ROW_NUMBER.match(row))]
        if not rows or len(firsts) < len(rows):
            return False
        if all("\t" in row for row in rows):
            is_rising = all(a < b for a, b in pairwise(firsts)) and firsts[0] <= MAX_PUZZLES
            return is_rising and not all(map(self._is_spread, rows))
        counts_up = firsts == list(range(1, len(rows) + 1))
        rests = [_ROW_NUMBER.sub("", row, count=1) for row in rows]
        could_be_a_card = self.game.notation.between and len(rows) == 1
        if not counts_up or could_be_a_card or not any(_is_readable(self._read, r) for r in rests):
            return False
        return not all(_is_readable(self._read, row) for row in rows)

    def _is_spread(self, row: str) -> bool:
        """Whether it is one puzzle, with a cell for each of its numbers."""
        cells = [tidy(cell) for cell in row.split("\t") if cell.strip()]
        piece = "|".join([self.game.notation.one_number, *self.game.notation.letters])
        return len(cells) == self.length and all(re.fullmatch(piece, c.upper()) for c in cells)

    def _read_row(self, row: str) -> list[Numbers]:
        if self._is_spread(row):
            return self._read(row)
        found, is_cell = [], self.is_column or "\t" in row
        for cell in filter(None, map(tidy, row.split("\t"))):
            is_short = re.fullmatch("[0-9]+", cell) and len(cell) < self.length
            if is_cell and is_short and not self.game.notation.between:
                self.padded.append(f"{cell} as {cell.zfill(self.length)}")
                found += self._read(cell.zfill(self.length))
            elif "\t" in row and self._is_heading(cell, is_first=False):
                self.left_out.append(quoted(cell))
            else:
                found += self._read(cell)
        return found

    def _read(self, text: str, tried: int = 0) -> list[Numbers]:
        """One puzzle or, failing that, several: split at the first separator that parts any."""
        if not (text := tidy(text).strip(" ,;")):
            return []
        try:
            return [read_numbers(self.game, text, self.length)]
        except BadInput as error:
            # A space may also follow a carriage's letters, as in ONL 5971.
            space = self.game.notation.between or "(?<=[0-9.]) |(?<=[0-9][A-Za-z]) "
            for place, separator in list(enumerate([";", ",", space], 1))[tried:]:
                pieces, finer = re.split(separator, text), partial(self._read, tried=place)
                if len(pieces) > 1 and any(_is_readable(finer, piece) for piece in pieces):
                    return [numbers for piece in pieces for numbers in finer(piece)]
            raise BadInput(f"Check {quoted(text)}. {error}") from None


def _is_readable(read: Callable[[str], list[Numbers]], text: str) -> bool:
    with suppress(BadInput):
        return bool(read(text))
    return False
