"""Changing a room or a place in it. Each change is a row: who may make it, and whether it asks.

room/ask.html has each one's question, and room/parts.html says what it did.
"""

from collections.abc import Callable
from typing import NamedTuple

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from make10web.numbergame.rules import Game
from make10web.play import clock
from make10web.play import places as rules
from make10web.play.nicknames import read_nickname, read_title
from make10web.play.places import Stake
from make10web.play.rooms import Member, Room
from make10web.store import places, races, rooms
from make10web.user_input import BadInput
from make10web.web.addresses import link
from make10web.web.errors import explain
from make10web.web.pages.room import views
from make10web.web.pages.room.entry import (
    admit,
    change_room,
    enter_side_page,
    find_room,
    unlisted,
)
from make10web.web.pages.room.presence import note_elsewhere
from make10web.web.pages.room.visit import Visit
from make10web.web.visitor.identity import PostForm
from make10web.web.visitor.player import current_player, database

pages = Blueprint("changes", __name__)
pages.after_request(unlisted)


def _chosen(room: Room, field: str = "member") -> Member:
    for member in room.members:
        if member.id == request.values.get(field):
            return member
    is_gone = "That player is no longer here. If you tapped twice, it is already done."
    raise BadInput(is_gone if request.values.get(field) else "Choose a player from the list.")


def _another(room: Room, me: Member) -> list[Member]:
    rules.check_not_own(_chosen(room), me)
    return [_chosen(room)]


def _old_and_new(room: Room, me: Member) -> list[Member]:
    one, other = *_another(room, me), _chosen(room, "to")
    if one == other:
        raise BadInput("Choose two different places that are the same person’s.")
    return rules.old_and_new(one, other, me)


def _end(connection: Connection, room: Room, me: Member) -> None:
    if room.race and room.is_open(clock.now()):
        if not room.role_of(me).may_end(me.is_finished):
            abort(explain(403, "Not yet", "You can end a race once you have finished it."))
        races.end(connection, room.race, clock.now())


def _rename(connection: Connection, room: Room, member: Member) -> None:
    name = rules.free_name(room, read_nickname(request.form.get("name", "")), member)
    rooms.change_member(connection, member.id, name=name)


def _retitle(connection: Connection, room: Room, me: Member) -> None:
    rooms.change(connection, room.code, title=read_title(request.form.get("title", "")))


def _lower(connection: Connection, room: Room, **changes: bool) -> None:
    """A host who is put out still has the host link, so that is replaced."""
    member = _chosen(room)
    places.change(connection, room, member._replace(**changes))  # type: ignore[arg-type]
    if room.role_of(member).manages:
        rooms.replace_host_link(connection, room.code)


def _restore(connection: Connection, room: Room, me: Member) -> None:
    rules.check_room_for(room, member := _chosen(room))
    places.change(connection, room, member._replace(is_removed=False))


def _give(connection: Connection, room: Room, me: Member) -> None:
    old, new = _old_and_new(room, me)
    places.move(connection, room, rules.given_back(old, new), new.player, clock.now())


class Change(NamedTuple):
    needs: str  # A field of a role.
    make: Callable[[Connection, Room, Member], object]  # Given whoever is making it.
    # If it loses or merges results it asks first, about these members' places.
    asks_about: Callable[[Room, Member], list[Member]] | None = None
    then: str = "/manage"  # Where it leads, off the projector.


CHANGES = {
    "end": Change("starts_races", _end, then=""),
    "lock": Change("manages", lambda c, room, _: rooms.change(c, room.code, is_locked=True)),
    "unlock": Change("manages", lambda c, room, _: rooms.change(c, room.code, is_locked=False)),
    "title": Change("manages", _retitle),
    "new-link": Change("manages", lambda c, room, _: rooms.replace_host_link(c, room.code)),
    "rename": Change("manages", lambda c, room, _: _rename(c, room, _chosen(room))),
    "remove": Change("manages", lambda c, room, _: _lower(c, room, is_removed=True), _another),
    "demote": Change("manages", lambda c, room, _: _lower(c, room, is_host=False), _another),
    "restore": Change("manages", _restore),
    "give": Change("manages", _give, _old_and_new),
    "refuse": Change(
        "manages", lambda c, room, _: rooms.change_member(c, _chosen(room).id, asks_for=None)
    ),
    "delete": Change("manages", lambda c, room, _: rooms.delete(c, room.code)),
    "nickname": Change("renames_self", _rename, then=""),
    "leave": Change(
        "is_member", lambda c, room, me: places.leave(c, room, me, clock.now()), lambda _, me: [me]
    ),
}
_NO_CHANGE = Change("manages", lambda connection, room, me: None)


