"""Setting homework, what is due, and how a class has gone. A write needs its room locked."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from make10web.numbergame.rules import Puzzle
from make10web.play.clock import DAY, MINUTE
from make10web.play.rooms import Room
from make10web.play.work import Homework, Settings, Showing, Work
from make10web.store import rooms, work
from make10web.store import tables as t

OVERDUE_FOR = 14 * DAY  # After that it is only in the class's list.

_OWN = (
    select(t.work, t.rooms.c.title, *t.entries.c["solved", "is_finished"])
    .select_from(t.members.join(t.rooms).join(t.work))
    .outerjoin(t.entries, work.is_own_entry)
    .where(t.members.c.player == bindparam("who"), t.work.c.kind == Homework.row.name)
)
_DUE = (
    _OWN.where(~t.members.c.is_host, ~t.members.c.is_removed, t.entries.c.is_finished.is_not(True))
    .where(t.work.c.ends > bindparam("since"), t.work.c.ends > t.members.c.joined)
    .order_by(t.work.c.ends, t.work.c.starts, t.work.c.number)
    .limit(bindparam("most"))
)
_DUE_IN_ROOM = _DUE.where(t.members.c.room == bindparam("code"))
_SHOWINGS = select(*t.entries.c["kind", "number", "member"], *t.entries.c[Showing._fields])


class Owed(NamedTuple):
    """A piece of homework, as one pupil's list has it."""

    homework: Homework
    title: str  # Its class's.
    solved: int | None  # None until they have begun.
    is_finished: bool | None


def set_for(
    connection: Connection,
    room: Room,
    puzzles: tuple[Puzzle, ...],
    settings: Settings,
    now: int,
    due: int,
) -> int:
    """Gives its number. A deleted one's is never used again, as a late answer may still name it."""
    last = work.find(connection, Homework, room.code, room.latest_homework)
    if last and settings.form and last.settings == settings and now - last.starts < MINUTE:
        return last.number
    homework = Homework(room.code, room.latest_homework + 1, puzzles, settings, now, due)
    work.add(connection, homework)
    rooms.change(connection, room.code, latest_homework=homework.number)
    return homework.number


def move_date(connection: Connection, homework: Homework, due: int) -> None:
    """That changes which answers were late."""
    work.set_end(connection, homework, due)
    work.rescore(connection, pieces=[replace(homework, ends=due)])


def due(connection: Connection, player: str, now: int, most: int, code: str = "") -> list[Owed]:
    """What they have yet to finish, in one class or in any. The soonest due comes first."""
    asked = {"who": player, "since": now - OVERDUE_FOR, "most": most, "code": code}
    rows = connection.execute(_DUE_IN_ROOM if code else _DUE, asked)
    return [Owed(work.read_row(Homework, row), *row[-3:]) for row in rows]


def listed(connection: Connection, player: str, code: str, numbers: range) -> list[Owed]:
    """The latest first."""
    query = _OWN.where(t.work.c.room == code, t.work.c.number.in_(numbers))
    rows = connection.execute(query.order_by(t.work.c.number.desc()), {"who": player})
    return [Owed(work.read_row(Homework, row), *row[-3:]) for row in rows]


def finished(connection: Connection, code: str, numbers: range) -> dict[int, int]:
    """How many pupils have finished each."""
    query = (
        select(t.entries.c.number, func.count())
        .join(t.members)
        .where(t.entries.c.room == code, t.entries.c.kind == Homework.row.name)
        .where(t.entries.c.number.in_(numbers), t.entries.c.is_finished, ~t.members.c.is_removed)
        .group_by(t.entries.c.number)
    )
    return {row[0]: row[1] for row in connection.execute(query)}


def showings_in(connection: Connection, piece: Work) -> dict[str, Showing]:
    """By member."""
    query = _SHOWINGS.filter_by(room=piece.room, kind=piece.kind, number=piece.number)
    return {row.member: Showing._make(row[3:]) for row in connection.execute(query)}


def showings_of(
    connection: Connection, member: str, pieces: list[Work]
) -> Iterator[Showing | None]:
    """In each piece of work. There is none where they were absent."""
    rows = connection.execute(_SHOWINGS.filter_by(member=member)).all()
    found = {(row[0], row[1]): Showing._make(row[3:]) for row in rows}
    return (found.get((piece.kind, piece.number)) for piece in pieces)
