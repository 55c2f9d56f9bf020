"""Players, their devices and their rounds."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    def player(on_delete: str = "CASCADE") -> sa.ForeignKey:
        return sa.ForeignKey("players.id", ondelete=on_delete)

    op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("seen", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "devices",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, player("SET NULL"), index=True),
        sa.Column("seen", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "rounds",
        sa.Column("player", sa.Text, player(), primary_key=True),
        *[sa.Column(name, sa.Text, primary_key=True) for name in ("terms", "numbers", "occasion")],
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("started", sa.BigInteger, nullable=False),
        sa.Column("dealt", sa.Boolean, nullable=False),
        *[sa.Column(name, sa.BigInteger, nullable=False) for name in ("clock", "touched")],
        *[sa.Column(name, sa.JSON, nullable=False) for name in ("hints", "wrong_tries", "answers")],
        sa.Column("solved_level", sa.Text),
        sa.Column("fair_time", sa.Integer),
        sa.Column("streak_day", sa.Text),
    )
    op.create_index("rounds_recent", "rounds", ["player", "touched"])
    op.create_index("rounds_by_occasion", "rounds", ["occasion", "player"])
    for name, columns in {
        "rounds_solved": ["player", "terms", "numbers", "solved_level"],
        "rounds_best": ["player", "terms", "solved_level", "fair_time"],
        "rounds_streak": ["player", "terms", "streak_day"],
    }.items():
        has_it = sa.text(f"{columns[-1]} IS NOT NULL")
        op.create_index(name, "rounds", columns, sqlite_where=has_it, postgresql_where=has_it)
    op.create_table(
        "snapshots",
        sa.Column("player", sa.Text, player(), primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("data", sa.JSON, nullable=False),
    )
    op.create_table(
        "link_codes",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, player(), nullable=False, index=True),
        sa.Column("expires", sa.BigInteger, nullable=False),
    )
