"""One cell of a pasted table, or one line of a list: what it holds, if anything."""

import re
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple

from make10web.numbergame.notation import Numbers
from make10web.numbergame.reading import read_numbers
from make10web.numbergame.rules import Terms
from make10web.user_input import BadInput, quoted, tidy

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
# A spreadsheet may write a whole number as 6140.0 or 6140.00. But 6.1.4.0 is four digits.
_NO_DECIMALS = re.compile(r"(?<![.0-9])([0-9][0-9,]*)\.0{1,2}(?![.0-9])")
_YEAR = "(19|20)[0-9]{2}"
# “May 2026” would pass for a carriage, since a type of three letters can come first.
_DATE = re.compile(
    rf"""(?<![0-9./-])(
        [0-9]{{1,2}}(?P<by>[/.-])[0-9]{{1,2}}(?P=by)({_YEAR}|[0-9]{{2}})
        | {_YEAR}[/.-][0-9]{{1,2}}[/.-][0-9]{{1,2}} | [0-9]{{1,2}}/([0-9]{{1,2}}|{_YEAR})
        | [0-9]{{1,2}}:[0-9]{{2}}
    )(?![0-9]|[./-][0-9])
    | \b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|due|yr|wk|(?!carriage|number)[a-z]{{4}})
      [a-z]*\b.*?\b{_YEAR}\b""",
    re.IGNORECASE | re.VERBOSE,
)


class Cell(NamedTuple):
    text: str
    # `short` has too few digits, as if its zeros were dropped. A `slip` was meant as a puzzle.
    kind: Literal["empty", "puzzles", "short", "slip", "words"]
    puzzles: tuple[Numbers, ...] = ()

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("puzzles", "short")


EMPTY = Cell("", "empty")


def without_marker(text: str) -> str:
    """Without quotes, and a bullet or a question's number."""
    bare = _QUOTES.sub("", text)
    marker = _MARKER.match(f"{bare}\t")
    return bare[marker.end() if marker else 0 :].strip()


def read_cell(terms: Terms, written: str) -> Cell:
    text = _NO_DECIMALS.sub(r"\1", tidy(without_marker(written))).strip(" ,;")
    undated = _DATE.sub("date", text)
    if not text:
        return EMPTY
    if undated == text and (puzzles := _puzzles_if_any(terms, text)):
        return Cell(text, "puzzles", tuple(puzzles))
    if is_piece(terms, text) or (text.isascii() and text.isdigit() and len(text) < terms.length):
        return Cell(text, "short")
    letters = "".join(terms.game.notation.letters)
    is_all_pieces = re.fullmatch(rf"[\W0-9]*[0-9{letters}][\W0-9{letters}]*", undated.upper())
    # A word can have a small number, as in “Week 1”.
    digits = "[0-9]{3}" if re.search(r"[^\W\d]{2}", undated) else "[0-9]"
    return Cell(text, "slip" if is_all_pieces or re.search(digits, undated) else "words")


def is_piece(terms: Terms, text: str) -> bool:
    """One digit, or one card."""
    notation = terms.game.notation
    is_small = len(text) <= 2
    return is_small and bool(
        re.fullmatch("|".join([notation.one_number, *notation.letters]), text.upper())
    )


def puzzles_in(terms: Terms, text: str, tried: int = 0) -> list[Numbers]:
    """One puzzle or, failing that, several: split at the first separator that parts any."""
    if not (text := text.strip(" ,;")):
        return []
    try:
        return [read_numbers(terms.game, text, terms.length)]
    except BadInput as error:
        # A space may also follow a carriage's letters, as in ONL 5971.
        space = terms.game.notation.between or "(?<=[0-9.]) |(?<=[0-9][A-Za-z]) "
        for count, separator in list(enumerate([";", ",", space], 1))[tried:]:
            pieces, finer = re.split(separator, text), partial(_puzzles_if_any, terms, tried=count)
            if len(pieces) > 1 and any(map(finer, pieces)):
                return [each for piece in pieces for each in puzzles_in(terms, piece, count)]
        raise BadInput(f"Check {quoted(text)}. {error}") from None


def _puzzles_if_any(terms: Terms, text: str, tried: int = 0) -> list[Numbers]:
    with suppress(BadInput):
        return puzzles_in(terms, text, tried)
    return []
