"""A round's clock: when it starts, when it restarts, and when its time is void.

static/play/timers.js has the part that a phone needs, and a test holds the two together.
"""

from collections.abc import Iterable
from typing import NamedTuple

from make10web.play.clock import AGREE_WITHIN, HOUR, LONGEST

UNTIMED = 0  # The start of a clock that was changed while it ran.
LEFT_AFTER = HOUR  # With no move for this long, a clock that may restart does.


class Timer(NamedTuple):
    shown: int  # When the puzzle was first on screen.
    started: int  # Later than that if the clock has restarted, or waited while it was skipped.
    dealt: bool = False  # Whether the site chose the puzzle.


def running(
    known: Timer | None, now: int, restarts: bool, last_move: int = 0, dealt: bool = False
) -> Timer:
    """The clock of a puzzle that is on screen now."""
    if known is None:
        return Timer(now, now, dealt)
    was_left = restarts and now - max(known.started, last_move) > LEFT_AFTER
    return known._replace(started=now) if was_left else known


def merged(copies: Iterable[Timer | None]) -> Timer | None:
    """The earliest showing and the latest start, among copies of one round's clock."""
    if not (timers := list(filter(None, copies))):
        return None
    first = min(timers, key=lambda timer: (timer.shown, timer.dealt))
    return first._replace(started=max(timer.started for timer in timers))


class Reading(NamedTuple):
    """What a clock said at a win."""

    time: int | None = None
    is_sound: bool = False  # It was neither changed nor restarted.
    is_unbroken: bool = False  # Nor did it wait while its puzzle was skipped.


def reading(shown: int, started: int, won: int, restarts: bool) -> Reading:
    time = max(1, min(won - started, LONGEST))
    if started == UNTIMED or (restarts and time > LEFT_AFTER):
        return Reading()
    waited = started - shown
    return Reading(time, waited <= LEFT_AFTER, waited <= AGREE_WITHIN)


class Report(NamedTuple):
    """What a page says of its clock as it posts a move. Older pages and plain forms say less."""

    shown: int | None = None
    started: int | None = None
    dealt: bool = False
    elapsed: int | None = None  # The round's clock at the tap.
    sent: int | None = None  # The page's time of day as it sent the move.
    jumped: str = ""  # Whether that jumped “back” or “forward” during the round.


class Timing(NamedTuple):
    timer: Timer
    at: int  # When the move was made.
    is_timed: bool


def timing(report: Report, now: int, known: Timer | None) -> Timing:
    """A report, by the server's time of day."""
    elapsed, sent = report.elapsed, report.sent
    tapped = (report.started or 0) + (elapsed or 0)
    fast_by = max(0, sent - now, tapped - now) if sent else 0
    if report.started is None:  # The first release posted only `elapsed`.
        started = max(1, now - (elapsed or 0))
        timer = known or Timer(started, started)
    else:
        moments = min(report.started, report.shown or report.started), report.started
        shown, started = (max(1, min(moment - fast_by, now)) for moment in moments)
        timer = Timer(shown, started, report.dealt)
    # A phone that sleeps jumps forward too, but to the right time. An older script's clock
    # stopped at 0 if it went back.
    was_changed = (
        report.jumped == "back"
        or (report.jumped == "forward" and fast_by > AGREE_WITHIN)
        or (sent and elapsed == 0)
    )
    at = now if elapsed is None else min(timer.started + elapsed, now)
    return Timing(timer, at, not was_changed)
