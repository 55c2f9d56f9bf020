"""The tables. Moments and times are in tenths of a second. A change here needs a migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

FORMAT = "8"  # The latest migration's revision.

metadata = MetaData()


def _player(**options: Any) -> Column[str]:
    return Column("player", Text, ForeignKey("players.id", ondelete="CASCADE"), **options)


def _partial_index(name: str, *columns: str, having: int = -1) -> Index:
    """It holds only the rows that have one of its columns: the last, unless told."""
    has_it = text(f"{columns[having]} IS NOT NULL")
    return Index(name, *columns, sqlite_where=has_it, postgresql_where=has_it)


players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seen", BigInteger, nullable=False, index=True),
    Column("card", Text, index=True, unique=True),  # Its code.
    Column("was_offered_card", Boolean, nullable=False, server_default=false()),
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
    Column("skipped", BigInteger),
    # These follow from the columns above, and are here to be indexed.
    Column("solved_level", Text),
    Column("fair_time", Integer),
    Column("streak_day", Text),
    Column("rated_at", BigInteger),
    Column("grade", Text),
    Column("rush", Text),  # Its run's code.
    # What it added to its day. These stop following once its week is settled.
    Column("points", Integer),
    Column("points_time", Integer),
    Index("rounds_recent", "player", "touched"),
    Index("rounds_by_occasion", "occasion", "player"),
    Index("rounds_met", "player", "terms", "numbers", "started"),
    _partial_index("rounds_solved", "player", "terms", "numbers", "solved_level"),
    _partial_index("rounds_best", "player", "terms", "solved_level", "fair_time"),
    _partial_index("rounds_streak", "player", "terms", "streak_day"),
    _partial_index("rounds_rated", "player", "terms", "rated_at", "numbers", "grade"),
    _partial_index("rounds_rush", "player", "terms", "rush", "solved_level", having=2),
    _partial_index(
        "rounds_points", "player", "terms", "occasion", "points", "points_time", having=3
    ),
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
    Column("is_used", Boolean, nullable=False),  # It stays, so that a second tap is understood.
)
rooms = Table(
    "rooms",
    metadata,
    Column("code", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("is_class", Boolean, nullable=False),
    Column("is_locked", Boolean, nullable=False),
    Column("host_key", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("used", BigInteger, nullable=False, index=True),
    Column("latest_race", Integer, nullable=False),
    Column("title", Text, nullable=False),
    Column("departed", Integer, nullable=False),  # How many members have left.
    Column("latest_homework", Integer, nullable=False, server_default="0"),
)
members = Table(
    "members",
    metadata,
    Column("id", Text, primary_key=True),
    Column("room", Text, ForeignKey("rooms.code", ondelete="CASCADE"), nullable=False),
    _player(nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("is_host", Boolean, nullable=False),
    Column("is_removed", Boolean, nullable=False),
    Column("joined", BigInteger, nullable=False),
    Column("seen", BigInteger, nullable=False),
    Column("is_elsewhere", Boolean, nullable=False, server_default=false()),
    Column("asks_for", Text),  # The id of a place that they say is theirs.
    UniqueConstraint("room", "player", name="one_place_each"),
)
work = Table(
    "work",
    metadata,
    Column("room", Text, ForeignKey("rooms.code", ondelete="CASCADE"), primary_key=True),
    Column("kind", Text, primary_key=True),  # A race, or homework.
    Column("number", Integer, primary_key=True),
    Column("terms", Text, nullable=False),
    Column("puzzles", Text, nullable=False),
    Column("settings", JSON, nullable=False),
    Column("starts", BigInteger, nullable=False),
    Column("ends", BigInteger, nullable=False),
    Index("work_ending", "room", "kind", "ends"),
)
entries = Table(
    "entries",
    metadata,
    Column("room", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column(
        "member", Text, ForeignKey("members.id", ondelete="CASCADE"), primary_key=True, index=True
    ),
    Column("started", BigInteger, nullable=False),
    Column("done", BigInteger),  # When they said so.
    # These are worked out afresh at each move, so that neither a poll nor a term reads rounds.
    Column("solved", Integer, nullable=False),
    Column("time", Integer),
    Column("late", Integer, nullable=False),
    Column("marks", Text, nullable=False),
    Column("is_finished", Boolean, nullable=False),
    Column("on_puzzle", Integer, nullable=False),  # The index of the one on their board.
    # True, or else null. It is set once a later race has begun, so that no poll ranks old races.
    Column("has_won", Boolean),
    _partial_index("entries_won", "room", "member", "has_won"),
    ForeignKeyConstraint(
        ["room", "kind", "number"], ["work.room", "work.kind", "work.number"], ondelete="CASCADE"
    ),
)
probes = Table("probes", metadata, Column("filler", Text))  # It is empty but for a health check.
TABLE_NAMES = {*metadata.tables, "races"}  # In this format or any earlier one.
