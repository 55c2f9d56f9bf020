"""A room's own page, its standings as data, and starting its races."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from make10web.numbergame.rules import Game, Puzzle
from make10web.play import clock
from make10web.play.races import MAX_RACES, Settings
from make10web.play.rooms import Room
from make10web.store import races
from make10web.user_input import BadInput
from make10web.web import searches
from make10web.web.errors import explain
from make10web.web.pages.room import entry
from make10web.web.pages.room.entry import admit, change_room, find_room, visit_to
from make10web.web.pages.room.forms import RaceForm
from make10web.web.pages.room.joining import let_in
from make10web.web.pages.room.visit import Visit
from make10web.web.visitor import identity

pages = Blueprint("lobby", __name__)
pages.after_request(entry.unlisted)


@pages.route("/room/<room_code>", methods=["GET", "POST"])
def room_page(game: Game, room_code: str) -> ResponseReturnValue:
    room, me = find_room(room_code)
    if not me:
        return let_in(game, room)
    visit = admit(game, room, me)
    if entry.note_seen(room.code, me.id, me.seen, room.race_ends if me.is_racing else None):
        visit = visit_to(game, room_code)
    if request.method == "POST":
        identity.PostForm().checked()
        return _act(visit, request.form.get("action"))
    if room.race and me.is_racing and visit.is_open and visit.now < room.race.starts:
        return redirect(visit.address("/play"))
    return _render(visit, RaceForm(game))


@pages.get("/room/<room_code>.json")
def standings(game: Game, room_code: str) -> ResponseReturnValue:
    visit = visit_to(game, room_code)
    room = visit.room
    players = [
        {
            "name": member.name,
            "solved": member.score.solved,
            "seconds": member.score.time and member.score.time / 10,
            "place": room.rank_of(member) if member.score.solved else None,
            "reported": not room.is_awaited(member, visit.now),
            "raced": member.started is not None,
        }
        for member in visit.ranked(room.players)
    ]
    race = room.race and room.race.number
    return {"title": room.title, "race": race, "open": visit.is_open, "players": players}


def _act(visit: Visit, action: str | None) -> ResponseReturnValue:
    if action not in ("start", "rematch"):
        return redirect(visit.home(), 303)
    if not visit.role.starts_races:
        return explain(403, "Not yet", "Only your teacher can start a race.")
    form, last = RaceForm(visit.game), visit.room.race
    try:
        if visit.is_open:
            pass  # Someone else has just started one.
        elif action == "rematch" and last:
            terms, order = last.again(visit.game)
            settings = last.settings._replace(is_typed=False, trick=order.trick)
            _start(visit, tuple(searches.deal(terms, order)), settings)
        elif form.validate():
            _start(visit, form.deal(), form.settings)
    except BadInput as error:
        form.count.errors = [str(error)]
    if form.errors:
        return _render(visit, form), 422
    onward = visit.address("/play") if visit.role.races else replace(visit, names_from=0).home()
    return redirect(onward, 303)


def _start(visit: Visit, puzzles: tuple[Puzzle, ...], settings: Settings) -> None:
    def start(connection: Connection, room: Room, player: str) -> None:
        if room.latest_race >= MAX_RACES:
            raise BadInput(f"This room has had its {MAX_RACES:,} races. Make a new one.")
        if not room.is_open(clock.now()):
            races.start(connection, room, puzzles, settings, clock.now())

    change_room(visit.room.code, start)


def _render(visit: Visit, form: RaceForm) -> str:
    page = "room/choose.html" if visit.is_projected else "room/room.html"
    return render_template(page, visit=visit.brief, form=form)
