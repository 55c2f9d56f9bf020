"""Playing a race. A round's address names its race, so an answer still counts after a rematch."""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from make10web.numbergame.rules import Game
from make10web.play import clock
from make10web.play.rooms import Room
from make10web.store import races
from make10web.store.work import NoPlace
from make10web.web.addresses import link
from make10web.web.errors import explain, wants_data
from make10web.web.pages.room import entry, news, views
from make10web.web.pages.room.entry import change_room, enter, look_up, unlisted
from make10web.web.pages.room.playing import as_set
from make10web.web.pages.room.presence import note_seen
from make10web.web.playing.board import play_at, read_index
from make10web.web.visitor import identity
from make10web.web.visitor.player import current_player

pages = Blueprint("racing", __name__)
pages.after_request(unlisted)


@pages.route("/room/<room_code>/play", methods=["GET", "POST"])
def current(game: Game, room_code: str) -> ResponseReturnValue:
    """A post is a latecomer's Go."""
    if request.method == "POST":
        identity.PostForm().checked()
    room, me, visit = enter(game, room_code)
    race = room.race if room.is_open(visit.now) else None
    if race and me.started is None and visit.role.races:
        if request.method == "POST" or me.joined <= race.starts:
            change_room(room.code, _enter)
            return redirect(visit.address("/play"), 303)
    elif race and me.is_racing:
        puzzles = as_set(race, me)
        if (left := race.starts - visit.now) > 0:
            first = puzzles.addresses[0]
            deal = views.Deal(*race.again(race.terms.game), race.settings)
            page = render_template(
                "room/countdown.html", visit=visit, deal=deal, left=left, first=first
            )
            return page, {"Refresh": f"{left // 10 + 1}; url={first}"}
        return redirect(current_player().summary(puzzles).next_address() or visit.address(), 303)
    return redirect(visit.address(), 303)


@pages.route("/room/<room_code>/race/<race_number>/<nth>", methods=["GET", "POST"])
def one_of_race(game: Game, room_code: str, race_number: str, nth: str) -> ResponseReturnValue:
    number, is_move = entry.read_race_number(race_number), request.method == "POST"
    room, me = entry.read_for_move(room_code, number) if is_move else look_up(room_code, number)
    if not (room and room.race and me and me.started):
        if is_move:
            raise NoPlace
        return redirect(link(game.usual, f"/room/{room.code}")) if room else abort(404)
    race, now = room.race, clock.now()
    puzzles = as_set(race, me)
    at = read_index(puzzles, nth)
    if now < race.starts or not (is_move or (room.is_open(now) and me.is_racing)):
        return redirect(link(game.usual, f"/room/{room.code}/play"), 303)
    if not race.still_takes_answers(now):
        return explain(410, "Not counted", "That race ended more than a day ago.")
    if room.is_open(now):  # With no script there is no poll to say so.
        note_seen(room.code, me, None)
    if is_move and (wants_data() or me.is_removed):  # Their removal may yet be undone.
        return play_at(puzzles, at)
    strip = news.live("strip", entry.admit(game, room, me))
    return play_at(puzzles, at, live_part=news.draw("strip", strip))


def _enter(connection: Connection, room: Room, player: str) -> None:
    now, member = clock.now(), room.place_held_by(player)
    if member and member.started is None and room.race and room.is_open(now):
        races.enter_late(connection, room.race, member, now)
