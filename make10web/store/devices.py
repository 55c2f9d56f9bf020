"""What changes whose a device is: linking, forgetting, signing out and deleting.

Each runs in a transaction that is alone, since it can touch two players and all of their rooms.
Each is safe to repeat. One that could lose results takes the summary of the `Holdings` that the
player was looking at, and does nothing if that is out of date.
"""

from typing import Literal, NamedTuple

from sqlalchemy import Connection, func, select

from make10web.play.codes import new_code
from make10web.store import places, rounds
from make10web.store import tables as t
from make10web.store.places import Held
from make10web.store.players import add_snapshot

LINK_CODE_LENGTH = 10
LINK_MINUTES = 10
ROUNDS_AT_ONCE = 100


class Holdings(NamedTuple):
    """What a player has to lose."""

    rounds: int = 0
    snapshots: int = 0
    devices: int = 1
    moves: int = 0
    places: tuple[Held, ...] = ()

    @property
    def has_progress(self) -> bool:
        return bool(self.rounds or self.snapshots or self.places)

    @property
    def summary(self) -> str:
        stakes = [place.stake for place in self.places]
        counts = (*self[:-1], len(stakes), sum(stake.races for stake in stakes))
        return f"{' '.join(map(str, counts))} {self.hosting}"

    @property
    def hosting(self) -> str:
        """The end of the summary, which alone can stop a Delete."""
        return f"only-host-of-{sum(place.stake.is_only_host for place in self.places)}"


class LinkCode(NamedTuple):
    player: str
    is_used: bool


class Choice(NamedTuple):
    """What a player asked for as they accepted a code."""

    code: str
    brings_progress: bool
    shown: str


def holdings(connection: Connection, player: str) -> Holdings:
    tables = [t.rounds, t.snapshots, t.devices]
    counts = [select(func.count()).where(table.c.player == player) for table in tables]
    moves = select(func.coalesce(func.sum(t.rounds.c.version), 0)).filter_by(player=player)
    query = select(*(each.scalar_subquery() for each in [*counts, moves]))
    return Holdings._make(
        [*connection.execute(query).one(), tuple(places.held_by(connection, player))]
    )


def new_link_code(connection: Connection, player: str, now: int) -> str:
    """It replaces the player's last one."""
    code = new_code(LINK_CODE_LENGTH)
    connection.execute(t.link_codes.delete().filter_by(player=player, is_used=False))
    row = {"code": code, "player": player, "expires": now + LINK_MINUTES * 600, "is_used": False}
    connection.execute(t.link_codes.insert(), row)
    return code


def find_link_code(connection: Connection, code: str, now: int) -> LinkCode | None:
    query = select(*t.link_codes.c["player", "is_used"]).filter_by(code=code)
    row = connection.execute(query.where(t.link_codes.c.expires >= now)).first()
    return LinkCode(*row) if row else None


def link(
    connection: Connection, player: str, device: str, now: int, choice: Choice, successor: str
) -> Literal["linked", "replaced", "ask", "refused"]:
    """Make a device one of the code's maker's.

    If it leaves its progress behind it is replaced by its `successor`, so that nothing which it
    still holds can follow it.
    """
    code, brings_progress, shown = choice
    found, own = find_link_code(connection, code, now), holdings(connection, player)
    if found and found.player == player:
        return "linked"
    if not found or found.is_used:
        return "refused"
    leaves_progress = own.has_progress and not brings_progress
    if leaves_progress and shown != own.summary:
        return "ask"
    connection.execute(t.link_codes.update().filter_by(code=code), {"is_used": True})
    connection.execute(t.players.update().filter_by(id=found.player), {"seen": now})
    if leaves_progress:
        step_aside(connection, player, device, now)
        row = {"id": successor, "player": found.player, "seen": now}
        connection.execute(t.devices.insert(), row)
        return "replaced"
    if brings_progress or own.devices == 1:
        _merge(connection, player, found.player, now)
    else:
        connection.execute(t.devices.update().filter_by(id=device), {"player": found.player})
    return "linked"


def bring_some_ahead(connection: Connection, player: str, code: str, now: int) -> None:
    """Move a few of the rounds that a link will bring, so that its one transaction stays short."""
    found = find_link_code(connection, code, now)
    if found and not found.is_used and found.player != player:
        rounds.hand_over(connection, player, found.player, limit=ROUNDS_AT_ONCE)


def _merge(connection: Connection, giver: str, taker: str, now: int) -> None:
    # With the giver locked, a move on its way waits, fails, and is made again as the taker's.
    connection.execute(select(t.players).filter_by(id=giver).with_for_update())
    places.hand_over(connection, giver, taker, now)
    rounds.hand_over(connection, giver, taker)
    for snapshot in connection.scalars(select(t.snapshots.c.data).filter_by(player=giver)).all():
        if snapshot:  # Unless it is damaged.
            add_snapshot(connection, taker, snapshot)
    connection.execute(t.devices.update().filter_by(player=giver).values(player=taker))
    spent = t.link_codes.update().filter_by(player=giver).values(player=taker, is_used=True)
    connection.execute(spent)
    connection.execute(t.players.delete().filter_by(id=giver))


def forget(
    connection: Connection, player: str, device: str, now: int, shown: str | None = None
) -> Literal["forget", "delete", "ask"]:
    """Sign one device out. If it is the last, nobody could reach the player again, so they go."""
    own = holdings(connection, player)
    if own.devices > 1:
        return step_aside(connection, player, device, now)
    return "ask" if shown not in (None, own.summary) else delete(connection, player, device, now)


def step_aside(connection: Connection, player: str, device: str, now: int) -> Literal["forget"]:
    """Sign one device out, and leave its player as they are for their rooms and other devices."""
    own = holdings(connection, player)
    if own.devices == 1 and not own.places:
        delete(connection, player, device, now)
    connection.execute(t.devices.update().filter_by(id=device).values(player=None, seen=now))
    connection.execute(t.link_codes.delete().filter_by(player=player))
    return "forget"


def sign_out_others(
    connection: Connection, player: str, device: str | None, now: int
) -> Literal["sign-out"]:
    others = (t.devices.c.player == player) & (t.devices.c.id != device)
    connection.execute(t.devices.update().where(others).values(player=None, seen=now))
    connection.execute(t.link_codes.delete().filter_by(player=player))
    return "sign-out"


def delete(
    connection: Connection, player: str, device: str, now: int, shown: str | None = None
) -> Literal["delete", "ask"]:
    """Newer rounds go too, but a room is never left without a host unawares."""
    own = holdings(connection, player)
    if any(p.stake.is_only_host for p in own.places) and shown and not shown.endswith(own.hosting):
        return "ask"
    sign_out_others(connection, player, None, now)
    places.leave_all(connection, player, now)
    connection.execute(t.players.delete().filter_by(id=player))
    return "delete"
