"""Places in rooms: taking, moving and leaving one. play/places.py has the rules.

Whatever is given a room expects it to be locked.
"""

import secrets
from typing import NamedTuple

from sqlalchemy import Connection, exists, func, select

from make10web.play import places
from make10web.play.places import Stake
from make10web.play.rooms import Member, Room
from make10web.play.work import KINDS, Race
from make10web.store import races, rooms, rounds, work
from make10web.store import tables as t

_other = t.members.alias()
# A host with no card, whose last device has said “Not me”, is still listed but can run nothing.
_has_other_host = exists().where(
    _other.c.room == t.members.c.room,
    _other.c.id != t.members.c.id,
    _other.c.is_host,
    ~_other.c.is_removed,
    t.players.c.id == _other.c.player,
    t.players.c.card.is_not(None) | exists().where(t.devices.c.player == t.players.c.id),
)
_entered = select(func.count()).where(t.entries.c.member == t.members.c.id)
_STAKES = select(
    *(_entered.where(t.entries.c.kind == kind).scalar_subquery() for kind in KINDS),
    t.members.c.is_host & ~t.members.c.is_removed & ~_has_other_host,
).select_from(t.members)


class Held(NamedTuple):
    """One of a player's places, as a warning names it."""

    code: str
    title: str
    name: str
    stake: Stake


def stake(connection: Connection, member: Member) -> Stake:
    row = connection.execute(_STAKES.where(t.members.c.id == member.id)).first()
    return Stake(row[0], row[1], bool(row[2])) if row else Stake()


def held_by(connection: Connection, player: str) -> list[Held]:
    query = _STAKES.join(t.rooms).add_columns(*t.rooms.c["code", "title"], t.members.c.name)
    rows = connection.execute(query.where(t.members.c.player == player).order_by(t.rooms.c.code))
    return [Held(r.code, r.title, r.name, Stake(r[0], r[1], bool(r[2]))) for r in rows]


def take(
    connection: Connection,
    room: Room,
    player: str,
    name: str,
    now: int,
    is_host: bool = False,
    asks_for: str | None = None,
) -> None:
    row = {"id": secrets.token_hex(8), "room": room.code, "player": player, "asks_for": asks_for}
    state = {"is_host": is_host, "is_removed": False, "joined": now, "seen": now}
    connection.execute(t.members.insert(), row | state | {"name": places.free_name(room, name)})


def change(connection: Connection, room: Room, changed: Member) -> None:
    """Store a member's name and role. A removal can be undone, so it never ends a race."""
    _, _, name, is_host, is_removed, *_ = changed
    rooms.change_member(connection, changed.id, name=name, is_host=is_host, is_removed=is_removed)
    if any(m.id == changed.id and m.is_removed != is_removed for m in room.members):
        races.mark_winners(connection, room.code, races.entered(connection, changed.id))


def move(connection: Connection, room: Room, member: Member, player: str, now: int) -> None:
    """Give a place and its work to another player, who may have had a place as well."""
    rounds.hand_over(connection, member.player, player, room=room.code)
    shared = []
    if other := room.place_held_by(player):
        shared = work.merge_entries(connection, other.id, member.id)
        connection.execute(t.members.delete().filter_by(id=other.id))
    moved = {"player": player, "joined": member.joined, "seen": member.seen}
    rooms.change_member(connection, member.id, **moved)
    work.rescore(connection, member.id, shared)
    change(connection, room, member)
    is_restored = other and other.is_removed != member.is_removed
    in_both = [piece.number for piece in shared if isinstance(piece, Race)]
    _settle(connection, room, races.entered(connection, member.id) if is_restored else in_both, now)


def hand_over(connection: Connection, giver: str, taker: str, now: int) -> None:
    """As two players become one, so do their places."""
    for room, given in _locked_places(connection, giver, now):
        own = room.place_held_by(taker)
        move(connection, room, places.merged(own, given) if own else given, taker, now)


def leave(connection: Connection, room: Room, member: Member, now: int) -> None:
    """Their name and results go, and the room keeps only a count."""
    entered = races.entered(connection, member.id)
    connection.execute(t.members.delete().filter_by(id=member.id))
    rooms.change(connection, room.code, departed=room.departed + (not member.is_removed))
    _settle(connection, room, entered, now)


def leave_all(connection: Connection, player: str, now: int) -> None:
    for room, member in _locked_places(connection, player, now):
        leave(connection, room, member, now)


def _locked_places(connection: Connection, player: str, now: int) -> list[tuple[Room, Member]]:
    found = []
    for place in rooms.of_player(connection, player):
        rooms.lock(connection, place["code"], now)
        if (room := rooms.find(connection, place["code"])) and (own := room.place_held_by(player)):
            found.append((room, own))
    return found


def _settle(connection: Connection, room: Room, numbers: list[int], now: int) -> None:
    """After a change to who was in these races."""
    races.mark_winners(connection, room.code, numbers)
    if room.race and room.race.number in numbers:
        races.end_if_all_finished(connection, room.race, now)
