"""Alembic runs this, with the connection and the lock that `database.py` has taken."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
