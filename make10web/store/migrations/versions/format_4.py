"""A room has a title and counts who has left, and each earlier race's winners are marked."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("title", sa.Text, nullable=False, server_default=""))
    op.add_column("rooms", sa.Column("departed", sa.Integer, nullable=False, server_default="0"))
    op.add_column("entries", sa.Column("has_won", sa.Boolean))
    op.execute(
        """
        UPDATE entries SET has_won = TRUE WHERE (room, race, member) IN (
            SELECT room, race, member FROM (
                SELECT e.room, e.race, e.member,
                    rank() OVER (PARTITION BY e.room, e.race ORDER BY solved DESC, time) AS place
                FROM entries e JOIN members m ON m.id = e.member JOIN rooms r ON r.code = e.room
                WHERE solved > 0 AND NOT m.is_removed AND e.race < r.latest_race
            ) AS placed WHERE place = 1
        )
        """
    )
    won = sa.text("has_won IS NOT NULL")
    columns = ["room", "member", "has_won"]
    op.create_index("entries_won", "entries", columns, sqlite_where=won, postgresql_where=won)
