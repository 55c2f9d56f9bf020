"""Hanging up on a PostgreSQL that has stopped answering.

Its own timeouts can't help when it is what has stopped, and its driver has none for a query.
"""

import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from threading import Lock, Thread

_deadlines: dict[int, float] = {}  # By each watched socket's descriptor.
_lock = Lock()


@contextmanager
def hanging_up(descriptor: int, seconds: float) -> Iterator[None]:
    _start_watching()
    # A copy, since the driver may close its own, and the number then go to another socket.
    own = socket.dup(descriptor)
    with _lock:
        _deadlines[own] = time.monotonic() + seconds
    try:
        yield
    finally:
        with _lock:
            del _deadlines[own]
            socket.close(own)


@cache
def _start_watching() -> None:
    Thread(target=_watch, daemon=True).start()


def _watch() -> None:
    while True:
        time.sleep(0.25)
        with _lock:
            for descriptor, deadline in _deadlines.items():
                if time.monotonic() > deadline:
                    with suppress(OSError), socket.socket(fileno=socket.dup(descriptor)) as late:
                        late.shutdown(socket.SHUT_RDWR)
