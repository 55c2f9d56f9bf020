"""Small pieces of English."""

from collections.abc import Iterable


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
