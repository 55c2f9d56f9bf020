"""A backup: the database and the key in one file, which either kind of database can restore.

It is lines of JSON in gzip, whose checksum shows any damage. docs/addresses.md gives the format.
"""

import gzip
import json
import os
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import JSON, Connection, MetaData, Table, Text, cast, column, select, table

from make10web.store import connecting
from make10web.store.tables import FORMAT, TABLE_NAMES, metadata
from make10web.user_input import BadSetting

NAME, VERSION = "make10web backup", 1
_ROWS_AT_ONCE = 500
_JSON_COLUMNS = {c.name for t in metadata.tables.values() for c in t.c if isinstance(c.type, JSON)}
_STRICT_JSON = json.JSONDecoder(parse_constant=int)  # Which refuses NaN and Infinity.
_WRONG_SHAPE = (ValueError, KeyError, TypeError, AttributeError)


class Contents(NamedTuple):
    format: str  # The database's.
    key: str
    rows: int
    damaged: int  # Cells that should hold JSON, and don't.


def write(connection: Connection, key: str, path: Path) -> Contents:
    """Save the database as it is at one moment, while others go on writing to it."""
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        try:
            with gzip.open(file, "wt", encoding="ascii", compresslevel=3) as lines:
                lines.writelines(json.dumps(line) + "\n" for line in _dump(connection, key))
            file.flush()
            os.fsync(file.fileno())
            return check(path)
        except BaseException:
            path.unlink()
            raise


def _dump(connection: Connection, key: str) -> Iterator[dict[str, Any]]:
    if connection.dialect.name == "sqlite":
        driver: Any = connection.connection.driver_connection
        driver.text_factory = partial(str, encoding="utf-8", errors="replace")  # For damaged cells.
        connection.exec_driver_sql("BEGIN")
    else:
        connection.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
    yield {"name": NAME, "version": VERSION, "format": connecting.format_of(connection), "key": key}
    count = 0
    for each in _tables(connection):
        # JSON is copied as text, which is quicker, and keeps even a damaged cell as it is.
        query = select(*(cast(c, Text) if isinstance(c.type, JSON) else c for c in each.c))
        for rows in connection.execute(
            query.execution_options(yield_per=_ROWS_AT_ONCE)
        ).partitions():
            count += len(rows)
            yield {"table": each.name, "columns": each.c.keys(), "rows": list(map(list, rows))}
    connection.exec_driver_sql("COMMIT")
    yield {"total": count}


def check(path: Path) -> Contents:
    """Read all of a backup, and refuse it unless it is whole and this release can restore it."""
    try:
        lines = _read(path)
        head = next(lines)
        if head["name"] != NAME:
            raise ValueError
        if head["version"] != VERSION or head["format"] not in connecting.KNOWN_FORMATS:
            raise BadSetting(
                f"{path} is from a newer release of Make 10. Restore it with that one."
            )
        count, damaged, last = 0, 0, head
        for last in lines:
            count += len(last.get("rows", ()))
            damaged += _empty_damaged_cells(last)
        if last["total"] != count:
            raise ValueError
        return Contents(head["format"], head["key"], count, damaged)
    except (gzip.BadGzipFile, zlib.error, EOFError, StopIteration, *_WRONG_SHAPE):
        raise BadSetting(f"{path} is damaged, or isn’t a Make 10 backup.") from None


def restore(connection: Connection, path: Path, contents: Contents) -> None:
    """Replace everything with a backup that has been checked. Use it in a transaction."""
    for each in reversed(_tables(connection)):
        each.drop(connection)
    connection.exec_driver_sql("DROP TABLE IF EXISTS alembic_version")
    connecting.upgrade(connection, contents.format)
    for line in _read(path):
        if names := line.get("columns"):
            if contents.damaged:
                _empty_damaged_cells(line)
            rows = [dict(zip(names, row, strict=True)) for row in line["rows"]]
            connection.execute(table(line["table"], *map(column, names)).insert(), rows)
    connecting.upgrade(connection, FORMAT)


def _empty_damaged_cells(line: dict[str, Any]) -> int:
    """PostgreSQL would refuse them, and the site reads them as empty anyway. Gives how many."""
    damaged = 0
    for index, name in enumerate(line.get("columns", ())):
        for row in line["rows"] if name in _JSON_COLUMNS else ():
            if row[index] != "[]" and not _is_json(row[index]):
                row[index], damaged = "null", damaged + 1
    return damaged


def _is_json(text: str) -> bool:
    try:
        _STRICT_JSON.decode(text)
    except (*_WRONG_SHAPE, RecursionError):
        return False
    return True


def counts(connection: Connection) -> dict[str, int]:
    """How many rows each of the site's tables has, in a database of any format."""
    total = "SELECT count(*) FROM {}"
    return {
        each.name: connection.exec_driver_sql(total.format(each.name)).scalar_one()
        for each in _tables(connection)
    }


def _tables(connection: Connection) -> list[Table]:
    """The site's own, as this database has them, with each after those that it refers to."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name in TABLE_NAMES)
    return found.sorted_tables


def _read(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="ascii") as lines:
        yield from map(json.loads, lines)
