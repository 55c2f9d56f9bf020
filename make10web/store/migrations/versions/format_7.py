"""A player can have a card, a day's round has points, and a member can be away from the lobby."""

import json
from datetime import datetime
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"

_HOUR = 36_000
_READ = sa.text(
    """SELECT terms, numbers, occasion, started, CAST(hints AS TEXT), CAST(answers AS TEXT)
    FROM rounds WHERE player = :player AND occasion LIKE 'day/%'"""
)
_SCORE = sa.text(
    """UPDATE rounds SET points = :points, points_time = :time
    WHERE player = :player AND terms = :terms AND numbers = :numbers AND occasion = :occasion"""
)


def upgrade() -> None:
    op.add_column("players", sa.Column("card", sa.Text))
    op.create_index("ix_players_card", "players", ["card"], unique=True)
    for table, flag in [("players", "was_offered_card"), ("members", "is_elsewhere")]:
        op.add_column(table, sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("rounds", sa.Column("points", sa.Integer))
    op.add_column("rounds", sa.Column("points_time", sa.Integer))
    connection = op.get_bind()
    for player in connection.scalars(sa.text("SELECT id FROM players")).all():
        scored = [
            {"player": player, "terms": terms, "numbers": numbers, "occasion": occasion} | worth
            for terms, numbers, occasion, *round in connection.execute(_READ, {"player": player})
            if (worth := _worth(occasion, *round))
        ]
        if scored:
            connection.execute(_SCORE, scored)
    where = sa.text("points IS NOT NULL")
    columns = ["player", "terms", "occasion", "points", "points_time"]
    op.create_index("rounds_points", "rounds", columns, sqlite_where=where, postgresql_where=where)


def _worth(occasion: str, shown: int, hints: str, answers: str) -> dict[str, object]:
    """As play/weeks.py has it. A damaged round is worth nothing."""
    try:
        at, started, helped, _ = next(iter(json.loads(answers)), (0, 0, 4, ""))
        if helped < 4:
            is_sound = started and max(at - started, started - shown) <= _HOUR
            points, time = 1 if helped else 2, max(1, at - started) if is_sound else None
        else:
            at, points, time = json.loads(hints)[3], 0, 0
        day = datetime.fromtimestamp(at / 10, ZoneInfo("Australia/Sydney")).date()
    except (TypeError, ValueError, LookupError):
        return {}
    return {"points": points, "time": time} if occasion == f"day/{day}" else {}
