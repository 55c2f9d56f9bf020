"""Finding the player behind a device, and deleting those who are long gone."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, bindparam, select

from make10web.play.clock import DAY
from make10web.store import rooms
from make10web.store.tables import devices, link_codes, players, snapshots

Snapshot = dict[str, Any]  # Progress from before the database, which the store never looks inside.

DAYS_KEPT = 400
_SWEEP_SIZE = 200

_DEVICE = (
    select(devices.c.player, devices.c.seen, snapshots.c.data)
    .outerjoin(snapshots, snapshots.c.player == devices.c.player)
    .where(devices.c.id == bindparam("device"))
)


@dataclass(frozen=True)
class Device:
    player: str | None  # None once it has been signed out.
    seen: int  # Within a day of its last move, or else when it was signed out.
    snapshots: list[Snapshot]

    def is_checked_in(self, now: int) -> bool:
        """Once a day is enough, and saves most writes."""
        return now - self.seen <= DAY


def find(connection: Connection, device: str) -> Device | None:
    rows = connection.execute(_DEVICE, {"device": device}).all()
    kept = [row.data for row in rows if isinstance(row.data, dict)]
    return Device(rows[0].player, rows[0].seen, kept) if rows else None


def playing(connection: Connection, ids: Sequence[str]) -> list[str]:
    """Those of some devices that have a player."""
    return [id for id in ids if (found := find(connection, id)) and found.player]


def check_in(connection: Connection, device: str, now: int) -> Device:
    """Note that a device has made a move. Its first makes it a player."""
    found = find(connection, device)
    if found is None:
        player = secrets.token_urlsafe(16)
        connection.execute(players.insert(), {"id": player, "seen": now})
        connection.execute(devices.insert(), {"id": device, "player": player, "seen": now})
        return Device(player, now, [])
    if found.player and not found.is_checked_in(now):
        connection.execute(players.update().where(players.c.id == found.player), {"seen": now})
        connection.execute(devices.update().where(devices.c.id == device), {"seen": now})
    return found


def add_snapshot(connection: Connection, player: str, snapshot: Snapshot) -> None:
    digest = sha256(json.dumps(snapshot, sort_keys=True).encode()).hexdigest()
    key = {"player": player, "digest": digest}
    if not connection.execute(select(snapshots.c.digest).filter_by(**key)).first():
        connection.execute(snapshots.insert(), key | {"data": snapshot})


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
