"""A page's poll. Every player in a race asks every few seconds, so it does as little as it can."""

from dataclasses import replace
from threading import Lock

from cachetools import TTLCache, cached
from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from make10web.numbergame.rules import Game
from make10web.play import clock
from make10web.play.codes import read_code
from make10web.play.rooms import Room
from make10web.store import rooms
from make10web.store.database import Database
from make10web.web.addresses import link
from make10web.web.pages.room import entry
from make10web.web.pages.room.visit import news_version
from make10web.web.rendering import go_to
from make10web.web.visitor import identity
from make10web.web.visitor.player import current_player, database

_LIVE_PARTS = {"room": "room/live.html", "strip": "room/strip.html", "wall": "room/wall.html"}

pages = Blueprint("news", __name__)
pages.after_request(entry.unlisted)


@pages.get("/room/<room_code>/news")
def news(game: Game, room_code: str) -> ResponseReturnValue:
    """To anyone but a member, it doesn't even say whether there is such a room."""
    if identity.twins():
        current_player()  # That settles which of them the device goes by.
    device, code, now = identity.device(), read_code(room_code), clock.now()
    gone = link(game.usual, "/join", gone=1)
    if not device:  # Its cookie was merely left off.
        return "", 204
    if not (fresh := database().read(lambda connection: rooms.freshness(connection, code, device))):
        return go_to(gone)
    if fresh.is_removed:
        return go_to(link(game.usual, f"/room/{code}"))
    entry.note_seen(code, fresh.member, fresh.seen, fresh.race_ends if fresh.is_racing else None)
    is_due = 0 < entry.read_moment("until") <= now
    if request.args.get("seen") == news_version(fresh.version, fresh.race_ends, now) and not is_due:
        return "", 204
    if not (room := _shared_room(database(), code, fresh.version, now if is_due else 0)):
        return go_to(gone)
    view = request.args.get("view", "")
    me, is_wall = next((m for m in room.members if m.id == fresh.member), None), view == "wall"
    visit = entry.admit(game, room, me, "manages" if is_wall else "is_member", is_wall)
    if request.args.get("phase") == visit.phase:
        visit = replace(visit.brief, leader_known=request.args.get("leader"))
        if request.args.get("shows") == visit.digest(view) and not is_due:
            return "", 204
        return render_template(_LIVE_PARTS.get(view) or abort(404), visit=visit)
    visit = replace(visit.in_latest_game, names_from=0)
    is_off = visit.is_open and visit.me.is_racing and not is_wall
    return go_to(visit.address("/play") if is_off else visit.home())


@cached(TTLCache(100, ttl=2), lock=Lock())
def _shared_room(store: Database, code: str, version: int, due: int) -> Room | None:
    """One reading serves a whole class's polls, until the room's version changes."""
    return store.read(lambda connection: rooms.find(connection, code))