@pages.get("/room/<room_code>/manage")
def manage(game: Game, room_code: str) -> ResponseReturnValue:
    room, _, visit = enter_side_page(game, room_code, "manages")
    if visit.role.is_projected:
        return redirect(visit.home())
    return render_template("room/manage.html", visit=visit, desk=views.desk(room, visit))


@pages.post("/room/<room_code>/manage")
def make_change(game: Game, room_code: str) -> ResponseReturnValue:
    action = request.form.get("action", "")
    change, (room, me) = CHANGES.get(action, _NO_CHANGE), find_room(room_code)
    gone = redirect(link(game.usual, "/join", did=action, room=room.code), 303)
    if action == "leave" and not me:  # A second tap.
        return gone
    visit = admit(game, room, me, change.needs).visit
    PostForm().checked()

    def make(connection: Connection, room: Room, player: str) -> bool:
        me = admit(game, room, room.place_held_by(player), change.needs).me
        stakes = _stakes(connection, room, me, change)
        if stakes and request.form.get("shown") != _fingerprint(stakes):
            return False
        change.make(connection, room, me)
        return True

    about = {name: request.form.get(name) for name in ("member", "to")}
    try:
        if not change_room(room.code, make):
            return redirect(visit.address("/ask", action=action, **about, **visit.screen), 303)
    except BadInput as error:
        return _refuse(room, visit, error)
    if action in ("leave", "delete"):
        return gone
    did = {"did": action, **about} if action != "end" else {}
    onward = visit.home(**did) if visit.role.is_projected else visit.address(change.then, **did)
    return redirect(onward, 303)


@pages.get("/room/<room_code>/ask")
def ask(game: Game, room_code: str) -> ResponseReturnValue:
    action = request.args.get("action", "")
    change = CHANGES.get(action, _NO_CHANGE)
    room, me, visit = enter_side_page(game, room_code, change.needs)
    try:
        stakes = database().read(lambda connection: _stakes(connection, room, me, change))
    except BadInput as error:
        return _refuse(room, visit, error)
    if not stakes:
        return redirect(visit.home())
    return render_template(
        "room/ask.html",
        visit=visit,
        action=action,
        stakes=[(views.person(member, visit), stake) for member, stake in stakes.items()],
        first=views.person(min(stakes, key=lambda member: member.joined), visit),
        guest_role=room.guest_role,
        fingerprint=_fingerprint(stakes),
    )


@pages.route("/room/<room_code>/not-me", methods=["GET", "POST"])
def not_me(game: Game, room_code: str) -> ResponseReturnValue:
    """For the next person at a shared computer, even one whose last user was removed."""
    (room, me), player = find_room(room_code), current_player()
    door = link(game.usual, f"/room/{room.code}", did="not-me")
    is_someones = bool(player.rooms or player.card())
    if is_someones and request.method != "POST":
        if me and not me.is_removed:
            note_elsewhere(me, admit(game, room, me).visit)
        name = me.name if me else next((each["name"] for each in player.rooms), "you")
        return render_template("room/not_me.html", code=room.code, name=name, own=player.holdings())
    if is_someones:
        PostForm().checked()
        player.step_aside()
    return redirect(door, 303)


def _stakes(connection: Connection, room: Room, me: Member, change: Change) -> dict[Member, Stake]:
    members = change.asks_about(room, me) if change.asks_about else []
    return {member: places.stake(connection, member) for member in members}


def _fingerprint(stakes: dict[Member, Stake]) -> str:
    return " ".join(
        f"{m.id} {m.is_host} {s.races + s.homework} {s.is_only_host}" for m, s in stakes.items()
    )


def _refuse(room: Room, visit: Visit, error: BadInput) -> ResponseReturnValue:
    page = "player" if visit.role.is_projected else "manage" if visit.role.manages else "own_name"
    desk = views.desk(room, visit)
    return render_template(f"room/{page}.html", visit=visit, desk=desk, problem=str(error)), 422
