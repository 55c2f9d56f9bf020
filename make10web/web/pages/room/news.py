"""A page's poll. Every player in a race asks every few seconds, so it does as little as it can."""

from dataclasses import replace
from threading import Lock
from zlib import crc32

from cachetools import TTLCache, cached
from flask import Blueprint, current_app, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from make10web.numbergame.rules import GAMES, Game
from make10web.play import clock
from make10web.play.codes import read_code
from make10web.store import rooms
from make10web.store.database import Database
from make10web.web.addresses import link
from make10web.web.pages.room import entry, views
from make10web.web.pages.room.entry import Admitted
from make10web.web.pages.room.presence import note_elsewhere, note_seen
from make10web.web.pages.room.reading import Reading
from make10web.web.pages.room.week import monday_asked
from make10web.web.rendering import go_to
from make10web.web.visitor import identity
from make10web.web.visitor.player import current_player, database

View = views.Lobby | views.Strip | views.Wall

_LIVE_PARTS = {"room": "room/live.html", "strip": "room/strip.html", "wall": "room/wall.html"}
_AS_GOOD_AS_NOW = 2 * clock.SECOND
_NO_NEWS = b"", 204, {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}

pages = Blueprint("news", __name__)
pages.after_request(entry.unlisted)


def live(name: str, admitted: Admitted, reading: Reading | None = None) -> dict[str, object]:
    """What the template of a live part is given: its view, and the address that it polls."""
    return _with_poll(name, admitted, _view(name, admitted, reading or Reading(admitted.room)))


def draw(name: str, context: dict[str, object]) -> str:
    """A live part needs nothing but its view, so it is given nothing else."""
    return current_app.jinja_env.get_template(_LIVE_PARTS[name]).render(context)


@pages.get("/room/<room_code>/news")
def news(game: Game, room_code: str) -> ResponseReturnValue:
    """To anyone but a member, it doesn't even say whether there is such a room."""
    asked = request.args
    if identity.twins():
        current_player()  # That settles which of them the device goes by.
    device, code, now = identity.device(), read_code(room_code), clock.now()
    gone = f"{game.prefix}/join?gone=1"
    if not device:  # Its cookie was merely left off.
        return _NO_NEWS
    if not (fresh := database().read(lambda connection: rooms.freshness(connection, code, device))):
        return go_to(gone)
    if fresh.is_removed or asked.get("for", fresh.id) != fresh.id:
        return go_to(link(game.usual, f"/room/{code}"))
    note_seen(code, fresh, fresh.race_ends)
    is_due = 0 < entry.read_moment("until") <= now
    if asked.get("seen") == _version(fresh.version, fresh.race_ends, now) and not is_due:
        return _NO_NEWS
    if not (
        reading := _shared_reading(database(), code, fresh.version, now // _AS_GOOD_AS_NOW * is_due)
    ):
        return go_to(gone)
    name, room = asked.get("view", ""), reading.room
    me, is_wall = next((m for m in room.members if m.id == fresh.id), None), name == "wall"
    admitted = entry.admit(game, room, me, "manages" if is_wall else "is_member", is_wall)
    if asked.get("phase") != _phase(admitted):
        visit = replace(admitted.visit, game=GAMES[room.game], names_from=0)
        is_off = room.is_open(now) and admitted.me.is_racing and not is_wall
        return go_to(visit.address("/play") if is_off else visit.home())
    view = _view(name, admitted, reading)
    if asked.get("shows") == _digest(admitted, view) and not is_due:
        return _NO_NEWS
    return draw(name, _with_poll(name, admitted, view))


@pages.post("/room/<room_code>/news")
def leaving(game: Game, room_code: str) -> ResponseReturnValue:
    """A lobby says so as a link takes its player out of the room."""
    room, me = entry.read_room(room_code, alone=True)
    if room and me:
        note_elsewhere(me, entry.admit(game, room, me).visit)
    return _NO_NEWS


def _view(name: str, admitted: Admitted, reading: Reading) -> View:
    room, me, visit = admitted
    match name:
        case "room":
            return views.lobby(reading, visit, me, monday_asked())
        case "strip":
            return views.strip(room, visit, request.args.get("leader"))
        case "wall":
            return views.wall(room, visit)
    raise NotFound


def _with_poll(name: str, admitted: Admitted, view: View) -> dict[str, object]:
    room, me, visit = admitted
    asked = {
        "view": name,
        "for": me.id,
        "phase": _phase(admitted),
        "seen": _version(room.version, room.race_ends, visit.now),
        "shows": _digest(admitted, view),
        "until": view.stale_after and visit.now + view.stale_after,
        "names": visit.names_from or None,
        "week": monday_asked(),
    }
    if isinstance(view, views.Strip):
        asked["leader"] = view.leader.id if view.leader else "none"
    query = "&".join(f"{name}={value}" for name, value in asked.items() if value)
    return {"visit": visit, "view": view, "poll": f"{visit.address('/news')}?{query}"}


def _version(version: int, race_ends: int | None, now: int) -> str:
    """It changes whenever the room does, and when its race runs out of time."""
    return f"{version}{'' if race_ends is None or now < race_ends else 'x'}"


def _phase(admitted: Admitted) -> str:
    """When it changes, a page needs more than its live part replaced."""
    room, me, visit = admitted
    return f"{room.latest_race}{'-open' * room.is_open(visit.now)}{'-host' * me.is_host}"


def _digest(admitted: Admitted, view: View) -> str:
    return f"{crc32(repr((admitted.visit, view)).encode()):x}"


@cached(TTLCache(100, ttl=60), lock=Lock())
def _shared_reading(store: Database, code: str, version: int, due: int) -> Reading | None:
    """One reading serves a whole class's polls, until the room's version changes."""
    room = store.read(lambda connection: rooms.find(connection, code))
    return Reading(room) if room else None
