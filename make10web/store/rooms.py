"""Rooms and their members. A change is made in a transaction, which `lock` begins."""

import secrets
from typing import Any, NamedTuple

from sqlalchemy import Connection, and_, bindparam, func, select

from make10web.play import clock
from make10web.play.clock import DAY
from make10web.play.codes import new_code
from make10web.play.nicknames import told_apart
from make10web.play.races import CODE_LENGTH, DAYS_KEPT, Member, Race, Room, Score
from make10web.play.rounds import Move, Round
from make10web.store import races, rounds
from make10web.store import tables as t

_ROOM = select(t.rooms).where(t.rooms.c.code == bindparam("asked"))
_MEMBERS = (  # Its columns are a Member's fields, and then a Score's.
    select(
        *t.members.c["id", "player", "name", "is_host", "is_removed", "joined", "seen"],
        *t.entries.c["started", "done"],
        func.coalesce(t.entries.c.solved, 0),
        t.entries.c.time,
        func.coalesce(t.entries.c.is_finished, False),
    )
    .outerjoin(
        t.entries, and_(t.entries.c.member == t.members.c.id, t.entries.c.race == bindparam("n"))
    )
    .where(t.members.c.room == bindparam("asked"))
)
_FRESHNESS = (
    select(t.rooms.c.version, t.races.c.ends, t.members.c.id, t.members.c.seen)
    .select_from(t.rooms.join(t.members))
    .outerjoin(
        t.races, and_(t.races.c.room == t.rooms.c.code, t.races.c.number == t.rooms.c.latest_race)
    )
    .where(t.rooms.c.code == bindparam("asked"), t.members.c.player == bindparam("who"))
    .where(~t.members.c.is_removed)
)
_TOUCH = (
    t.rooms.update()
    .where(t.rooms.c.code == bindparam("asked"))
    .values(version=t.rooms.c.version + 1, used=bindparam("now"))
)
_CHANGE_MEMBER = t.members.update().where(t.members.c.id == bindparam("which"))
_MARK_USED = t.rooms.update().where(
    t.rooms.c.code == bindparam("asked"), t.rooms.c.used < bindparam("before")
)


class Freshness(NamedTuple):
    """All that a poll needs, to tell that nothing has changed."""

    version: int
    race_ends: int | None
    member: str
    seen: int


def freshness(connection: Connection, code: str, player: str) -> Freshness | None:
    row = connection.execute(_FRESHNESS, {"asked": code, "who": player}).first()
    return Freshness(*row) if row else None


def find(connection: Connection, code: str, race: int | None = None) -> Room | None:
    """A room as of one of its races, or else its latest."""
    if not (row := connection.execute(_ROOM, {"asked": code}).first()):
        return None
    number = row.latest_race if race is None else race
    rows = connection.execute(_MEMBERS, {"asked": code, "n": number}).all()
    members = tuple(Member._make((*each[:-3], Score._make(each[-3:]))) for each in rows)
    found = races.find(connection, code, number)
    return Room(
        code, row.game, row.is_class, row.is_locked, row.host_key, row.version, found, members
    )


def lock(connection: Connection, code: str, now: int) -> None:
    """Changes to one room take turns, and each tells its polls that there is news."""
    connection.execute(_TOUCH, {"asked": code, "now": now})


def make(connection: Connection, game: str, is_class: bool, now: int) -> Room:
    code, key = new_code(CODE_LENGTH), secrets.token_hex(16)
    row = {"code": code, "game": game, "is_class": is_class, "is_locked": False, "host_key": key}
    connection.execute(t.rooms.insert(), row | {"version": 0, "used": now, "latest_race": 0})
    return Room(code, game, is_class, False, key, 0, None, ())


def join(
    connection: Connection, room: Room, player: str, name: str, now: int, is_host: bool = False
) -> None:
    name = told_apart(name, (member.name for member in room.members))
    row = {"id": secrets.token_hex(8), "room": room.code, "player": player, "name": name}
    state = {"is_host": is_host, "is_removed": False, "joined": now, "seen": now}
    connection.execute(t.members.insert(), row | state)


def change_member(connection: Connection, member: str, **values: object) -> None:
    connection.execute(_CHANGE_MEMBER, values | {"which": member})


def note_seen(connection: Connection, code: str, member: str, now: int) -> None:
    change_member(connection, member, seen=now)
    connection.execute(_MARK_USED, {"asked": code, "before": now - DAY, "used": now})


def set_locked(connection: Connection, code: str, is_locked: bool) -> None:
    connection.execute(t.rooms.update().filter_by(code=code), {"is_locked": is_locked})


def size(connection: Connection, code: str) -> tuple[int, int] | None:
    """How many members and races a room has."""
    members = select(func.count()).where(t.members.c.room == code).scalar_subquery()
    row = connection.execute(select(members, t.rooms.c.latest_race).where(t.rooms.c.code == code))
    return next(((members, races) for members, races in row), None)


def delete(connection: Connection, code: str) -> None:
    connection.execute(t.rooms.delete().filter_by(code=code))


def of_player(connection: Connection, player: str) -> list[dict[str, Any]]:
    query = (
        select(t.rooms.c.code, t.rooms.c.game, *t.members.c["name", "is_host", "is_removed"])
        .join(t.members)
        .where(t.members.c.player == player)
        .order_by(t.rooms.c.used.desc())
    )
    return [dict(row) for row in connection.execute(query).mappings()]


def save_race_move(
    connection: Connection, player: str, race: Race, round: Round, move: Move
) -> list[Round]:
    """A move and the score that it makes are stored together, so they can never disagree."""
    lock(connection, race.room, clock.now())
    is_done = move.kind == "done"
    saved = [] if is_done else rounds.save(connection, player, round, move)
    if race_now := races.find(connection, race.room, race.number):
        races.rescore(connection, race_now, player, move.at if is_done else None)
        races.end_if_all_finished(connection, race_now, clock.now())
    return saved


def move_place(connection: Connection, room: Room, member: Member, player: str) -> None:
    """Give a member's place and its races to another player, who may have had a place as well."""
    played = races.all_in(connection, room.code)
    rounds.hand_over(connection, member.player, player, [race.occasion for race in played])
    if other := next((m for m in room.members if m.player == player), None):
        races.merge_entries(connection, other.id, member.id)
        connection.execute(t.members.delete().filter_by(id=other.id))
    change_member(connection, member.id, player=player, is_removed=False)
    for race in played:
        races.rescore(connection, race, player)


def hand_over(
    connection: Connection, giver: str, taker: str, now: int, only_shared: bool = False
) -> None:
    """As two players become one, so do their places, keeping a host's role or a removal."""
    for place in of_player(connection, giver):
        lock(connection, place["code"], now)
        if room := find(connection, place["code"]):
            both = [member for member in room.members if member.player in (giver, taker)]
            if only_shared and len(both) == 1:
                continue
            (given,) = (member for member in both if member.player == giver)
            is_host = any(member.is_host for member in both)
            is_removed = any(member.is_removed for member in both) and not is_host
            name = min(both, key=lambda m: (m.joined, not m.is_host, m.player != taker)).name
            move_place(connection, room, given, taker)
            change_member(connection, given.id, name=name, is_host=is_host, is_removed=is_removed)


def leave_all(connection: Connection, player: str, now: int) -> None:
    for place in of_player(connection, player):
        lock(connection, place["code"], now)
    connection.execute(t.members.delete().filter_by(player=player))


def sweep(connection: Connection, now: int) -> None:
    connection.execute(t.rooms.delete().where(t.rooms.c.used <= now - DAYS_KEPT * DAY))
