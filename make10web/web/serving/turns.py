"""Having requests take turns.

The server has many threads, so that a class can wait for a search. But Python runs one at a time,
and threads that compete for it only slow each other down. So a request starts when an earlier one
has finished, or has had its turn. Whatever makes that one slow, it holds up nobody for longer.
"""

import time
from collections import deque
from collections.abc import Iterable
from threading import Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

# If requests start faster than this, a worker that has fallen behind never catches up.
TURNS_A_SECOND = 40


def taking_turns(app: WSGIApplication, at_once: int) -> WSGIApplication:
    queue, turns = Lock(), deque([(Lock(), 0.0) for _ in range(at_once)])

    def in_turn(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        running = Lock()
        with running:
            with queue:
                earlier, ends = turns.popleft()
                earlier.acquire(timeout=max(0, ends - time.monotonic()))
                turns.append((running, time.monotonic() + at_once / TURNS_A_SECOND))
            return app(environ, start)

    return in_turn
