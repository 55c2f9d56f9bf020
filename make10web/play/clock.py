"""Times on the game's clock, which counts tenths of a second."""

import time
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

SECOND = 10
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LONGEST = 999_999 * SECOND
AGREE_WITHIN = 5 * SECOND  # Two clocks' ideas of one moment can differ by this much.
_SYDNEY = ZoneInfo("Australia/Sydney")


def now() -> int:
    return int(time.time() * 10)


def day_of(moment: int) -> date:
    """The day changes at midnight in Sydney."""
    return datetime.fromtimestamp(moment / 10, _SYDNEY).date()


def today() -> date:
    return day_of(now())


def end_of(day: date) -> int:
    """Its last moment."""
    midnight = datetime.combine(day + timedelta(1), datetime.min.time(), _SYDNEY)
    return int(10 * midnight.timestamp()) - 1


def until_tomorrow() -> int:
    return end_of(today()) + 1 - now()


def duration(tenths: int, exact: bool = False) -> str:
    """`42.5 s`, `3 min 7 s`, `9 h 5 min`. Beside a rival's, a time is `exact` to the tenth."""
    hours, minutes, seconds = tenths // HOUR, tenths // MINUTE % 60, tenths // SECOND % 60
    parts = [f"{hours} h"] * bool(hours) + [f"{minutes} min"] * bool(hours or minutes)
    if exact or not parts:
        return " ".join([*parts, f"{seconds}.{tenths % 10} s"])
    return " ".join([*parts, f"{seconds} s"][:2])
