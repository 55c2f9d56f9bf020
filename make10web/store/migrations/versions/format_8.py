"""Races become one kind of work, beside homework. A member can ask for a place.

The health check gets a table to write in.
"""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"

_ENTRY_COLUMNS = "member, started, done, solved, time, is_finished, on_puzzle, has_won"
_PLAYED = sa.text(
    """SELECT members.id, numbers, CAST(answers AS TEXT) != '[]'
    FROM rounds JOIN members ON members.player = rounds.player
    WHERE occasion = :occasion AND members.room = :room"""
)
_MARK = sa.text(
    """UPDATE entries SET marks = :marks
    WHERE room = :room AND kind = 'race' AND number = :number AND member = :member"""
)


def upgrade() -> None:
    count = sa.Column("latest_homework", sa.Integer, nullable=False, server_default="0")
    op.add_column("rooms", count)
    op.add_column("members", sa.Column("asks_for", sa.Text))
    for index in ("entries_won", "ix_entries_member"):
        op.drop_index(index)
    op.rename_table("entries", "race_entries")  # A table's key can't be altered in SQLite.
    _create_tables()
    op.create_table("probes", sa.Column("filler", sa.Text))
    op.execute(
        """INSERT INTO work (room, kind, number, terms, puzzles, settings, starts, ends)
        SELECT room, 'race', number, terms, puzzles, settings, starts, ends FROM races"""
    )
    op.execute(
        f"""INSERT INTO entries (room, kind, number, late, marks, {_ENTRY_COLUMNS})
        SELECT room, 'race', race, 0, '', {_ENTRY_COLUMNS} FROM race_entries"""
    )
    for table in ("race_entries", "races"):
        op.drop_table(table)
    _fill_in_marks(op.get_bind())


def _create_tables() -> None:
    op.create_table(
        "work",
        sa.Column("room", sa.Text, sa.ForeignKey("rooms.code", ondelete="CASCADE")),
        sa.Column("kind", sa.Text),
        sa.Column("number", sa.Integer),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("terms", "puzzles")),
        sa.Column("settings", sa.JSON, nullable=False),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("starts", "ends")),
        sa.PrimaryKeyConstraint("room", "kind", "number"),
    )
    op.create_index("work_ending", "work", ["room", "kind", "ends"])
    op.create_table(
        "entries",
        *(sa.Column(name, sa.Text) for name in ("room", "kind")),
        sa.Column("number", sa.Integer),
        sa.Column("member", sa.Text, sa.ForeignKey("members.id", ondelete="CASCADE"), index=True),
        sa.Column("started", sa.BigInteger, nullable=False),
        sa.Column("done", sa.BigInteger),
        sa.Column("time", sa.Integer),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("solved", "late", "on_puzzle")),
        sa.Column("marks", sa.Text, nullable=False),
        sa.Column("is_finished", sa.Boolean, nullable=False),
        sa.Column("has_won", sa.Boolean),
        sa.PrimaryKeyConstraint("room", "kind", "number", "member"),
        sa.ForeignKeyConstraint(
            ["room", "kind", "number"],
            ["work.room", "work.kind", "work.number"],
            ondelete="CASCADE",
        ),
    )
    won = sa.text("has_won IS NOT NULL")
    columns = ["room", "member", "has_won"]
    op.create_index("entries_won", "entries", columns, sqlite_where=won, postgresql_where=won)


def _fill_in_marks(connection: sa.Connection) -> None:
    """As play/work.py has them. A race has no hints, so each puzzle is clean, missed or untried."""
    races = connection.execute(sa.text("SELECT room, number, puzzles, starts FROM work")).all()
    for room, number, puzzles, starts in races:
        played: dict[str, dict[str, str]] = {}
        asked = {"room": room, "occasion": f"race/{room}/{starts}"}
        for member, numbers, is_won in connection.execute(_PLAYED, asked).all():
            played.setdefault(member, {})[numbers] = "c" if is_won else "m"
        changes = [
            {"room": room, "number": number, "member": member}
            | {"marks": "".join(own.get(numbers, "-") for numbers in puzzles.split())}
            for member, own in played.items()
        ]
        if changes:
            connection.execute(_MARK, changes)
