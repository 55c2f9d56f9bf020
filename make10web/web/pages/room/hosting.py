"""What only a room's host can do: manage it, project it, and download its results."""

import csv
import hmac
import re
from io import StringIO

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from make10web.numbergame.expression import Expression
from make10web.numbergame.judge import judge
from make10web.numbergame.methods import Form, normal_form
from make10web.numbergame.rules import Game
from make10web.play import clock
from make10web.play.nicknames import read_nickname, told_apart
from make10web.play.races import MAX_RACES, Member, Room
from make10web.store import races, rooms
from make10web.user_input import BadInput, whole_number
from make10web.web import searches
from make10web.web.addresses import link
from make10web.web.pages.room.visit import change_room, look_up, unlisted, visit_to
from make10web.web.serving.link_cleanup import as_sent
from make10web.web.visitor.identity import PostForm

pages = Blueprint("hosting", __name__)
pages.after_request(unlisted)


@pages.route("/room/<room_code>/manage", methods=["GET", "POST"])
def manage(game: Game, room_code: str) -> ResponseReturnValue:
    visit, action = visit_to(game, room_code, as_host=True), request.form.get("action")
    if request.method != "POST":
        return render_template("room/manage.html", visit=visit, problem="")
    PostForm().checked()
    try:
        change_room(visit.room.code, lambda connection, room, _: _manage(connection, room, action))
    except BadInput as error:
        return render_template("room/manage.html", visit=visit, problem=str(error)), 422
    if action == "end":
        return redirect(visit.address("/projector" if "wall" in request.form else ""), 303)
    return redirect(link(game.usual, "/") if action == "delete" else visit.address("/manage"), 303)


def _manage(connection: Connection, room: Room, action: str | None) -> None:
    def chosen(field: str) -> Member:
        found = [member for member in room.members if member.id == request.form.get(field)]
        if not found or (found[0].is_host and action != "rename"):
            raise BadInput("Choose a player from the list.")
        return found[0]

    match action:
        case "end" if room.race and room.is_open(clock.now()):
            races.end(connection, room.race, clock.now())
        case "lock" | "unlock":
            rooms.set_locked(connection, room.code, action == "lock")
        case "delete":
            rooms.delete(connection, room.code)
        case "remove":
            rooms.change_member(connection, chosen("member").id, is_removed=True)
            if room.race:
                races.end_if_all_finished(connection, room.race, clock.now())
        case "rename":
            member, name = chosen("member"), read_nickname(request.form.get("name", ""))
            others = (other.name for other in room.members if other != member)
            rooms.change_member(connection, member.id, name=told_apart(name, others))
        case "give":
            if chosen("member") == chosen("to"):
                raise BadInput("Choose their old place, and then the new one that they joined as.")
            rooms.move_place(connection, room, chosen("member"), chosen("to").player)


@pages.route("/room/<room_code>/host/<key>", methods=["GET", "POST"])
def take_over(game: Game, room_code: str, key: str) -> ResponseReturnValue:
    room, _ = look_up(room_code)
    if not (room and hmac.compare_digest(key.encode(), room.host_key.encode())):
        abort(404)
    if request.method != "POST":
        return render_template("room/take_over.html", code=room.code)
    PostForm().checked()
    change_room(room.code, _make_host)
    return redirect(link(game.usual, f"/room/{room.code}"), 303)


def _make_host(connection: Connection, room: Room, player: str) -> None:
    """A teacher may want two laptops at once. A maker who plays wants their own place back."""
    own = next((member for member in room.members if member.player == player), None)
    host = next((member for member in room.members if member.is_host), None)
    if host and host != own and not room.is_class:
        rooms.move_place(connection, room, host, player)
    elif own:
        rooms.change_member(connection, own.id, is_host=True, is_removed=False)
    else:
        rooms.join(
            connection, room, player, host.name if host else "Host", clock.now(), is_host=True
        )


@pages.get("/room/<room_code>/projector")
def projector(game: Game, room_code: str) -> str:
    return render_template("room/projector.html", visit=visit_to(game, room_code, as_host=True))


@pages.get("/room/<room_code>/projector/<place>")
def review(game: Game, room_code: str, place: str) -> ResponseReturnValue:
    visit = visit_to(game, room_code, as_host=True)
    if not (race := visit.room.race) or visit.is_open:
        return redirect(visit.address("/projector"))
    at = whole_number(place, "The puzzle’s number", 1, len(race.puzzles))
    puzzle, guess = race.puzzles[at - 1], as_sent("guess") or ""
    rounds = ((member, visit.results(member)[at - 1][1]) for member in visit.room.runners)
    answers = [round.answers[0].text for member, round in rounds if visit.counts(member, round)]
    ways: dict[Form, list[Expression]] = {}
    for solution in filter(None, (judge(puzzle, text).solution for text in answers)):
        ways.setdefault(normal_form(solution), []).append(solution)
    return render_template(
        "room/review.html",
        visit=visit,
        terms=puzzle.terms,
        puzzle=puzzle,
        at=at,
        got_it=len(answers),
        ways=sorted(ways.values(), key=len, reverse=True),
        ours=None if ways else searches.sheet_answers((puzzle,))[0],
        guess=guess,
        verdict=guess and judge(puzzle, guess),
    )


@pages.get("/room/<room_code>.csv")
def results(game: Game, room_code: str) -> Response:
    """One race, or else the latest. While it is open, its puzzles and answers are left out."""
    asked = request.args.get("race")
    number = whole_number(asked, "The race", 1, MAX_RACES) if asked else None
    visit, file = visit_to(game, room_code, number, as_host=True), StringIO()
    race, writer = visit.room.race, csv.writer(file)
    writer.writerow(
        ["race", "name", "place", "puzzle", "solved", "seconds", "wrong_tries", "answer"]
    )
    for member in visit.room.players if race else []:
        for puzzle, round in visit.results(member):
            is_right = visit.counts(member, round)
            row = [
                race and race.number,
                member.name,
                visit.room.place_of(member) if member.score.solved else "",
                "" if visit.is_open else puzzle,
                int(is_right),
                round.time / 10 if is_right and round.time else "",
                len(round.wrong_tries),
                round.answers[0].text if is_right and not visit.is_open else "",
            ]
            writer.writerow(map(_as_text, row))
    # Without the mark in front, a spreadsheet garbles names in other scripts.
    response = Response(file.getvalue().encode("utf-8-sig"), mimetype="text/csv")
    response.headers.set(
        "Content-Disposition", "attachment", filename=f"room-{visit.room.code}.csv"
    )
    return response


def _as_text(cell: object) -> str:
    """A spreadsheet would run some text as a formula, and take 11-2/2 for a date."""
    text = str(cell)
    return f"'{text}" if re.match(r"[=+\-@＝＋－＠]|[0-9]+([-/][0-9]+)+$", text) else text
