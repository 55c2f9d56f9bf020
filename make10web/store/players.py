"""Players and their devices: finding, linking, signing out and deleting."""

import json
import secrets
from dataclasses import dataclass
from hashlib import sha256

from sqlalchemy import Connection, bindparam, func, select

from make10web.play.clock import DAY
from make10web.play.codes import new_code
from make10web.play.snapshots import Snapshot
from make10web.store import rooms, rounds
from make10web.store.database import Clash
from make10web.store.tables import devices, link_codes, players, snapshots

DAYS_KEPT = 400
LINK_CODE_LENGTH = 10
LINK_MINUTES = 10
_SWEEP_SIZE = 200

_DEVICE = (
    select(devices.c.player, devices.c.seen, snapshots.c.data)
    .outerjoin(snapshots, snapshots.c.player == devices.c.player)
    .where(devices.c.id == bindparam("device"))
)


@dataclass(frozen=True)
class Device:
    player: str | None  # None once it has been signed out.
    seen: int
    snapshots: list[Snapshot]


def find(connection: Connection, device: str) -> Device | None:
    rows = connection.execute(_DEVICE, {"device": device}).all()
    kept = [Snapshot(row.data) for row in rows if row.data]
    return Device(rows[0].player, rows[0].seen, kept) if rows else None


def check_in(connection: Connection, device: str, now: int) -> Device:
    """Note that a device has made a move. Its first makes it a player."""
    found = find(connection, device)
    if found is None:
        player = secrets.token_urlsafe(16)
        connection.execute(players.insert(), {"id": player, "seen": now})
        connection.execute(devices.insert(), {"id": device, "player": player, "seen": now})
        return Device(player, now, [])
    if found.player and now - found.seen > DAY:  # Once a day is enough, and saves most writes.
        connection.execute(players.update().where(players.c.id == found.player), {"seen": now})
        connection.execute(devices.update().where(devices.c.id == device), {"seen": now})
    return found


def add_snapshot(connection: Connection, player: str, snapshot: Snapshot) -> None:
    digest = sha256(json.dumps(snapshot.data, sort_keys=True).encode()).hexdigest()
    key = {"player": player, "digest": digest}
    if not connection.execute(select(snapshots.c.digest).filter_by(**key)).first():
        connection.execute(snapshots.insert(), key | {"data": snapshot.data})


def device_count(connection: Connection, player: str) -> int:
    return connection.scalar(select(func.count()).where(devices.c.player == player)) or 0


def new_link_code(connection: Connection, player: str, now: int) -> str:
    """It replaces the player's last one."""
    code = new_code(LINK_CODE_LENGTH)
    connection.execute(link_codes.delete().filter_by(player=player))
    row = {"code": code, "player": player, "expires": now + LINK_MINUTES * 600}
    connection.execute(link_codes.insert(), row)
    return code


def link_code_owner(connection: Connection, code: str, now: int) -> str | None:
    live = (link_codes.c.code == code) & (link_codes.c.expires >= now)
    owner: str | None = connection.scalar(select(link_codes.c.player).where(live))
    return owner


def use_link_code(connection: Connection, code: str, now: int) -> str | None:
    player = link_code_owner(connection, code, now)
    if player and not connection.execute(link_codes.delete().filter_by(code=code)).rowcount:
        raise Clash
    return player


def add_device(connection: Connection, device: str, player: str, now: int) -> None:
    connection.execute(devices.insert(), {"id": device, "player": player, "seen": now})
    connection.execute(players.update().filter_by(id=player), {"seen": now})


def absorb(connection: Connection, giver: str, taker: str, now: int) -> None:
    """Make two players one. Use it in a transaction."""
    # With the giver locked, a move on its way waits, fails, and is made again as the taker's.
    connection.execute(select(players).filter_by(id=giver).with_for_update())
    rooms.hand_over(connection, giver, taker, now)
    rounds.hand_over(connection, giver, taker)
    for data in connection.scalars(select(snapshots.c.data).filter_by(player=giver)).all():
        add_snapshot(connection, taker, Snapshot(data))
    connection.execute(devices.update().where(devices.c.player == giver).values(player=taker))
    connection.execute(players.update().filter_by(id=taker), {"seen": now})
    connection.execute(players.delete().filter_by(id=giver))


def forget(connection: Connection, player: str, device: str, now: int) -> None:
    """Sign one device out. If it was the last, nobody could reach the player again."""
    connection.execute(devices.update().filter_by(id=device).values(player=None, seen=now))
    connection.execute(link_codes.delete().filter_by(player=player))
    if not device_count(connection, player):
        delete(connection, player, now)


def sign_out_others(connection: Connection, player: str, device: str | None, now: int) -> None:
    others = (devices.c.player == player) & (devices.c.id != device)
    connection.execute(devices.update().where(others).values(player=None, seen=now))
    connection.execute(link_codes.delete().filter_by(player=player))


def delete(connection: Connection, player: str, now: int) -> None:
    sign_out_others(connection, player, None, now)
    rooms.leave_all(connection, player, now)
    connection.execute(players.delete().filter_by(id=player))


def sweep(connection: Connection, now: int) -> bool:
    """Delete some of what has expired. Gives whether there may be more."""
    cutoff = now - (DAYS_KEPT + 1) * DAY  # `seen` can be a day behind.
    connection.execute(link_codes.delete().where(link_codes.c.expires < now))
    rooms.sweep(connection, now)
    counts = []
    for table in (devices, players):
        expired = select(table.c.id).where(table.c.seen <= cutoff).limit(_SWEEP_SIZE)
        counts.append(connection.execute(table.delete().where(table.c.id.in_(expired))).rowcount)
    return _SWEEP_SIZE in counts
