"""A round can be skipped, rated or in a rush, and an entry says which puzzle its player is on."""

import json

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"

_DEALT = "occasion = 'practice' AND dealt AND terms IN ('10', '24')"
_READ = sa.text(
    f"""SELECT terms, numbers, started, CAST(hints AS TEXT), CAST(answers AS TEXT)
    FROM rounds WHERE player = :player AND {_DEALT}"""
)
_RATE = sa.text(
    """UPDATE rounds SET rated_at = :at, grade = :grade
    WHERE player = :player AND terms = :terms AND numbers = :numbers AND occasion = 'practice'"""
)


def upgrade() -> None:
    op.add_column("entries", sa.Column("on_puzzle", sa.Integer, nullable=False, server_default="0"))
    op.add_column("rounds", sa.Column("skipped", sa.BigInteger))
    op.add_column("rounds", sa.Column("rated_at", sa.BigInteger))
    op.add_column("rounds", sa.Column("grade", sa.Text))
    op.add_column("rounds", sa.Column("rush", sa.Text))
    connection = op.get_bind()
    for player in connection.scalars(sa.text("SELECT id FROM players")).all():
        rated = [
            {"player": player, "terms": terms, "numbers": numbers} | ending
            for terms, numbers, *round in connection.execute(_READ, {"player": player}).all()
            if (ending := _ending(*round))
        ]
        if rated:
            connection.execute(_RATE, rated)
    _index("rounds_rated", "grade", ["rated_at", "numbers", "grade"])
    _index("rounds_rush", "rush", ["rush", "solved_level"])


def _ending(shown: int, hints: str, answers: str) -> dict[str, object]:
    """As play/ratings.py grades a round that has no skip. A damaged one is left unrated."""
    try:
        taken, rights = json.loads(hints), json.loads(answers)
        endings = [(int(at), "shown") for at in taken[3:]]
        for at, started, helped, _ in rights[:1]:
            grade = "helped" if helped else "quick" if started and at - shown <= 600 else "slow"
            endings = [(int(at), grade)] * (helped < 4) + endings
        at, grade = min(endings, key=lambda ending: ending[0])
    except (TypeError, ValueError, KeyError):
        return {}
    return {"at": at, "grade": grade}


def _index(name: str, having: str, columns: list[str]) -> None:
    where = sa.text(f"{having} IS NOT NULL")
    every = ["player", "terms", *columns]
    op.create_index(name, "rounds", every, sqlite_where=where, postgresql_where=where)
