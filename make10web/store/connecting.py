"""Reaching a database, its transactions, and bringing its tables up to date."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import SQLAlchemyError

from make10web.store.tables import FORMAT, probes
from make10web.user_input import BadSetting

PATIENCE_SECONDS = 2
KNOWN_FORMATS = [str(number) for number in range(1, int(FORMAT) + 1)]
_PROBE_BYTES = 16_000  # Written out, this takes more new pages than a move does.
_MIGRATING = Lock()  # Alembic keeps its state in globals.


class NotUtf8(BadSetting):
    """No later attempt can go better, so the site doesn't start."""


def engine_for(url: URL) -> Engine:
    """Each statement commits by itself, so SQLite's one lock is never held while Python runs."""
    engine = create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        json_deserializer=_read_json,
        pool_timeout=PATIENCE_SECONDS,
        pool_use_lifo=True,  # The one last used has the statements and pages that are wanted.
    )
    event.listen(engine, "do_connect", _set_options)
    event.listen(engine, "connect", _set_up_sqlite if file_of(url) else _set_up_server)
    return engine


def file_of(url: URL) -> Path | None:
    """Only SQLite has one."""
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def make_file(url: URL) -> None:
    if (file := file_of(url)) and not file.exists():
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)


@contextmanager
def transaction(connection: Connection, alone: bool = False) -> Iterator[None]:
    """One that is `alone` overlaps no other. On SQLite, none ever does."""
    is_sqlite = connection.dialect.name == "sqlite"
    connection.exec_driver_sql("BEGIN IMMEDIATE" if is_sqlite else "BEGIN")
    try:
        if not is_sqlite:
            connection.exec_driver_sql(
                f"SELECT pg_advisory_xact_lock{'' if alone else '_shared'}(10)"
            )
        yield
        connection.exec_driver_sql("COMMIT")
    except BaseException:
        with suppress(SQLAlchemyError):  # A full disk has already rolled it back.
            connection.exec_driver_sql("ROLLBACK")
        raise


def format_of(connection: Connection) -> str | None:
    """Its format, or None if it has no tables yet. This refuses one that the site can't use."""
    if connection.dialect.name != "sqlite":
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding != "UTF8":
            raise NotUtf8(
                f"The PostgreSQL database is in {encoding}, and the site needs UTF-8. "
                "Make one with “createdb --owner=USER --encoding=UTF8 --template=template0 NAME”."
            )
    found = MigrationContext.configure(connection).get_current_revision()
    if found and found not in KNOWN_FORMATS:
        raise BadSetting(
            f"The database is in format {found}, from a newer release of Make 10. This one knows "
            f"formats up to {FORMAT}. Install the newer release, or restore an older backup."
        )
    return found


def upgrade(connection: Connection, to: str = FORMAT) -> None:
    """Use it in a transaction that is alone."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "make10web.store:migrations")
    if connection.dialect.name != "sqlite":
        connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
    with _MIGRATING:
        command.upgrade(config, to)


def try_writing(connection: Connection) -> None:
    """Store something, and delete it. A write that needs no room would succeed on a full disk."""
    connection.execute(probes.insert(), {"filler": secrets.token_hex(_PROBE_BYTES)})
    connection.execute(probes.delete())


def _read_json(text: str | bytes) -> Any:
    """A damaged cell is left for its table's reader to report, and spoils no other."""
    try:
        return json.loads(text)
    except (TypeError, ValueError):
        return None


def _set_options(dialect: Any, record: object, args: object, options: dict[str, object]) -> None:
    if dialect.name == "sqlite":
        options.setdefault("timeout", PATIENCE_SECONDS)
    else:
        options.setdefault("connect_timeout", PATIENCE_SECONDS)
        options.setdefault("client_encoding", "utf8")


def _set_up_sqlite(driver: Any, record: object) -> None:
    driver.execute("PRAGMA foreign_keys=ON")
    # A commit returns only once it is on the disk. The second of these is for macOS.
    driver.execute("PRAGMA synchronous=FULL")
    driver.execute("PRAGMA fullfsync=ON")


def _set_up_server(driver: Any, record: object) -> None:
    driver.execute(f"SET lock_timeout = '{PATIENCE_SECONDS}s'; SET statement_timeout = '30s'")
    driver.commit()
