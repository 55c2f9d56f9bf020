"""People against work: a race, a day, a week or a term. room/table.html draws them all."""

from collections.abc import Sequence
from typing import NamedTuple

from make10web.play.work import CLEAN, HELPED, MISSED, UNTRIED

MOST_LISTED = 12  # Where a crowd opens a page at once. A link leads to the rest.


class Cell(NamedTuple):
    text: str
    note: str = ""
    has_won: bool = False


class Row(NamedTuple):
    name: str
    cells: Sequence[Cell]
    place: int | None = None
    is_own: bool = False
    note: str = ""


class Table(NamedTuple):
    headings: Sequence[Cell]
    rows: Sequence[Row]
    unlisted: int = 0
    addresses: Sequence[str] = ()  # Where each heading leads.


def headings(*texts: object) -> list[Cell]:
    return [Cell(str(text)) for text in texts]


def marked(marks: str | None, count: int) -> list[Cell]:
    """An entry's marks, or those of someone with none."""
    signs = {CLEAN: Cell("✓"), HELPED: Cell("✓", "hints"), MISSED: Cell("✗"), UNTRIED: Cell("–")}
    return [signs[mark] for mark in marks or UNTRIED * count]


def is_listed(index: int, is_own: bool, is_brief: bool) -> bool:
    return index < MOST_LISTED or is_own or not is_brief
