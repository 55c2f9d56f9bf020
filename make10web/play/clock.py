"""Times on the game's clock, which counts tenths of a second."""

import time
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

HOUR = 36_000
DAY = 24 * HOUR
LONGEST = 10 * 999_999
AGREE_WITHIN = 50  # Two clocks' ideas of one moment can differ by this much.
_SYDNEY = ZoneInfo("Australia/Sydney")


def now() -> int:
    return int(time.time() * 10)


def day_of(moment: int) -> date:
    """The day changes at midnight in Sydney."""
    return datetime.fromtimestamp(moment / 10, _SYDNEY).date()


def today() -> date:
    return day_of(now())


def until_tomorrow() -> int:
    midnight = datetime.combine(today() + timedelta(1), datetime.min.time(), _SYDNEY)
    return int(10 * midnight.timestamp()) - now()


def duration(tenths: int, exact: bool = False) -> str:
    """`42.5 s`, `3 min 7 s`, `9 h 5 min`. Beside a rival's, a time is `exact` to the tenth."""
    hours, minutes, seconds = tenths // HOUR, tenths // 600 % 60, tenths // 10 % 60
    parts = [f"{hours} h"] * bool(hours) + [f"{minutes} min"] * bool(hours or minutes)
    if exact or not parts:
        return " ".join([*parts, f"{seconds}.{tenths % 10} s"])
    return " ".join([*parts, f"{seconds} s"][:2])
