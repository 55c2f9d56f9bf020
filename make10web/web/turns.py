"""Taking turns at heavy searches, so that ordinary pages stay quick and memory stays bounded.

Nobody can tell beforehand which searches are heavy. So each one just starts, and needs the turn
only once it has taken LIGHT_STEPS.
"""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from threading import Lock
from typing import Any, TypeVar

from werkzeug.exceptions import ServiceUnavailable

from make10web.effort import Spend

LIGHT_STEPS = 120_000
RETRY_SECONDS = 2
_BRIEF_WAIT, _LONG_WAIT = 0.1, 10.0

Result = TypeVar("Result")

# There is one turn. Python runs one thread at a time, so a second would only cost memory.
_turn, _next_in_line = Lock(), Lock()
_running: dict[Hashable, "_Search"] = {}
_running_lock = Lock()


def run(key: Hashable, work: Callable[[Spend], Result]) -> Result:
    """Do a search, or wait for the running one that has the same key. Raises a 503 when busy."""
    mine = _Search()
    with _running_lock:
        search = _running.setdefault(key, mine)
    if search is mine:
        try:
            mine.run(work)
        finally:
            del _running[key]
    else:
        search.is_shared = True
    result: Result | None = search.outcome.result()
    if result is None:
        raise ServiceUnavailable(retry_after=RETRY_SECONDS)
    return result


class _Busy(Exception):
    """Calls a search off."""


class _Search:
    def __init__(self) -> None:
        self.outcome: Future[Any] = Future()  # Its result is None if it was called off.
        self.is_shared = False
        self._spent, self._has_turn = 0, False

    def run(self, work: Callable[[Spend], object]) -> None:
        try:
            self.outcome.set_result(work(self._spend))
        except _Busy:  # Not passed on, since its traceback would keep the search's tables alive.
            self.outcome.set_result(None)
        except Exception as error:
            self.outcome.set_exception(error)
        finally:
            if self._has_turn:
                _turn.release()

    def _spend(self, steps: int) -> None:
        self._spent += steps
        if self._spent > LIGHT_STEPS and not self._has_turn:
            self._has_turn = _turn.acquire(timeout=_BRIEF_WAIT) or self._wait_in_line()
            if not self._has_turn:
                raise _Busy

    def _wait_in_line(self) -> bool:
        """One search that several people want, such as a class with one link, may wait longer."""
        if not (self.is_shared and _next_in_line.acquire(blocking=False)):
            return False
        try:
            return _turn.acquire(timeout=_LONG_WAIT)
        finally:
            _next_in_line.release()
