"""Rooms, their members and their races."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    def required(kind: Any, names: str) -> list[sa.Column[Any]]:
        return [sa.Column(name, kind, nullable=False) for name in names.split()]

    def owner(column: str) -> sa.ForeignKey:
        return sa.ForeignKey(column, ondelete="CASCADE")

    op.create_table(
        "rooms",
        sa.Column("code", sa.Text, primary_key=True),
        *required(sa.Text, "game host_key"),
        *required(sa.Boolean, "is_class is_locked"),
        *required(sa.Integer, "version latest_race"),
        sa.Column("used", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "members",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("room", sa.Text, owner("rooms.code"), nullable=False),
        sa.Column("player", sa.Text, owner("players.id"), nullable=False, index=True),
        *required(sa.Text, "name"),
        *required(sa.Boolean, "is_host is_removed"),
        *required(sa.BigInteger, "joined seen"),
        sa.UniqueConstraint("room", "player", name="one_place_each"),
    )
    op.create_table(
        "races",
        sa.Column("room", sa.Text, owner("rooms.code"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        *required(sa.Text, "terms puzzles"),
        *required(sa.JSON, "settings"),
        *required(sa.BigInteger, "starts ends"),
    )
    op.create_table(
        "entries",
        sa.Column("room", sa.Text, primary_key=True),
        sa.Column("race", sa.Integer, primary_key=True),
        sa.Column("member", sa.Text, owner("members.id"), primary_key=True, index=True),
        *required(sa.BigInteger, "started"),
        sa.Column("done", sa.BigInteger),
        *required(sa.Integer, "solved"),
        sa.Column("time", sa.Integer),
        *required(sa.Boolean, "is_finished"),
        sa.ForeignKeyConstraint(
            ["room", "race"], ["races.room", "races.number"], ondelete="CASCADE"
        ),
    )
