"""Times on the game's clock, which counts tenths of a second."""

import re
import time
from datetime import date

from make10web.play.daily import sydney_date
from make10web.user_input import BadInput

HOUR = 36_000
DAY = 24 * HOUR
LONGEST = 10 * 999_999


def now() -> int:
    return int(time.time() * 10)


def day_of(moment: int) -> date:
    return sydney_date(moment / 10)


def today() -> date:
    return day_of(now())


def read_beat(text: str) -> int | None:
    """A challenge's time to beat, which its address gives in seconds."""
    if not text:
        return None
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,3})?", text):
        raise BadInput("The time to beat must be a number of seconds, like 42.5. Check the link.")
    return min(round(float(text) * 10), LONGEST)


def write_beat(tenths: int | None) -> str | None:
    return None if tenths is None else f"{tenths // 10}.{tenths % 10}".removesuffix(".0")


def duration(tenths: int) -> str:
    """`42.5 s`, `3 min 7 s`, `9 h 5 min`."""
    hours, minutes, seconds = tenths // HOUR, tenths // 600 % 60, tenths // 10 % 60
    if hours:
        return f"{hours} h {minutes} min"
    return f"{minutes} min {seconds} s" if minutes else f"{seconds}.{tenths % 10} s"
