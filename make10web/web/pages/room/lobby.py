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
from make10web.web.pages.room import visit as visits
from make10web.web.pages.room.forms import NameForm, RaceForm
from make10web.web.pages.room.visit import Visit, change_room, find_room, visit_to
from make10web.web.rendering import go_to
from make10web.web.serving.address_limit import NEW_ROOMS
from make10web.web.visitor import identity
from make10web.web.visitor.player import current_player

_LIVE_PARTS = {"room": "room/live.html", "strip": "room/strip.html", "wall": "room/wall.html"}

pages = Blueprint("lobby", __name__)
pages.after_request(visits.unlisted)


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

    code = player.transact(make_room)
    NEW_ROOMS.count()
    return redirect(link(terms, f"/room/{code}", number=number), 303)


@pages.get("/join")
def join(game: Game) -> ResponseReturnValue:
    typed = request.args.get("code", "")
    if not typed.strip():
        return render_template("room/join.html", typed="", problem="")
    if room := visits.look_up(typed)[0]:
        return redirect(link(GAMES[room.game].usual, f"/room/{room.code}"))
    return render_template("room/join.html", typed=typed, problem=visits.NO_SUCH_ROOM), 404


@pages.route("/room/<room_code>", methods=["GET", "POST"])
def room_page(game: Game, room_code: str) -> ResponseReturnValue:
    room, me = find_room(room_code)
    if not me:
        return _let_in(game, room)
    visit = Visit(game, room, me, clock.now())
    visits.note_seen(room.code, me.id, me.seen, room.race_ends)
    if request.method == "POST":
        identity.PostForm().checked()
        return _act(visit_to(game, room_code), request.form.get("action"))
    if room.race and me.is_racing and visit.is_open and visit.now < room.race.starts:
        return redirect(visit.address("/play"))
    return _render(visit_to(game, room_code), RaceForm(game))


@pages.get("/room/<room_code>/news")
def news(game: Game, room_code: str) -> ResponseReturnValue:
    """A page's poll. To anyone but a member, it doesn't even say whether there is such a room."""
    player, code = current_player(), read_code(room_code)
    if not (freshness := player.read(lambda c, id: rooms.freshness(c, code, id), None)):
        if not player.is_complete:
            raise Unavailable
        # With no id, its cookie was merely left off.
        return go_to(link(game.usual, "/join", gone=1)) if identity.device() else ("", 204)
    visits.note_seen(code, freshness.member, freshness.seen, freshness.race_ends)
    if request.args.get("seen") == visits.news_version(
        freshness.version, freshness.race_ends, clock.now()
    ):
        return "", 204
    view = request.args.get("view", "")
    visit = visit_to(game, code, as_host=view == "wall")
    if request.args.get("phase") == visit.phase:
        return render_template(_LIVE_PARTS.get(view) or abort(404), visit=visit)
    if view == "wall":
        return go_to(visit.address("/projector"))
    return go_to(visit.address("/play" if visit.is_open and visit.me.is_racing else ""))


@pages.get("/room/<room_code>.json")
def standings(game: Game, room_code: str) -> ResponseReturnValue:
    visit = visit_to(game, room_code)
    room = visit.room
    players = [
        {
            "name": member.name,
            "solved": member.score.solved,
            "seconds": member.score.time and member.score.time / 10,
            "place": room.place_of(member) if member.score.solved else None,
            "reported": not room.is_awaited(member, visit.now),
        }
        for member in room.shown_to(visit.me, room.players)
    ]
    return {"race": room.race and room.race.number, "open": visit.is_open, "players": players}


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


def _act(visit: Visit, action: str | None) -> ResponseReturnValue:
    back = visit.address("/projector" if "wall" in request.form else "")
    if action not in ("start", "rematch"):
        return redirect(back, 303)
    if visit.room.is_class and not visit.me.is_host:
        return explain(403, "Not yet", "Only your teacher can start a race.")
    form, last = RaceForm(visit.game), visit.room.race
    try:
        if visit.is_open:
            pass  # Someone else has just started one.
        elif action == "rematch" and last:
            order = Order(last.settings.level, len(last.puzzles), last.settings.trick)
            puzzles = tuple(searches.deal(last.puzzles[0].terms, order))
            _start(visit, puzzles, last.settings._replace(is_typed=False))
        elif form.validate():
            _start(visit, form.deal(), form.settings)
    except BadInput as error:
        form.count.errors = [str(error)]
    if form.errors:
        return _render(visit, form), 422
    return redirect(
        back if visit.is_watcher or "wall" in request.form else visit.address("/play"), 303
    )


def _start(visit: Visit, puzzles: tuple[Puzzle, ...], settings: Settings) -> None:
    def start(connection: Connection, room: Room, player: str) -> None:
        if room.race and room.race.number >= MAX_RACES:
            raise BadInput(f"This room has had its {MAX_RACES:,} races. Make a new one.")
        if not room.is_open(clock.now()):
            races.start(connection, room, puzzles, settings, clock.now())

    change_room(visit.room.code, start)


def _render(visit: Visit, form: RaceForm) -> str:
    return render_template("room/room.html", visit=visit, form=form)
