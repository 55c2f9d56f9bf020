"""Homework: setting it, its list, how each pupil has gone, and playing it."""

from collections.abc import Mapping

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from make10web.numbergame.rules import Game
from make10web.play import clock
from make10web.play.rooms import Room, by_name
from make10web.play.work import MOST_OF_A_KIND, Homework, Showing
from make10web.store import homework as stored
from make10web.store import work
from make10web.user_input import BadInput, whole_number
from make10web.web.addresses import link, with_query
from make10web.web.errors import explain
from make10web.web.pages.room import entry
from make10web.web.pages.room.entry import Admitted, admit, change_room
from make10web.web.pages.room.forms import HomeworkForm, read_due
from make10web.web.pages.room.playing import address_of, as_set
from make10web.web.pages.room.presence import note_elsewhere
from make10web.web.pages.room.table import Cell, Row, Table, headings, marked
from make10web.web.pages.room.term import cell_for
from make10web.web.playing.board import play_at, read_index
from make10web.web.visitor import identity
from make10web.web.visitor.player import current_player, database

pages = Blueprint("homework", __name__)
pages.after_request(entry.unlisted)
pages.add_app_template_global(address_of, "work_address")


@pages.route("/room/<room_code>/homework", methods=["GET", "POST"])
def listing(game: Game, room_code: str) -> ResponseReturnValue:
    is_posted, form = request.method == "POST", HomeworkForm(game)
    room, me, visit = _enter(game, room_code, "teaches" if is_posted else "has_homework")
    if is_posted:
        identity.PostForm().checked()
        try:
            if form.validate():
                return redirect(_set(game, room, form), 303)
        except BadInput as error:
            form.count.errors = [str(error)]
    page, last_page, numbers = entry.page_of(room.latest_homework)
    owed = database().read(lambda c: stored.listed(c, me.player, room.code, numbers))
    finished = None
    if visit.role.teaches:
        finished = database().read(lambda c: stored.finished(c, room.code, numbers))
    listed = render_template(
        "room/homework_list.html",
        visit=visit,
        form=form,
        owed=owed,
        finished=finished,
        size=len(room.players),
        page=page,
        last_page=last_page,
    )
    return listed, 422 if form.errors else 200


@pages.get("/room/<room_code>/homework/<number>")
def one(game: Game, room_code: str, number: str) -> ResponseReturnValue:
    room, me, visit = admitted = _enter(game, room_code, "has_homework")
    homework = _find(room, number) or abort(_gone())
    if visit.role.teaches:
        return _render_marks(admitted, homework)
    summary = current_player().summary(as_set(homework, me))
    return render_template("room/homework.html", visit=visit, homework=homework, summary=summary)


@pages.post("/room/<room_code>/homework/<number>")
def change(game: Game, room_code: str, number: str) -> ResponseReturnValue:
    """`action=delete` goes ahead only if its page named how many pupils' results would go."""
    room, _, visit = admitted = _enter(game, room_code, "teaches")
    identity.PostForm().checked()
    deletes = request.form.get("action") == "delete"
    deleted = redirect(visit.address("/homework", did="delete", which=number), 303)
    if not (homework := _find(room, number)):
        return deleted if deletes else _gone()

    def make(connection: Connection, room: Room, player: str) -> None:
        admit(game, room, room.place_held_by(player), "teaches")
        if not deletes:
            due = read_due(request.form.get("due", ""), clock.day_of(homework.starts))
            stored.move_date(connection, homework, clock.end_of(due))
        elif len(stored.showings_in(connection, homework)) > request.form.get("shown", 0, type=int):
            raise BadInput("Nothing is deleted yet. Check whose results would go.")
        else:
            work.delete(connection, homework)

    try:
        change_room(room.code, make)
    except BadInput as error:
        return _render_marks(admitted, homework, str(error)), 409 if deletes else 422
    return deleted if deletes else redirect(with_query(address_of(homework), did="move"), 303)


@pages.route("/room/<room_code>/homework/<number>/<nth>", methods=["GET", "POST"])
def one_puzzle(game: Game, room_code: str, number: str, nth: str) -> ResponseReturnValue:
    if request.method == "POST":
        room, me = entry.read_for_move(room_code)
        if not (homework := _find(room, number)):
            raise work.NoPlace
    else:
        room, me, visit = _enter(game, room_code, "has_homework")
        homework = _find(room, number) or abort(_gone())
        if visit.role.teaches:
            return redirect(address_of(homework))
    puzzles = as_set(homework, me)
    return play_at(puzzles, read_index(puzzles, nth))


def _enter(game: Game, code: str, needs: str) -> Admitted:
    """A link to homework takes a pupil on a wiped laptop to the door."""
    room, me = entry.find_room(code)
    if not me and request.method != "POST":
        abort(redirect(link(game.usual, f"/room/{room.code}")))
    admitted = admit(game, room, me, needs)
    note_elsewhere(admitted.me, admitted.visit)
    return admitted


def _find(room: Room, typed: str) -> Homework | None:
    number = whole_number(typed, "The homework’s number", 1, MOST_OF_A_KIND)
    return database().read(lambda connection: work.find(connection, Homework, room.code, number))


def _gone() -> Response:
    return explain(404, "No such homework", "It hasn’t been set, or it has been deleted.")


def _set(game: Game, room: Room, form: HomeworkForm) -> str:
    puzzles, due = form.deal(), clock.end_of(form.due_day)
    settings = form.settings_for(puzzles)

    def set_it(connection: Connection, room: Room, player: str) -> int:
        admit(game, room, room.place_held_by(player), "teaches")
        if room.latest_homework >= MOST_OF_A_KIND:
            raise BadInput(f"This class has had {MOST_OF_A_KIND:,} of these. Make a new one.")
        return stored.set_for(connection, room, puzzles, settings, clock.now(), due)

    return link(game.usual, f"/room/{room.code}/homework/{change_room(room.code, set_it)}")


def _render_marks(admitted: Admitted, homework: Homework, problem: str = "") -> str:
    showings = database().read(lambda connection: stored.showings_in(connection, homework))
    return render_template(
        "room/homework_marks.html",
        visit=admitted.visit,
        homework=homework,
        table=_marks(admitted.room, homework, showings),
        begun=len(showings),
        problem=problem,
    )


def _marks(room: Room, homework: Homework, showings: Mapping[str, Showing]) -> Table:
    def cells(showing: Showing | None) -> list[Cell]:
        return [cell_for(showing), *marked(showing.marks if showing else "", len(homework.puzzles))]

    rows = [Row(pupil.name, cells(showings.get(pupil.id))) for pupil in by_name(room.players)]
    return Table(headings("Solved", *homework.puzzles), rows)
