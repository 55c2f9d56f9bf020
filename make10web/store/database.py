"""Doing work on the database, and carrying on when it is down."""

import logging
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from threading import Lock
from typing import Any, TypeVar

from sqlalchemy import URL, Connection
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from make10web.store import connecting
from make10web.store.faults import Mistake, cause_of, is_mistake
from make10web.store.tables import FORMAT
from make10web.store.watchdog import hanging_up
from make10web.user_input import BadSetting

SILENCE_SECONDS = 3  # Longer than a wait for a lock.
_LONG_WORK_SECONDS = 30
_CLASHES = 40  # Each means that another write got through, so this many can overlap.
# A key can be taken, a player merged away or a table replaced just before a statement. If it keeps
# being refused, the statement is at fault.
_REFUSALS = 3
_log = logging.getLogger(__name__)

Result = TypeVar("Result")
Work = Callable[[Connection], Result]


class Unavailable(Exception):
    """The database is locked, full, read-only or out of reach."""


class Clash(Exception):
    """Another write came between a read and its write. The work is done again."""


class Database:
    def __init__(self, url: URL) -> None:
        self.engine = connecting.engine_for(url)
        weakref.finalize(self, self.engine.dispose)
        self._is_current = False
        self._queue = Lock() if connecting.file_of(url) else None
        self._reads, self._writes = _Fuse("read"), _Fuse("written")
        with suppress(Unavailable), self._reads.guard(refuses=connecting.NotUtf8):
            self._migrate()

    def read(self, work: Work[Result]) -> Result:
        with self._reads.guard():
            return self._run(work)

    def write(self, work: Work[Result], seconds: float = SILENCE_SECONDS) -> Result:
        with self._writes.guard():
            return self._run(work, seconds)

    def transact(self, work: Work[Result], alone: bool = False) -> Result:
        """Write all or nothing. Work that is done `alone` overlaps no other transaction."""

        def whole(connection: Connection) -> Result:
            with connecting.transaction(connection, alone):
                return work(connection)

        with self._writes.guard(), _queueing(self._queue):
            return self._run(whole, _LONG_WORK_SECONDS if alone else SILENCE_SECONDS)

    def _run(self, work: Work[Result], seconds: float = SILENCE_SECONDS) -> Result:
        started, refusals = time.monotonic(), 0
        for _ in range(_CLASHES):
            if not self._is_current:
                self._migrate()
            try:
                with self.engine.connect() as connection, _watched(connection, seconds):
                    return work(connection)
            except Clash:
                continue
            except SQLAlchemyError as error:
                # It may come back empty, or from a backup.
                self._is_current &= isinstance(error, IntegrityError)
                if time.monotonic() - started > seconds:
                    raise TimeoutError(f"it gave no answer for {seconds} s") from error
                if is_mistake(error):
                    if (refusals := refusals + 1) > _REFUSALS:
                        raise Mistake(error).with_traceback(error.__traceback__) from None
                elif not getattr(error, "connection_invalidated", False):  # That one was just old.
                    raise
        raise TimeoutError(f"other writes came first {_CLASHES} times")

    def _migrate(self) -> None:
        """Workers that start together take turns, and all but the first find nothing to do."""
        self.engine.dispose()  # A connection that opened on read-only storage stays read-only.
        connecting.make_file(self.engine.url)
        with self.engine.connect() as connection:
            with _watched(connection, SILENCE_SECONDS):
                found = connecting.format_of(connection)
            if connection.dialect.name == "sqlite":
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            if found != FORMAT:
                with connecting.transaction(connection, alone=True):
                    connecting.upgrade(connection)
        self._is_current = True


@contextmanager
def _queueing(queue: "Lock | None") -> Iterator[None]:
    """SQLite has no queue for its lock: each writer sleeps and tries again, and some never win."""
    if queue and not queue.acquire(timeout=connecting.PATIENCE_SECONDS):
        raise TimeoutError("database is locked")
    try:
        yield
    finally:
        if queue:
            queue.release()


def _watched(connection: Connection, seconds: float) -> AbstractContextManager[None]:
    driver: Any = connection.connection.driver_connection
    is_local = connection.dialect.name == "sqlite"
    return nullcontext() if is_local else hanging_up(driver.fileno(), seconds)


class _Fuse:
    """After a failure, one request at a time finds out if it is over. The others don't wait."""

    def __init__(self, verb: str) -> None:
        self._verb, self._is_blown, self._trial = verb, False, Lock()

    @contextmanager
    def guard(self, refuses: type[Exception] | tuple[()] = ()) -> Iterator[None]:
        is_trial = self._is_blown
        if is_trial and not self._trial.acquire(timeout=0.005):
            raise Unavailable
        try:
            yield
            if is_trial:
                self._is_blown = False
        except refuses:
            raise
        except (SQLAlchemyError, BadSetting, OSError) as error:
            if not self._is_blown:
                _log.error("The database can’t be %s: %s", self._verb, cause_of(error))
            self._is_blown = True
            raise Unavailable from error
        finally:
            if is_trial:
                self._trial.release()
