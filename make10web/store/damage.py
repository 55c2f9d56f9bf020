"""Finding that a database is damaged, and setting it aside so that a backup can take its place."""

from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection, inspect
from sqlalchemy.exc import SQLAlchemyError

from make10web.store import backups, connecting, faults
from make10web.store.tables import TABLE_NAMES
from make10web.user_input import BadSetting


def found_in(connection: Connection) -> str | None:
    """Why this release can't read all of it, if it can't."""
    try:
        if connection.dialect.name == "sqlite":
            verdict = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
            if verdict != "ok":
                return " ".join(verdict.split())
        connecting.format_of(connection)
        backups.counts(connection)
    except connecting.NotUtf8:
        raise
    except BadSetting:
        return "it is in a format that this release doesn’t know"
    except SQLAlchemyError as error:
        if not (faults.is_damage(error) or faults.is_mistake(error)):
            raise
        return faults.cause_of(error)
    return None


def set_file_aside(file: Path) -> Path:
    """With its log, which must never be played over another database."""
    aside = file.with_name(f"{file.name}.{_name()}")
    for ending in ("-wal", "-shm", "-journal", ""):
        if (part := Path(f"{file}{ending}")).exists():
            part.rename(f"{aside}{ending}")
    return aside


def set_tables_aside(connection: Connection) -> str:
    """In PostgreSQL, into a schema of their own. Gives its name."""
    schema, ours = _name(), {*TABLE_NAMES, "alembic_version"}
    with connecting.transaction(connection, alone=True):
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
        for name in ours.intersection(inspect(connection).get_table_names()):
            connection.exec_driver_sql(f"ALTER TABLE {name} SET SCHEMA {schema}")
    return schema


def _name() -> str:
    return f"damaged_{datetime.now(UTC):%Y%m%d_%H%M%S_%f}"
