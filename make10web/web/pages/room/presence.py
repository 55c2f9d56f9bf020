"""Who has a room open. It decides who starts a race together, and who is out of signal."""

from contextlib import suppress
from threading import Lock

from cachetools import TTLCache
from sqlalchemy import Connection

from make10web.play import clock
from make10web.play.rooms import SEEN_EVERY, Member
from make10web.store import rooms
from make10web.store.database import Database, Unavailable
from make10web.web.pages.room.visit import Visit
from make10web.web.visitor.player import database

# For each room, when this worker last heard from each member. The first whose stored time is too
# old has them all stored, since a write for each would keep moves waiting for SQLite's one lock.
_heard: TTLCache[tuple[Database, str], dict[str, int]] = TTLCache(1000, ttl=60)
_hearing = Lock()


def note_seen(code: str, member: Member | rooms.Freshness, race_ends: int | None) -> bool:
    """Gives whether it is news to the room."""
    store, now = database(), clock.now()
    is_back = bool(member.is_racing and race_ends and member.seen < race_ends <= now)
    with _hearing:
        _heard.setdefault((store, code), {})[member.id] = now
        if not (is_back or member.is_elsewhere or now - member.seen > SEEN_EVERY):
            return False
        times = _heard.pop((store, code), {member.id: now})

    def note(connection: Connection) -> None:
        rooms.note_seen(connection, code, times)
        if member.is_elsewhere:
            rooms.change_member(connection, member.id, is_elsewhere=False)
        if is_back:
            rooms.lock(connection, code, now)

    with suppress(Unavailable):
        store.transact(note)
    return is_back


def note_elsewhere(me: Member, visit: Visit) -> None:
    if visit.role.races and me.is_in_the_lobby(visit.now):
        with suppress(Unavailable):
            database().write(lambda c: rooms.change_member(c, me.id, is_elsewhere=True))
