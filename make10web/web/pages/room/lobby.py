"""Making a room, joining it, starting its races, and its standings."""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from make10web.numbergame.rules import GAMES, Game, Puzzle
from make10web.play import clock
from make10web.play.codes import read_code
from make10web.play.dealing import Order
from make10web.play.races import MAX_PLAYERS, MAX_RACES, Room, Settings
from make10web.store import races, rooms
from make10web.store.database import Unavailable
from make10web.user_input import BadInput
from make10web.web import searches
from make10web.web.addresses import link
from make10web.web.errors import explain
from make10web.web.forms import terms_form
from make10web.web.pages.room import seat as seats
from make10web.web.pages.room.forms import NameForm, RaceForm
from make10web.web.pages.room.seat import Seat, change_room, find_room, seat_in
from make10web.web.rendering import go_to
from make10web.web.serving.address_limit import NEW_ROOMS
from make10web.web.visitor.identity import PostForm
from make10web.web.visitor.player import current_player

_LIVE_PARTS = {"room": "room/live.html", "strip": "room/strip.html", "wall": "room/wall.html"}

pages = Blueprint("lobby", __name__)
pages.after_request(seats.unlisted)


@pages.app_template_global()
def my_rooms() -> list[dict[str, object]]:
    return [
        room for room in current_player(may_set_cookies=False).rooms() if not room["is_removed"]
    ]


@pages.route("/room", methods=["GET", "POST"])
def make(game: Game) -> ResponseReturnValue:
    """`number`, the target and the rules go along to the room's form, for “Race this number”."""
    terms, form, player = terms_form(game).terms, NameForm(), current_player()
    number = request.args.get("number", "")
    if not (request.method == "POST" and form.is_accepted()):
        page = render_template("room/make.html", form=form, terms=terms, number=number)
        return page, 422 if form.errors else 200
    NEW_ROOMS.check()

    def make_room(connection: Connection, id: str) -> str:
        room = rooms.make(connection, game.key, bool(form.teacher.data), clock.now())
        rooms.join(connection, room, id, form.nickname, clock.now(), is_host=True)
        return room.code

    code = player.write(make_room, all_or_nothing=True)
    NEW_ROOMS.count()
    return redirect(link(terms, f"/room/{code}", number=number), 303)


@pages.get("/join")
def join(game: Game) -> ResponseReturnValue:
    typed = request.args.get("code", "")
    if not typed.strip():
        return render_template("room/join.html", typed="", problem="")
    if room := seats.look_up(typed)[0]:
        return redirect(link(GAMES[room.game].usual, f"/room/{room.code}"))
    return render_template("room/join.html", typed=typed, problem=seats.NO_SUCH_ROOM), 404


@pages.route("/room/<room_code>", methods=["GET", "POST"])
def room_page(game: Game, room_code: str) -> ResponseReturnValue:
    room, me = find_room(room_code)
    if not me:
        return _let_in(game, room)
    seat = Seat(game, room, me, clock.now())
    seats.note_seen(room.code, me.id, me.seen, room.race_ends)
    if request.method == "POST":
        PostForm().checked()
        return _act(seat_in(game, room_code), request.form.get("action"))
    if room.race and me.is_racing and seat.is_open and seat.now < room.race.starts:
        return redirect(seat.address("/play"))
    return _render(seat_in(game, room_code), RaceForm(game))


@pages.get("/room/<room_code>/news")
def news(game: Game, room_code: str) -> ResponseReturnValue:
    """A page's poll. To anyone but a member, it doesn't even say whether there is such a room."""
    player, code = current_player(), read_code(room_code)
    if not (glance := player.read(lambda c, id: rooms.glance(c, code, id), None)):
        if not player.is_complete:
            raise Unavailable
        is_out = player.id or player.was_signed_out  # Otherwise its cookie was merely left off.
        return go_to(link(game.usual, "/join", gone=1)) if is_out else ("", 204)
    seats.note_seen(code, glance.member, glance.seen, glance.race_ends)
    if request.args.get("seen") == seats.stamp(glance.version, glance.race_ends, clock.now()):
        return "", 204
    view = request.args.get("view", "")
    seat = seat_in(game, code, as_host=view == "wall")
    if request.args.get("phase") == seat.phase:
        return render_template(_LIVE_PARTS.get(view) or abort(404), seat=seat)
    if view == "wall":
        return go_to(seat.address("/projector"))
    return go_to(seat.address("/play" if seat.is_open and seat.me.is_racing else ""))


@pages.get("/room/<room_code>.json")
def standings(game: Game, room_code: str) -> ResponseReturnValue:
    seat = seat_in(game, room_code)
    room = seat.room
    players = [
        {
            "name": member.name,
            "solved": member.score.solved,
            "seconds": member.score.time and member.score.time / 10,
            "place": room.place_of(member) if member.score.solved else None,
            "reported": not room.is_awaited(member, seat.now),
        }
        for member in room.shown_to(seat.me, room.players)
    ]
    return {"race": room.race and room.race.number, "open": seat.is_open, "players": players}


def _let_in(game: Game, room: Room) -> ResponseReturnValue:
    def check_the_door(room: Room) -> None:
        if room.is_locked:
            abort(explain(403, "This room is locked", "Ask its host to unlock it."))
        if len(room.players) >= MAX_PLAYERS:
            abort(explain(403, "This room is full", f"A room holds {MAX_PLAYERS} players."))

    def add(connection: Connection, room: Room, player: str) -> None:
        if all(member.player != player for member in room.members):
            check_the_door(room)
            rooms.join(connection, room, player, form.nickname, clock.now())

    check_the_door(room)
    form = NameForm()
    if not (request.method == "POST" and form.is_accepted()):
        page = render_template("room/door.html", form=form, code=room.code)
        return page, 422 if form.errors else 200
    change_room(room.code, add)
    return redirect(link(game.usual, f"/room/{room.code}"), 303)


def _act(seat: Seat, action: str | None) -> ResponseReturnValue:
    back = seat.address("/projector" if "wall" in request.form else "")
    if action not in ("start", "rematch"):
        return redirect(back, 303)
    if seat.room.is_class and not seat.me.is_host:
        return explain(403, "Not yet", "Only your teacher can start a race.")
    form, last = RaceForm(seat.game), seat.room.race
    try:
        if seat.is_open:
            pass  # Someone else has just started one.
        elif action == "rematch" and last:
            order = Order(last.settings.level, len(last.puzzles), last.settings.trick)
            puzzles = tuple(searches.deal(last.puzzles[0].terms, order))
            _start(seat, puzzles, last.settings._replace(is_blind=False))
        elif form.validate():
            _start(seat, form.deal(), form.settings)
    except BadInput as error:
        form.count.errors = [str(error)]
    if form.errors:
        return _render(seat, form), 422
    return redirect(
        back if seat.is_watcher or "wall" in request.form else seat.address("/play"), 303
    )


def _start(seat: Seat, puzzles: tuple[Puzzle, ...], settings: Settings) -> None:
    def start(connection: Connection, room: Room, player: str) -> None:
        if room.race and room.race.number >= MAX_RACES:
            raise BadInput(f"This room has had its {MAX_RACES:,} races. Make a new one.")
        if not room.is_open(clock.now()):
            races.start(connection, room, puzzles, settings, clock.now())

    change_room(seat.room.code, start)


def _render(seat: Seat, form: RaceForm) -> str:
    return render_template("room/room.html", seat=seat, form=form)
