"""A room's past races: the list, each one's results, and the CSV."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from io import StringIO

from flask import Blueprint, Response, abort, render_template, request
from sqlalchemy import Connection

from make10web.numbergame.rules import Game
from make10web.play import clock
from make10web.play.deadlines import scores
from make10web.play.rounds import in_order
from make10web.store import races, rooms, rounds
from make10web.user_input import whole_number
from make10web.web.pages.room.entry import enter, enter_side_page, read_race_number, unlisted
from make10web.web.pages.room.race_view import race_view
from make10web.web.pages.room.reading import Reading
from make10web.web.visitor.player import database

RACES_PER_PAGE = 30
_COLUMNS = ["race", "name", "place", "puzzle", "solved", "seconds", "wrong_tries", "answer"]
_FORMULA = r"[=+\-@＝＋－＠]"
# The only words in something that a spreadsheet reads as a number, a date or a time.
_NUMBER_WORDS = re.compile(
    r"(?<![a-z])((jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]*"
    r"|[ap]m?|[et]|st|nd|rd|th)(?![a-z])"
)

pages = Blueprint("history", __name__)
pages.after_request(unlisted)


@pages.get("/room/<room_code>/races")
def past_races(game: Game, room_code: str) -> str:
    room, _, visit = enter_side_page(game, room_code)
    over = range(room.latest_race - room.is_open(visit.now), 0, -1)
    last_page = max(len(over) - 1, 0) // RACES_PER_PAGE + 1
    page = whole_number(request.args.get("page", "1"), "The page", 1, last_page)
    numbers = over[(page - 1) * RACES_PER_PAGE : page * RACES_PER_PAGE]
    listed = database().read(lambda connection: races.listed(connection, room.code, numbers))
    return render_template(
        "room/races.html",
        visit=visit,
        races={race: clock.day_of(race.starts) for race in listed},
        page=page,
        last_page=last_page,
    )


@pages.get("/room/<room_code>/races/<race_number>")
def past_race(game: Game, room_code: str, race_number: str) -> str:
    room, me, visit = enter_side_page(game, room_code, race=read_race_number(race_number))
    race = race_view(Reading(room), visit, me, is_brief=False) or abort(404)
    return render_template("room/race.html", visit=visit, race=race)


@pages.get("/room/<room_code>.csv")
def results(game: Game, room_code: str) -> Response:
    """One race, all of them, or else the latest. It is sent a race at a time."""
    asked = request.args.get("race", "")
    is_all = asked.lower() == "all"
    number = None if is_all else read_race_number(asked)
    room, read = enter(game, room_code, "manages").room, database().read
    numbers = range(1, room.latest_race + 1) if is_all else [number or room.latest_race]

    def pieces() -> Iterator[str]:
        # Without the mark in front, a spreadsheet garbles names in other scripts.
        yield "\N{BYTE ORDER MARK}" + ",".join(_COLUMNS) + "\r\n"
        for each in numbers:
            yield read(partial(_as_csv, code=room.code, number=each))

    response = Response(pieces() if is_all else "".join(pieces()), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename=f"room-{room.code}.csv")
    return response


def _as_csv(connection: Connection, code: str, number: int) -> str:
    """While a race is open, its puzzles and answers are left out."""
    if not ((room := rooms.find(connection, code, number)) and (race := room.race)):
        return ""
    played = rounds.on_occasions(connection, [m.player for m in room.players], [race.occasion])
    writer, is_open = csv.writer(file := StringIO()), room.is_open(clock.now())
    for member in room.players:
        who = [number, _name_as_text(member.name), room.places.get(member.id, "")]
        for round in in_order(race.puzzles, race.occasion, played[member.player]):
            is_right = scores(round, race.deadline(member.done))
            result = [
                int(is_right),
                round.time / 10 if is_right and round.time else "",
                len(round.wrong_tries),
                _sum_as_text(round.answers[0].text) if is_right and not is_open else "",
            ]
            blanks = [""] * len(result)
            writer.writerow(
                [*who, "" if is_open else round.puzzle, *(result if member.started else blanks)]
            )
    return file.getvalue()


def _sum_as_text(text: str) -> str:
    """A spreadsheet would run some as a formula, and take 11-2/2 for a date."""
    return f"'{text}" if re.match(f"{_FORMULA}|[0-9]+([-/][0-9]+)+$", text) else text


def _name_as_text(name: str) -> str:
    """It would also change 007, 1e3, Mar 5, 5% and true."""
    lower = name.lower()
    is_number = re.search(r"\d", name) and not re.search(r"[^\W\d]", _NUMBER_WORDS.sub("", lower))
    is_other = re.match(f"{_FORMULA}|['#]|(true|false)$", lower)
    return f"'{name}" if is_number or is_other else name
