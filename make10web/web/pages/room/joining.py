"""Getting a place in a room: making one, joining with its code, and the host link."""

import hmac
from typing import NamedTuple

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from make10web.numbergame.rules import GAMES, Game
from make10web.play import clock
from make10web.play import places as rules
from make10web.play.roles import Role
from make10web.play.rooms import Room
from make10web.store import cards, places, rooms
from make10web.web.addresses import link
from make10web.web.errors import explain
from make10web.web.forms import terms_form
from make10web.web.pages.room.entry import NO_SUCH_ROOM, change_room, look_up, unlisted
from make10web.web.pages.room.forms import NameForm
from make10web.web.serving.address_limit import NEW_ROOMS
from make10web.web.visitor.player import current_player

pages = Blueprint("joining", __name__)
pages.after_request(unlisted)


class Door(NamedTuple):
    """All that an outsider sees of a room."""

    code: str
    title: str
    role: Role  # What joining would make them.


def _door(room: Room) -> Door:
    return Door(room.code, room.title, room.guest_role)


@pages.app_template_global()
def my_rooms() -> list[dict[str, object]]:
    return [room for room in current_player().rooms if not room["is_removed"]]


@pages.route("/room", methods=["GET", "POST"])
def make(game: Game) -> ResponseReturnValue:
    """`number`, the target and the rules go along to the room's form, to be raced or set."""
    terms, form, player = terms_form(game).terms, NameForm(), current_player()
    number = request.args.get("number", "")
    if not (request.method == "POST" and form.is_accepted()):
        form.title.data = form.title.data or request.args.get("title")
        page = render_template("room/make.html", form=form, terms=terms, number=number)
        return page, 422 if form.errors else 200
    NEW_ROOMS.check()

    def make_room(connection: Connection, id: str) -> str:
        now = clock.now()
        room = rooms.make(connection, form.room_title, game.key, bool(form.teacher.data), now)
        places.take(connection, room, id, form.nickname, now, is_host=True)
        return room.code

    code = player.transact(make_room)
    NEW_ROOMS.count()
    page = "/homework" if "homework" in request.args and form.teacher.data else ""
    return redirect(link(terms, f"/room/{code}{page}", number=number), 303)


@pages.get("/join")
def join(game: Game) -> ResponseReturnValue:
    typed = request.args.get("code", "")
    if not typed.strip():
        return render_template("room/join.html", typed="", problem="")
    if room := look_up(typed)[0]:
        return redirect(link(GAMES[room.game].usual, f"/room/{room.code}"))
    return render_template("room/join.html", typed=typed, problem=NO_SUCH_ROOM), 404


def let_in(game: Game, room: Room) -> ResponseReturnValue:
    """What a room's own address does for an outsider."""

    def add(connection: Connection, room: Room, player: str) -> dict[str, object] | None:
        """If they must first be asked about their name, it gives what that page needs."""
        if room.place_held_by(player):
            return None
        _check_the_door(room)
        namesake = rules.namesake(room, form.nickname) if role.comes_back else None
        may_ask = namesake is not None and rules.may_be_asked_for(namesake)
        if namesake and form.nickname != form.taken.data:
            return {"given": rules.free_name(room, form.nickname), "may_ask": may_ask}
        asks = may_ask and request.form.get("action") == "ask"
        asks_for = namesake.id if namesake and asks else None
        places.take(connection, room, player, form.nickname, clock.now(), asks_for=asks_for)
        if role.comes_back:
            cards.give(connection, player)
        return None

    _check_the_door(room)
    form, role = NameForm(), room.guest_role
    if not (request.method == "POST" and form.is_accepted()):
        page = render_template("room/door.html", form=form, door=_door(room))
        return page, 422 if form.errors else 200
    if question := change_room(room.code, add):
        return render_template(
            "room/is_that_you.html", form=form, door=_door(room), **question
        ), 422
    did = "join" if role.comes_back else None
    return redirect(link(game.usual, f"/room/{room.code}", did=did), 303)


@pages.route("/room/<room_code>/host/<secret>", methods=["GET", "POST"])
def become_host(game: Game, room_code: str, secret: str) -> ResponseReturnValue:
    def check(room: Room | None) -> Room:
        if not (room and hmac.compare_digest(secret.encode(), room.host_key.encode())):
            abort(explain(404, "That link is no good", "Ask the room’s host for the latest one."))
        return room

    def promote(connection: Connection, room: Room, player: str) -> None:
        own = check(room).place_held_by(player)
        if room.hosts and not room.role_of(own).is_member:
            _check_for_space(room)
        if own:
            places.change(connection, room, own._replace(is_host=True, is_removed=False))
        else:
            places.take(connection, room, player, form.nickname, clock.now(), is_host=True)

    found, me = look_up(room_code)
    room, form = check(found), NameForm()
    form.name.data = form.name.data or "Host"
    if request.method == "POST" and form.is_accepted():
        change_room(room.code, promote)
        return redirect(link(game.usual, f"/room/{room.code}"), 303)
    page = render_template(
        "room/become_host.html", door=_door(room), name=me and me.name, form=form
    )
    return page, 422 if form.errors else 200


def _check_the_door(room: Room) -> None:
    if room.is_locked:
        _shut(room, "This room is locked", "Ask its host to unlock it.")
    _check_for_space(room)


def _check_for_space(room: Room) -> None:
    if rules.is_full(room):
        _shut(room, "This room is full", f"A room holds {rules.MAX_PLAYERS} players.")


def _shut(room: Room, title: str, message: str) -> None:
    """Someone who has a place here can still come back with their card."""
    page = render_template("room/shut.html", door=_door(room), title=title, message=message)
    abort(Response(page, 403))
