"""A room's own page, its standings as data, and starting its races."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from make10web.numbergame.rules import Game, Puzzle
from make10web.play import clock
from make10web.play.rooms import Room
from make10web.play.work import MOST_OF_A_KIND, Settings
from make10web.store import races
from make10web.user_input import BadInput
from make10web.web import searches
from make10web.web.errors import explain
from make10web.web.pages.room import entry, news, views
from make10web.web.pages.room.entry import Admitted, admit, change_room, enter, find_room
from make10web.web.pages.room.forms import RaceForm
from make10web.web.pages.room.joining import let_in
from make10web.web.pages.room.presence import note_seen
from make10web.web.pages.room.race_view import ranked_for
from make10web.web.pages.room.visit import Visit
from make10web.web.visitor import identity
from make10web.web.visitor.player import current_player

pages = Blueprint("lobby", __name__)
pages.after_request(entry.unlisted)


@pages.route("/room/<room_code>", methods=["GET", "POST"])
def room_page(game: Game, room_code: str) -> ResponseReturnValue:
    room, me = find_room(room_code)
    if not me:
        return let_in(game, room)
    admitted = admit(game, room, me)
    if note_seen(room.code, me, room.race_ends):
        admitted = enter(game, room_code)
    if request.method == "POST":
        identity.PostForm().checked()
        return _act(admitted, request.form.get("action"))
    if room.race and me.is_racing and clock.now() < min(room.race.starts, room.race.ends):
        return redirect(admitted.visit.address("/play"))
    return _render(admitted, RaceForm(game) if admitted.visit.role.starts_races else None)


@pages.get("/room/<room_code>.json")
def standings(game: Game, room_code: str) -> ResponseReturnValue:
    room, me, visit = enter(game, room_code)
    players = [
        {
            "name": member.name,
            "solved": member.score.points,
            "seconds": member.score.time and member.score.time / 10,
            "place": room.places.get(member.id),
            "reported": not room.is_awaited(member, visit.now),
            "raced": member.started is not None,
        }
        for member in ranked_for(room, me, visit.role)
    ]
    race = room.race and room.race.number
    return {"title": room.title, "race": race, "open": room.is_open(visit.now), "players": players}


def _act(admitted: Admitted, action: str | None) -> ResponseReturnValue:
    room, _, visit = admitted
    if action not in ("start", "rematch"):
        return redirect(visit.home(), 303)
    if not visit.role.starts_races:
        return explain(403, "Not yet", "Only your teacher can start a race.")
    form, last = RaceForm(visit.game), room.race
    try:
        if room.is_open(visit.now):
            pass  # Someone else has just started one.
        elif action == "rematch" and last:
            terms, order = last.again(visit.game)
            settings = last.settings._replace(is_typed=False, trick=order.trick)
            _start(visit, searches.deal_rising(terms, order), settings)
        elif form.validate():
            _start(visit, form.deal(), form.settings)
    except BadInput as error:
        form.count.errors = [str(error)]
    if form.errors:
        return _render(admitted, form), 422
    onward = visit.address("/play") if visit.role.races else replace(visit, names_from=0).home()
    return redirect(onward, 303)


def _start(visit: Visit, puzzles: tuple[Puzzle, ...], settings: Settings) -> None:
    def start(connection: Connection, room: Room, player: str) -> None:
        if room.latest_race >= MOST_OF_A_KIND:
            raise BadInput(f"This room has had its {MOST_OF_A_KIND:,} races. Make a new one.")
        if not room.is_open(clock.now()):
            races.start(connection, room, puzzles, settings, clock.now())

    change_room(visit.code, start)


def _render(admitted: Admitted, form: RaceForm | None) -> str:
    room, _, visit = admitted
    if visit.role.is_projected:
        return render_template("room/choose.html", visit=visit, form=form)
    did, is_waiting = request.args.get("did"), visit.role.comes_back and not room.is_open(visit.now)
    terms = room.race.terms if room.race else visit.game.usual
    return render_template(
        "room/room.html",
        form=form,
        desk=views.desk(room, visit) if did else None,
        card=current_player().card() if did == "join" else None,
        rules=terms if is_waiting else None,
        **news.live("room", admitted),
    )
