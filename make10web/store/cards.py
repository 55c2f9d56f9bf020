"""A card: a link code that lasts. It counts as one of its player's devices."""

from sqlalchemy import Connection, Text, bindparam, cast, literal, select

from make10web.play.codes import new_code
from make10web.store.tables import players, rounds

LENGTH = 12
WINS_TO_OFFER = 10

_nth_win = (
    select(literal(1))
    .where(rounds.c.player == players.c.id, cast(rounds.c.answers, Text) != "[]")
    .offset(WINS_TO_OFFER - 1)
    .limit(1)
)
_IS_DUE = select(_nth_win.scalar_subquery()).where(
    players.c.id == bindparam("who"), players.c.card.is_(None), ~players.c.was_offered_card
)


def of_player(connection: Connection, player: str) -> str | None:
    code: str | None = connection.scalar(select(players.c.card).filter_by(id=player))
    return code


def holder(connection: Connection, code: str) -> str | None:
    player: str | None = connection.scalar(select(players.c.id).filter_by(card=code))
    return player


def give(connection: Connection, player: str, code: str | None = None) -> None:
    """Unless they have one already."""
    lacking = players.update().filter_by(id=player, card=None)
    connection.execute(lacking, {"card": code or new_code(LENGTH)})


def replace(connection: Connection, player: str) -> None:
    """If they have one."""
    holding = players.update().where(players.c.id == player, players.c.card.is_not(None))
    connection.execute(holding, {"card": new_code(LENGTH)})


def is_due_an_offer(connection: Connection, player: str) -> bool:
    return bool(connection.scalar(_IS_DUE, {"who": player}))


def note_offered(connection: Connection, player: str) -> None:
    connection.execute(players.update().filter_by(id=player), {"was_offered_card": True})
