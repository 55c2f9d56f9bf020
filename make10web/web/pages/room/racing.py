"""Playing a race. A round's address names its race, so an answer still counts after a rematch."""

from flask import Blueprint, abort, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from make10web.numbergame.rules import Game
from make10web.play import clock, sets
from make10web.play.races import MAX_RACES, Race, Room
from make10web.store import races, rooms
from make10web.store.database import Unavailable
from make10web.user_input import whole_number
from make10web.web.addresses import link
from make10web.web.errors import explain
from make10web.web.pages.room.visit import (
    Visit,
    change_room,
    look_up,
    read_room,
    unlisted,
    visit_to,
)
from make10web.web.playing.moves import MoveForm, play_at
from make10web.web.playing.stage import Stage
from make10web.web.playing.summary import Summary
from make10web.web.rendering import from_htmx
from make10web.web.visitor import identity
from make10web.web.visitor.player import current_player

pages = Blueprint("racing", __name__)
pages.after_request(unlisted)


@pages.route("/room/<room_code>/play", methods=["GET", "POST"])
def current(game: Game, room_code: str) -> ResponseReturnValue:
    """A post is a latecomer's Go."""
    if request.method == "POST":
        identity.PostForm().checked()
    visit = visit_to(game, room_code)
    race, me = visit.room.race, visit.me
    if race and visit.is_open and me.started is None and not visit.is_watcher:
        if request.method == "POST" or me.joined <= race.starts:
            change_room(visit.room.code, _enter)
            return redirect(visit.address("/play"), 303)
    elif race and visit.is_open and me.is_racing:
        stage = _stage(race)
        if (left := race.starts - visit.now) > 0:
            page = render_template(
                "room/countdown.html", visit=visit, left=left, first=stage.addresses[0]
            )
            return page, {"Refresh": f"{left // 10 + 1}; url={stage.addresses[0]}"}
        if (place := sets.next_place(Summary.of(stage).rounds)) is not None:
            return redirect(stage.addresses[place], 303)
        _rescore(visit, race)  # Their last move was stored, and its score wasn't.
    return redirect(visit.address(), 303)


@pages.route("/room/<room_code>/race/<race_number>/<place>", methods=["GET", "POST"])
def one_of_race(game: Game, room_code: str, race_number: str, place: str) -> ResponseReturnValue:
    number, is_move = whole_number(race_number, "The race", 1, MAX_RACES), request.method == "POST"
    # Every stranger's move gets the same answer, so it can't be a way to try codes.
    room, me = (read_room if is_move else look_up)(room_code, number)
    if is_move and not identity.device():
        return explain(400, "That didn’t work", identity.STALE)  # The outbox sends it again.
    if not (room and room.race and me and me.started and not me.is_removed):
        if is_move:
            return explain(410, "Not counted", "You aren’t in that race.")
        return redirect(link(game.usual, f"/room/{room.code}")) if room else abort(404)
    visit, race = Visit(game, room, me, clock.now()), room.race
    at = whole_number(place, "The puzzle’s number", 1, len(race.puzzles)) - 1
    if visit.now < race.starts or not (is_move or (visit.is_open and me.is_racing)):
        return redirect(visit.address("/play"), 303)
    if not race.still_takes_answers(visit.now):
        return explain(410, "Not counted", "That race ended more than a day ago.")
    return _move(visit, race, at) if is_move else play_at(_stage(race), at, visit=visit)


def _move(visit: Visit, race: Race, at: int) -> ResponseReturnValue:
    form, done = MoveForm(), None
    if form.action.data == "done" and form.validate():
        done = form.moment(form.start(None))
        response = make_response("" if from_htmx() else redirect(visit.address(), 303))
        response.headers["Make10-Saved"] = "yes"
    else:
        response = make_response(play_at(_stage(race), at, visit=visit))
    if response.headers.get("Make10-Saved", "yes") == "yes":
        try:
            _rescore(visit, race, done)
        except Unavailable:
            if not from_htmx():
                raise
            response.headers["Make10-Saved"] = "later"
    return response


def _rescore(visit: Visit, race: Race, done: int | None = None) -> None:
    def rescore(connection: Connection, player: str) -> None:
        rooms.lock(connection, race.room, visit.now)
        races.rescore(connection, race, visit.me.id, player, done)
        races.end_if_all_finished(connection, race, clock.now())

    current_player().write(rescore, all_or_nothing=True)


def _enter(connection: Connection, room: Room, player: str) -> None:
    now = clock.now()
    for member in room.players:
        if member.player == player and member.started is None and room.race and room.is_open(now):
            races.enter(connection, room.race, member, max(now, room.race.starts))


def _stage(race: Race) -> Stage:
    summary = link(race.puzzles[0].terms.game.usual, f"/room/{race.room}")
    places = range(1, len(race.puzzles) + 1)
    return Stage(
        race.occasion,
        race.puzzles,
        tuple(f"{summary}/race/{race.number}/{place}" for place in places),
        f"Race {race.number}",
        summary=summary,
        is_blind=race.settings.is_blind,
        is_written=race.settings.is_written,
        race_ends=race.ends,
    )
