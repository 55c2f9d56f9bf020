"""A CSV that a spreadsheet opens as it was meant."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO

from flask import Response

from make10web.web import downloads

_FORMULA = r"[=+\-@＝＋－＠]"
# The only words in something that a spreadsheet reads as a number, a date or a time.
_NUMBER_WORDS = re.compile(
    r"(?<![a-z])((jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]*"
    r"|[ap]m?|[et]|st|nd|rd|th)(?![a-z])"
)


def download(rows: Iterable[Iterable[object]], filename: str) -> Response:
    def lines() -> Iterator[str]:
        yield "\N{BYTE ORDER MARK}"  # Without it, a spreadsheet garbles names in other scripts.
        for row in rows:
            csv.writer(line := StringIO()).writerow(row)
            yield line.getvalue()

    response = downloads.whole(lines(), "text/csv")
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response


def sum_as_text(text: str) -> str:
    """A spreadsheet would run some as a formula, and take 11-2/2 for a date."""
    return f"'{text}" if re.match(f"{_FORMULA}|[0-9]+([-/][0-9]+)+$", text) else text


def name_as_text(name: str) -> str:
    """It would also change 007, 1e3, Mar 5, 5% and true."""
    lower = name.lower()
    is_number = re.search(r"\d", name) and not re.search(r"[^\W\d]", _NUMBER_WORDS.sub("", lower))
    is_other = re.match(f"{_FORMULA}|['#]|(true|false)$", lower)
    return f"'{name}" if is_number or is_other else name
