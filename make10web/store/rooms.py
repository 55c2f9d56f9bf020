"""Rooms. A change is made in a transaction, which `lock` begins."""

import secrets
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Integer, bindparam, func, select

from make10web.play import clock
from make10web.play.clock import DAY
from make10web.play.codes import new_code
from make10web.play.rooms import CODE_LENGTH, DAYS_KEPT, Member, Room
from make10web.play.rounds import Move, Round
from make10web.play.standings import Score
from make10web.play.work import Race, Work
from make10web.store import races, work
from make10web.store import tables as t


def _is_race(number: ColumnElement[int]) -> ColumnElement[bool]:
    own = (t.work.c.room == t.rooms.c.code) & (t.work.c.kind == Race.row.name)
    return own & (t.work.c.number == number)


def _entry_in(race: ColumnElement[int]) -> ColumnElement[bool]:
    own = (t.entries.c.room == t.members.c.room) & (t.entries.c.member == t.members.c.id)
    return own & (t.entries.c.kind == Race.row.name) & (t.entries.c.number == race)


_FIELDS = (  # A Room's first.
    *t.rooms.c["code", "title", "game", "is_class", "is_locked", "host_key", "version"],
    *t.rooms.c["departed", "latest_race", "latest_homework"],
)
_ROOM = (
    select(*_FIELDS, t.work)
    .outerjoin(
        t.work, _is_race(func.coalesce(bindparam("n", type_=Integer), t.rooms.c.latest_race))
    )
    .where(t.rooms.c.code == bindparam("asked"))
)
_MEMBERS = (  # Its columns are a Member's fields, and then a Score's.
    select(
        *t.members.c["id", "player", "name", "is_host", "is_removed", "joined", "seen"],
        *t.members.c["is_elsewhere", "asks_for"],
        *t.entries.c["started", "done", "on_puzzle", "is_finished", "marks"],
        func.coalesce(t.entries.c.solved, 0),
        t.entries.c.time,
    )
    .outerjoin(t.entries, _entry_in(bindparam("n")))
    .where(t.members.c.room == bindparam("asked"))
)
_ONE_MEMBER = _MEMBERS.where(t.members.c.player == bindparam("who"))
_FRESHNESS = (
    select(t.rooms.c.version, t.work.c.ends, *t.members.c["id", "seen", "is_removed"])
    .add_columns(t.members.c.is_elsewhere, ~t.entries.c.is_finished)
    .select_from(t.rooms.join(t.members).join(t.devices, t.devices.c.player == t.members.c.player))
    .outerjoin(t.work, _is_race(t.rooms.c.latest_race))
    .outerjoin(t.entries, _entry_in(t.rooms.c.latest_race))
    .where(t.rooms.c.code == bindparam("asked"), t.devices.c.id == bindparam("device"))
)
_OF_PLAYER = (
    select(*t.rooms.c["code", "title", "game", "is_class"])
    .add_columns(*t.members.c["name", "is_host", "is_removed"])
    .join(t.members)
    .where(t.members.c.player == bindparam("who"))
    .order_by(t.members.c.seen.desc(), t.members.c.joined.desc(), t.rooms.c.code)
)
_TOUCH = (
    t.rooms.update()
    .where(t.rooms.c.code == bindparam("asked"))
    .values(version=t.rooms.c.version + 1, used=bindparam("now"))
)
_CHANGE_MEMBER = t.members.update().where(t.members.c.id == bindparam("which"))
_MARK_USED = t.rooms.update().where(t.rooms.c.code == bindparam("asked"))
_MARK_SEEN = _CHANGE_MEMBER.where(t.members.c.seen < bindparam("at")).values(seen=bindparam("at"))


class Freshness(NamedTuple):
    """All that a poll needs, to tell that nothing has changed."""

    version: int
    race_ends: int | None
    id: str  # The member's.
    seen: int
    is_removed: bool
    is_elsewhere: bool
    is_racing: bool | None


def freshness(connection: Connection, code: str, device: str) -> Freshness | None:
    row = connection.execute(_FRESHNESS, {"asked": code, "device": device}).first()
    return Freshness._make(row) if row else None


def find(
    connection: Connection, code: str, race: int | None = None, only: str | None = None
) -> Room | None:
    """A room as of one of its races, or else its latest. `only` leaves out all other players."""
    if not (row := connection.execute(_ROOM, {"asked": code, "n": race}).first()):
        return None
    number = row.latest_race if race is None else race
    query = _MEMBERS if only is None else _ONE_MEMBER
    rows = connection.execute(query, {"asked": code, "n": number, "who": only}).all()
    members = tuple(Member._make((*each[:-2], Score._make(each[-2:]))) for each in rows)
    fields: Any = row[: len(_FIELDS)]
    found = work.read_row(Race, row) if row.number else None
    return replace(Room(*fields), race=found, members=members)


def lock(connection: Connection, code: str, now: int) -> None:
    """Changes to one room take turns, and each tells its polls that there is news."""
    connection.execute(_TOUCH, {"asked": code, "now": now})


def make(connection: Connection, title: str, game: str, is_class: bool, now: int) -> Room:
    room = Room(new_code(CODE_LENGTH), title, game, is_class, False, _new_host_key(), 0)
    row = {column.name: getattr(room, column.name) for column in _FIELDS}
    connection.execute(t.rooms.insert(), row | {"used": now})
    return room


def _new_host_key() -> str:
    return secrets.token_hex(16)


def replace_host_link(connection: Connection, code: str) -> None:
    change(connection, code, host_key=_new_host_key())


def change_member(connection: Connection, member: str, **values: object) -> None:
    connection.execute(_CHANGE_MEMBER, values | {"which": member})


def note_seen(connection: Connection, code: str, times: dict[str, int]) -> None:
    """By member. It takes its turn with the room's changes, as `lock` does, but is no news."""
    connection.execute(_MARK_USED, {"asked": code, "used": max(times.values())})
    connection.execute(_MARK_SEEN, [{"which": member, "at": at} for member, at in times.items()])


def change(connection: Connection, code: str, **values: object) -> None:
    connection.execute(t.rooms.update().filter_by(code=code).values(values))


def size(connection: Connection, code: str) -> tuple[int, int] | None:
    """How many members and races a room has."""
    members = select(func.count()).where(t.members.c.room == code).scalar_subquery()
    row = connection.execute(select(members, t.rooms.c.latest_race).where(t.rooms.c.code == code))
    return next(((members, races) for members, races in row), None)


def delete(connection: Connection, code: str) -> None:
    connection.execute(t.rooms.delete().filter_by(code=code))


def of_player(connection: Connection, player: str) -> list[dict[str, Any]]:
    """The one that they last had open comes first."""
    return [dict(row) for row in connection.execute(_OF_PLAYER, {"who": player}).mappings()]


def save_move(
    connection: Connection, player: str, piece: Work, round: Round, move: Move, stored: list[Round]
) -> Round:
    lock(connection, piece.room, clock.now())
    saved, goes_on = work.save_move(connection, player, piece, round, move, stored)
    if isinstance(piece, Race) and not (goes_on and clock.now() < piece.ends):
        races.end_if_all_finished(connection, piece, clock.now())
        races.mark_winners(connection, piece.room, [piece.number])
    return saved


def sweep(connection: Connection, now: int) -> None:
    connection.execute(t.rooms.delete().where(t.rooms.c.used <= now - DAYS_KEPT * DAY))
