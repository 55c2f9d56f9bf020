"""The tables. Moments and times are in tenths of a second. A change here needs a migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
)

FORMAT = "1"  # The latest migration's revision.

metadata = MetaData()


def _player(**options: Any) -> Column[str]:
    return Column("player", Text, ForeignKey("players.id", ondelete="CASCADE"), **options)


def _partial_index(name: str, *columns: str) -> Index:
    """It holds only the rows that have its last column."""
    has_it = text(f"{columns[-1]} IS NOT NULL")
    return Index(name, *columns, sqlite_where=has_it, postgresql_where=has_it)


players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seen", BigInteger, nullable=False, index=True),
)
# A device with no player was signed out. Its row stays, so that it can bring nothing back.
devices = Table(
    "devices",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("seen", BigInteger, nullable=False, index=True),
)
rounds = Table(
    "rounds",
    metadata,
    _player(primary_key=True),
    Column("terms", Text, primary_key=True),
    Column("numbers", Text, primary_key=True),
    Column("occasion", Text, primary_key=True),
    Column("version", Integer, nullable=False),  # Counts its writes, so that none hides another.
    Column("started", BigInteger, nullable=False),
    Column("dealt", Boolean, nullable=False),
    Column("clock", BigInteger, nullable=False),
    Column("touched", BigInteger, nullable=False),
    Column("hints", JSON, nullable=False),
    Column("wrong_tries", JSON, nullable=False),
    Column("answers", JSON, nullable=False),
    # These follow from the columns above, and are here to be indexed.
    Column("solved_level", Text),
    Column("fair_time", Integer),
    Column("streak_day", Text),
    Index("rounds_recent", "player", "touched"),
    Index("rounds_by_occasion", "occasion", "player"),
    _partial_index("rounds_solved", "player", "terms", "numbers", "solved_level"),
    _partial_index("rounds_best", "player", "terms", "solved_level", "fair_time"),
    _partial_index("rounds_streak", "player", "terms", "streak_day"),
)
snapshots = Table(
    "snapshots",
    metadata,
    _player(primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("data", JSON, nullable=False),
)
link_codes = Table(
    "link_codes",
    metadata,
    Column("code", Text, primary_key=True),
    _player(nullable=False, index=True),
    Column("expires", BigInteger, nullable=False),
)
