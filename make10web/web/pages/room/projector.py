"""The projector, from which a whole lesson runs. The class can see each of these pages."""

from collections import Counter

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from make10web.numbergame.expression import Expression
from make10web.numbergame.judge import judge
from make10web.numbergame.methods import Form, normal_form
from make10web.numbergame.rules import Game
from make10web.user_input import whole_number
from make10web.web import searches
from make10web.web.pages.room import news, views
from make10web.web.pages.room.entry import Admitted, enter, read_race_number, unlisted
from make10web.web.pages.room.forms import RaceForm
from make10web.web.pages.room.race_view import counted_answers
from make10web.web.pages.room.reading import Reading
from make10web.web.serving.link_cleanup import as_sent

pages = Blueprint("projector", __name__)
pages.after_request(unlisted)


@pages.get("/room/<room_code>/projector")
def projector(game: Game, room_code: str) -> ResponseReturnValue:
    room, _, visit = admitted = _enter(game, room_code)
    if request.args.get("names") == "now":
        return redirect(visit.address("/projector", names=visit.now))
    desk = views.desk(room, visit)
    return render_template("room/projector.html", desk=desk, **news.live("wall", admitted))


@pages.get("/room/<room_code>/projector/choose")
def choose(game: Game, room_code: str) -> str:
    visit = _enter(game, room_code).visit
    return render_template("room/choose.html", visit=visit, form=RaceForm(game))


@pages.get("/room/<room_code>/projector/player")
def player(game: Game, room_code: str) -> str:
    room, _, visit = _enter(game, room_code)
    return render_template("room/player.html", visit=visit, desk=views.desk(room, visit))


@pages.get("/room/<room_code>/projector/<nth>")
def review(game: Game, room_code: str, nth: str) -> ResponseReturnValue:
    """Every different answer to one puzzle, with no word of who gave it."""
    room, _, visit = _enter(game, room_code, read_race_number(request.args.get("race")))
    if not (race := room.race) or room.is_open(visit.now):
        return redirect(visit.home())
    at = whole_number(nth, "The puzzle’s number", 1, len(race.puzzles))
    puzzle, guess = race.puzzles[at - 1], as_sent("guess") or ""
    answers = counted_answers(Reading(room))[puzzle]
    ways: dict[Form, Counter[Expression]] = {}
    for solution in filter(None, (judge(puzzle, text).solution for text in answers)):
        ways.setdefault(normal_form(solution), Counter())[solution] += 1
    return render_template(
        "room/review.html",
        visit=visit,
        terms=puzzle.terms,
        puzzle=puzzle,
        at=at,
        count=len(race.puzzles),
        number=race.number,
        is_latest=race.number == room.latest_race,
        runners=len(room.runners),
        got_it=len(answers),
        ways=[way.most_common() for way in sorted(ways.values(), key=Counter.total, reverse=True)],
        ours=None if ways else searches.sheet_answers((puzzle,))[0],
        guess=guess,
        verdict=guess and judge(puzzle, guess),
    )


def _enter(game: Game, code: str, race: int | None = None) -> Admitted:
    return enter(game, code, "manages", race, wall=True)
