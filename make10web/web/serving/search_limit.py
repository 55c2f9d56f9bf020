"""The limit on searches, which keeps ordinary pages quick and memory bounded.

Nobody can tell beforehand which searches are heavy. So each starts in its request's own thread with
a small allowance of steps. If that runs out it starts again in a lane, which is one thread with a
queue, and then in the next lane. The heaviest all use one thread, and so one heap.
"""

import math
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import BoundedSemaphore, Lock
from typing import Any, TypeVar

from cachetools import LRUCache
from werkzeug.exceptions import ServiceUnavailable

from make10web.metering import Spend, capped
from make10web.web.serving.turns import end_turn

LIGHT_STEPS = 60_000  # More than any four numbers take with no rules added.
LANES = ((400_000, 60), (math.inf, 4))  # The steps that each allows, and the searches it holds.
MAX_WAITING = 80  # Each request that waits holds one of the server's threads.
PATIENCE_SECONDS = 10
RETRY_SECONDS = 2

Result = TypeVar("Result")


class _TooHeavy(Exception):
    """Calls a search off, so that it starts again in the next lane."""


class Busy(ServiceUnavailable):
    def __init__(self) -> None:
        super().__init__(retry_after=RETRY_SECONDS)


class SearchLimit:
    def __init__(self) -> None:
        self._lanes = [(ThreadPoolExecutor(1), BoundedSemaphore(room)) for _, room in LANES]
        self._waiting = BoundedSemaphore(MAX_WAITING)
        self._lock = Lock()
        self._running: dict[Hashable, Future[Any]] = {}
        self._lane_of: LRUCache[Hashable, int] = LRUCache(500)  # So that a retry skips the rest.

    def run(self, key: Hashable, work: Callable[[Spend], Result], light: bool = True) -> Result:
        """Do a search, or wait for the running one with the same key. Raises `Busy` when full.

        A search goes on after its requests have stopped waiting, so `work` should remember its
        result. If it is unlikely to be `light`, it goes straight to a lane.
        """
        if light and key not in self._lane_of:
            with suppress(_TooHeavy):
                return work(_allowance(LIGHT_STEPS))
        with self._lock:
            if (outcome := self._running.get(key)) is None:
                outcome = self._running[key] = Future()
                self._queue(key, work, self._lane_of.get(key, 0))
        result: Result = self._wait_for(outcome)
        return result

    def _wait_for(self, outcome: Future[Any]) -> Any:
        if not self._waiting.acquire(blocking=False):
            raise Busy
        end_turn()
        try:
            return outcome.result(PATIENCE_SECONDS)
        except TimeoutError:
            raise Busy from None
        finally:
            self._waiting.release()

    def _queue(self, key: Hashable, work: Callable[[Spend], object], lane: int) -> None:
        thread, room = self._lanes[lane]
        self._lane_of[key] = lane
        if room.acquire(blocking=False):
            thread.submit(self._search, key, work, lane)
        else:
            self._running.pop(key).set_exception(Busy())

    def _search(self, key: Hashable, work: Callable[[Spend], object], lane: int) -> None:
        outcome = self._running[key]
        try:
            with suppress(_TooHeavy):
                outcome.set_result(work(_allowance(LANES[lane][0])))
        except Exception as error:
            outcome.set_exception(error)
        with self._lock:
            self._lanes[lane][1].release()
            if outcome.done():
                del self._running[key]
            else:
                self._queue(key, work, lane + 1)


def _allowance(steps: float) -> Spend:
    return capped(steps, stop=_TooHeavy).spend
