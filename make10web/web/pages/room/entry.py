"""What every view of a room starts with: finding it, and checking the visitor's role."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from flask import Response, abort, render_template, request
from sqlalchemy import Connection
from werkzeug.datastructures import MultiDict

from make10web.numbergame.rules import Game
from make10web.play import clock, roles
from make10web.play.codes import read_code
from make10web.play.rooms import Member, Room
from make10web.play.work import MOST_OF_A_KIND
from make10web.store import rooms
from make10web.store.database import Unavailable
from make10web.store.work import NoPlace
from make10web.user_input import whole_number
from make10web.web.errors import explain, wants_data
from make10web.web.pages.room.presence import note_elsewhere
from make10web.web.pages.room.visit import Visit
from make10web.web.serving.address_limit import WRONG_CODES
from make10web.web.visitor import identity
from make10web.web.visitor.player import current_player, database

NO_SUCH_ROOM = "There is no room with that code. Check it, or ask if the room has been deleted."
_PER_PAGE = 30
_FOR = {
    "has_homework": "for a class, and never on the projector",
    "teaches": "for a class’s teacher, and never on the projector",
}

Done = TypeVar("Done")


class Admitted(NamedTuple):
    """Only the `visit` may go to a template."""

    room: Room
    me: Member
    visit: Visit


def unlisted(response: Response) -> Response:
    response.headers["X-Robots-Tag"] = "noindex"
    return response


def read_race_number(typed: str | None) -> int | None:
    return whole_number(typed, "The race", 1, MOST_OF_A_KIND) if typed else None


def page_of(count: int) -> tuple[int, int, range]:
    """Of a list of work with the latest first: the page asked for, the last, and its numbers."""
    last_page = max(count - 1, 0) // _PER_PAGE + 1
    page = whole_number(request.args.get("page", "1"), "The page", 1, last_page)
    return page, last_page, range(count, 0, -1)[(page - 1) * _PER_PAGE : page * _PER_PAGE]


def read_moment(name: str) -> int:
    return max(0, _asked().get(name, 0, type=int))


def _asked() -> MultiDict[str, str]:
    return request.args if request.method == "GET" else request.values


def read_room(
    typed: str, race: int | None = None, alone: bool = False
) -> tuple[Room | None, Member | None]:
    """`alone` reads no member but this one, which is all that a script's move needs."""
    player, code = current_player(), read_code(typed)
    only = (player.id or "") if alone else None
    room = database().read(lambda connection: rooms.find(connection, code, race, only))
    if not player.is_complete:
        raise Unavailable
    return room, room.place_held_by(player.id) if room else None


def read_for_move(typed: str, race: int | None = None) -> tuple[Room, Member]:
    """Every stranger's move gets the same answer, so it can't be a way to try codes."""
    room, me = read_room(typed, race, alone=wants_data())
    if not identity.device():
        abort(explain(400, "That didn’t work", identity.STALE))  # The outbox sends it again.
    if not (room and me):
        raise NoPlace
    return room, me


def look_up(typed: str, race: int | None = None) -> tuple[Room | None, Member | None]:
    """Wrong codes are counted, and never keep a member out."""
    room, me = read_room(typed, race)
    if not me:
        WRONG_CODES.check()
    if not room:
        WRONG_CODES.count()
    return room, me


def find_room(typed: str, race: int | None = None) -> tuple[Room, Member | None]:
    room, me = look_up(typed, race)
    if not room:
        abort(explain(404, "No such room", NO_SUCH_ROOM))
    return room, me


def enter(
    game: Game, typed: str, needs: str = "is_member", race: int | None = None, wall: bool = False
) -> Admitted:
    return admit(game, *find_room(typed, race), needs, wall)


def enter_side_page(
    game: Game, typed: str, needs: str = "is_member", race: int | None = None
) -> Admitted:
    """A page that doesn't poll. Its reader wouldn't hear of a new race, so isn't started in one."""
    admitted = enter(game, typed, needs, race)
    note_elsewhere(admitted.me, admitted.visit)
    return admitted


def admit(
    game: Game, room: Room, me: Member | None, needs: str = "is_member", wall: bool = False
) -> Admitted:
    """`needs` is a field of their role. Only a host can be on the projector."""
    role = room.role_of(me)
    if role.manages and (wall or "wall" in _asked()):
        role = roles.PROJECTOR
    if me and role is roles.REMOVED:
        page = render_template("room/removed.html", code=room.code, name=me.name)
        # A removal can be undone, so the page asks again.
        abort(Response(page, 403, {"Refresh": f"10; url={game.prefix}/room/{room.code}"}))
    if not (me and getattr(role, needs)):
        who = "for its members" if not role.is_member else _FOR.get(needs, "for its host")
        abort(explain(403, "That’s private", f"That part of the room is only {who}."))
    names_from = read_moment("names")
    visit = Visit(game, clock.now(), room.code, room.title, me.id, me.name, role, names_from)
    return Admitted(room, me, visit)


def change_room(code: str, work: Callable[[Connection, Room, str], Done]) -> Done:
    """Do some work on the room as it is now, given this player's id, while other changes wait."""

    def locked(connection: Connection, player: str) -> Done:
        rooms.lock(connection, code, clock.now())
        room = rooms.find(connection, code) or abort(explain(404, "No such room", NO_SUCH_ROOM))
        return work(connection, room, player)

    return current_player().transact(locked)
