"""A used link code stays until it expires, and a race says that its numbers were typed."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    is_used = sa.Column("is_used", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("link_codes", is_used)
    settings = sa.column("settings", sa.JSON)
    renamed = sa.func.replace(sa.cast(settings, sa.Text), '"is_blind"', '"is_typed"')
    if op.get_bind().dialect.name == "postgresql":
        op.execute(sa.table("races", settings).update().values(settings=sa.cast(renamed, sa.JSON)))
    else:
        op.execute(sa.table("races", settings).update().values(settings=renamed))
