"""Having requests take turns.

The server has many threads, so that a class can wait for a search. But Python runs one at a time,
and threads that compete for it only slow each other down. So a request starts when an earlier one
has finished, or has had its turn. Whatever makes that one slow, it holds up nobody for longer.
"""

import time
from collections import deque
from collections.abc import Iterable
from threading import Event, Lock, local
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

# If requests start faster than this, a worker that has fallen behind never catches up.
TURNS_A_SECOND = 40

_own = local()


def end_turn() -> None:
    """For a request that is about to wait, so that a crowd of them holds up nobody at all."""
    if hasattr(_own, "is_over"):
        _own.is_over.set()


def taking_turns(app: WSGIApplication, at_once: int) -> WSGIApplication:
    """Rooms have a queue of their own, since all of a room asks at once when its race ends."""
    rooms, others = _queued(app, at_once), _queued(app, at_once)

    def choose(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        return (rooms if "/room/" in environ.get("PATH_INFO", "") else others)(environ, start)

    return choose


def _queued(app: WSGIApplication, at_once: int) -> WSGIApplication:
    queue, turns = Lock(), deque([(Event(), 0.0) for _ in range(at_once)])

    def in_turn(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        _own.is_over = is_over = Event()
        with queue:
            earlier, ends = turns.popleft()
            earlier.wait(max(0, ends - time.monotonic()))
            turns.append((is_over, time.monotonic() + at_once / TURNS_A_SECOND))
        try:
            return app(environ, start)
        finally:
            is_over.set()

    return in_turn
