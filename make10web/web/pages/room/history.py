"""A room's past races: the list, each one's results, and the CSV."""

from collections.abc import Iterable, Iterator
from functools import partial

from flask import Blueprint, Response, abort, render_template, request
from sqlalchemy import Connection

from make10web.numbergame.rules import Game
from make10web.play import clock
from make10web.play.deadlines import scores
from make10web.play.rounds import in_order
from make10web.play.work import Race
from make10web.store import rooms, rounds, work
from make10web.web import spreadsheets
from make10web.web.pages.room.entry import (
    enter,
    enter_side_page,
    page_of,
    read_race_number,
    unlisted,
)
from make10web.web.pages.room.race_view import race_view
from make10web.web.pages.room.reading import Reading
from make10web.web.visitor.player import database

_COLUMNS = ["race", "name", "place", "puzzle", "solved", "seconds", "wrong_tries", "answer"]

pages = Blueprint("history", __name__)
pages.after_request(unlisted)


@pages.get("/room/<room_code>/races")
def past_races(game: Game, room_code: str) -> str:
    room, _, visit = enter_side_page(game, room_code)
    page, last_page, numbers = page_of(room.latest_race - room.is_open(visit.now))
    races = database().read(lambda connection: work.listed(connection, Race, room.code, numbers))
    return render_template(
        "room/races.html", visit=visit, races=races, page=page, last_page=last_page
    )


@pages.get("/room/<room_code>/races/<race_number>")
def past_race(game: Game, room_code: str, race_number: str) -> str:
    room, me, visit = enter_side_page(game, room_code, race=read_race_number(race_number))
    race = race_view(Reading(room), visit, me, is_brief=False) or abort(404)
    return render_template("room/race.html", visit=visit, race=race)


@pages.get("/room/<room_code>.csv")
def results(game: Game, room_code: str) -> Response:
    """One race, all of them, or else the latest. It is read a race at a time."""
    asked = request.args.get("race", "")
    is_all = asked.lower() == "all"
    number = None if is_all else read_race_number(asked)
    room = enter(game, room_code, "manages").room

    def rows() -> Iterator[Iterable[object]]:
        yield _COLUMNS
        for each in range(1, room.latest_race + 1) if is_all else [number or room.latest_race]:
            yield from database().read(partial(_rows_of, code=room.code, number=each))

    return spreadsheets.download(rows(), f"room-{room.code}.csv")


def _rows_of(connection: Connection, code: str, number: int) -> list[list[object]]:
    """While a race is open, its puzzles and answers are left out."""
    if not ((room := rooms.find(connection, code, number)) and (race := room.race)):
        return []
    played = rounds.on_occasions(connection, [m.player for m in room.players], [race.occasion])
    rows, is_open = [], room.is_open(clock.now())
    for member in room.players:
        who = [number, spreadsheets.name_as_text(member.name), room.places.get(member.id, "")]
        for round in in_order(race.puzzles, race.occasion, played[member.player]):
            is_right = scores(round, race.deadline(member.done))
            result = [
                int(is_right),
                round.time / 10 if is_right and round.time else "",
                len(round.wrong_tries),
                spreadsheets.sum_as_text(round.answers[0].text) if is_right and not is_open else "",
            ]
            blanks = [""] * len(result)
            rows.append(
                [*who, "" if is_open else round.puzzle, *(result if member.started else blanks)]
            )
    return rows
