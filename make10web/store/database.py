"""Reaching the database, bringing it up to date, and carrying on when it is down."""

import logging
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.util import CommandError
from sqlalchemy import URL, Connection, create_engine, event, func, select
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError

from make10web.store.tables import FORMAT

PATIENCE_SECONDS = 2
_TRIES = 40  # Each clash means that another write got through, so this many can overlap.
_MIGRATING = Lock()  # Alembic keeps its state in globals.
_LOCK_ALONE = select(func.pg_advisory_xact_lock(10))
_LOCK_SHARED = select(func.pg_advisory_xact_lock_shared(10))
_log = logging.getLogger(__name__)

Result = TypeVar("Result")
Work = Callable[[Connection], Result]


class Unavailable(Exception):
    """The database is locked, full, read-only or out of reach."""


class Clash(Exception):
    """Another write came between a read and its write. The work is done again."""


class Database:
    """Each statement commits by itself, so SQLite's one lock is never held while Python runs."""

    def __init__(self, url: URL) -> None:
        self._is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = create_engine(url, isolation_level="AUTOCOMMIT", hide_parameters=True)
        event.listen(self.engine, "do_connect", _limit_waits)
        event.listen(self.engine, "connect", _set_up_sqlite if self._is_sqlite else _set_up_server)
        weakref.finalize(self, self.engine.dispose)
        self._is_current = False
        self._reads, self._writes = _Fuse("read"), _Fuse("written")
        with suppress(Unavailable):
            self.read(lambda connection: None)

    def read(self, work: Work[Result]) -> Result:
        with self._reads.guard():
            return self._run(work)

    def write(self, work: Work[Result]) -> Result:
        with self._writes.guard():
            return self._run(work)

    def transact(self, work: Work[Result], alone: bool = False) -> Result:
        """Write all or nothing. Work that is done `alone` overlaps no other transaction."""

        def whole(connection: Connection) -> Result:
            with self._transaction(connection, alone):
                return work(connection)

        return self.write(whole)

    def _run(self, work: Work[Result]) -> Result:
        for _ in range(_TRIES):
            try:
                if not self._is_current:
                    self._migrate()
                with self.engine.connect() as connection:
                    return work(connection)
            except (Clash, IntegrityError):
                continue
            except DBAPIError as error:
                self._is_current = False  # It may come back empty, or from a backup.
                if not error.connection_invalidated:
                    raise
        raise Unavailable

    @contextmanager
    def _transaction(self, connection: Connection, alone: bool) -> Iterator[None]:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if self._is_sqlite else "BEGIN")
        try:
            if not self._is_sqlite:  # There, every transaction is alone.
                connection.execute(_LOCK_ALONE if alone else _LOCK_SHARED)
            yield
            connection.exec_driver_sql("COMMIT")
        except BaseException:
            with suppress(SQLAlchemyError):  # A full disk has already rolled it back.
                connection.exec_driver_sql("ROLLBACK")
            raise

    def _migrate(self) -> None:
        """Workers that start together take turns, and all but the first find nothing to do."""
        if self._is_sqlite and not (file := Path(self.engine.url.database or "")).exists():
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.touch(mode=0o600)
        with self.engine.connect() as connection:
            if self._is_sqlite:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            if MigrationContext.configure(connection).get_current_revision() != FORMAT:
                config = Config(attributes={"connection": connection})
                config.set_main_option("script_location", "make10web.store:migrations")
                with _MIGRATING, self._transaction(connection, alone=True):
                    if not self._is_sqlite:
                        connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
                    command.upgrade(config, "head")
        self._is_current = True


class _Fuse:
    """After a failure, one request at a time finds out if it is over. The others don't wait."""

    def __init__(self, verb: str) -> None:
        self._verb, self._is_blown, self._trial = verb, False, Lock()

    @contextmanager
    def guard(self) -> Iterator[None]:
        is_trial = self._is_blown
        if is_trial and not self._trial.acquire(timeout=0.05):
            raise Unavailable
        try:
            yield
            self._is_blown = False
        except (SQLAlchemyError, CommandError, OSError) as error:
            if not self._is_blown:
                _log.error("The database can’t be %s: %s", self._verb, error)
            self._is_blown = True
            raise Unavailable from error
        finally:
            if is_trial:
                self._trial.release()


def _limit_waits(dialect: Any, record: object, args: object, options: dict[str, object]) -> None:
    if dialect.name == "sqlite":
        options.setdefault("timeout", PATIENCE_SECONDS)
    else:
        options.setdefault("connect_timeout", PATIENCE_SECONDS)
        options.setdefault("tcp_user_timeout", 1000 * PATIENCE_SECONDS)


def _set_up_sqlite(driver: Any, record: object) -> None:
    driver.execute("PRAGMA foreign_keys=ON")
    # A commit outlives the process at once, and a power cut from the next checkpoint.
    driver.execute("PRAGMA synchronous=NORMAL")


def _set_up_server(driver: Any, record: object) -> None:
    driver.execute(f"SET lock_timeout = '{PATIENCE_SECONDS}s'; SET statement_timeout = '30s'")
    driver.commit()
