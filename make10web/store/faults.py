"""Telling apart a database that is down, one that is damaged, and a mistake in our own SQL."""

import sqlite3

from sqlalchemy import exc

_REFUSED_STATEMENTS = (
    exc.ProgrammingError,
    exc.DataError,
    exc.IntegrityError,
    exc.NotSupportedError,
)
_NOT_ALLOWED = "42501"  # PostgreSQL files this among errors of syntax.
_DAMAGE = ("XX", "58P01")  # Its codes for corrupt data, and for a table whose file is gone.


class Mistake(Exception):
    """In our own SQL. It names the statement and none of its values, so it is safe to log."""

    def __init__(self, error: exc.SQLAlchemyError) -> None:
        super().__init__(f"{cause_of(error)}, in: {getattr(error, 'statement', 'no statement')}")


def is_mistake(error: exc.SQLAlchemyError) -> bool:
    if not isinstance(error, exc.DBAPIError):
        return not isinstance(error, exc.TimeoutError | exc.DisconnectionError)
    is_refused = isinstance(error, _REFUSED_STATEMENTS) and _sqlstate(error) != _NOT_ALLOWED
    return is_refused or _sqlite_code(error) == sqlite3.SQLITE_ERROR


def is_damage(error: exc.SQLAlchemyError) -> bool:
    in_sqlite = _sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return in_sqlite or _sqlstate(error).startswith(_DAMAGE)


def cause_of(error: Exception) -> str:
    """Only its first line, since PostgreSQL goes on to quote the row."""
    return str(getattr(error, "orig", None) or error).partition("\n")[0]


def _sqlstate(error: Exception) -> str:
    return getattr(getattr(error, "orig", None), "sqlstate", None) or ""


def _sqlite_code(error: Exception) -> int:
    """Without the part that says which kind."""
    return int(getattr(getattr(error, "orig", None), "sqlite_errorcode", 0)) & 0xFF
