"""Letting only a few requests run at once.

The server has many threads, so that a class can wait for a search and a stalled upload holds up
nobody. But Python runs one at a time, and threads that compete for it only slow each other down.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Semaphore

from flask import Flask, g, request

AT_ONCE = 3  # So that a read and a write can both hang on the database, and pages still come.


class Admission:
    def __init__(self, app: Flask) -> None:
        self._places = Semaphore(AT_ONCE)
        app.before_request(self._admit)
        app.teardown_request(self._release)

    def _admit(self) -> None:
        request.get_data()  # Before taking a place, since a phone's upload can stall.
        g.is_admitted = self._places.acquire()

    def _release(self, error: BaseException | None) -> None:
        if g.pop("is_admitted", False):
            self._places.release()

    @contextmanager
    def standing_aside(self) -> Iterator[None]:
        """Give up this request's place while it waits for something slow."""
        self._release(None)
        try:
            yield
        finally:
            self._admit()
