"""An index for asking whether a player had met a number before."""

from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.create_index("rounds_met", "rounds", ["player", "terms", "numbers", "started"])
