"""Small pieces of English."""

from collections.abc import Iterable
from datetime import date


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 way`, `3 ways`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """`6, 1 and 4`."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def signed(number: float) -> str:
    """A number with a real minus sign."""
    return str(number).replace("-", "−")


def ordinal(number: int) -> str:
    """`1st`, `12th`, `22nd`."""
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"


def short_date(day: date) -> str:
    """`Fri 25 Dec`."""
    return f"{day:%a} {day.day} {day:%b}"
