"""Times on the game's clock, which counts tenths of a second."""

import time
from datetime import date

from make10web.play.daily import sydney_date

HOUR = 36_000
DAY = 24 * HOUR
LONGEST = 10 * 999_999


def now() -> int:
    return int(time.time() * 10)


def day_of(moment: int) -> date:
    return sydney_date(moment / 10)


def today() -> date:
    return day_of(now())


def duration(tenths: int, exact: bool = False) -> str:
    """`42.5 s`, `3 min 7 s`, `9 h 5 min`. Beside a rival's, a time is `exact` to the tenth."""
    hours, minutes, seconds = tenths // HOUR, tenths // 600 % 60, tenths // 10 % 60
    parts = [f"{hours} h"] * bool(hours) + [f"{minutes} min"] * bool(hours or minutes)
    if exact or not parts:
        return " ".join([*parts, f"{seconds}.{tenths % 10} s"])
    return " ".join([*parts, f"{seconds} s"][:2])
