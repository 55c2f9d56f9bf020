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
from make10web.web.pages.room.entry import read_race_number, unlisted, visit_to
from make10web.web.pages.room.forms import RaceForm
from make10web.web.pages.room.visit import Visit
from make10web.web.serving.link_cleanup import as_sent

pages = Blueprint("projector", __name__)
pages.after_request(unlisted)


@pages.get("/room/<room_code>/projector")
def projector(game: Game, room_code: str) -> ResponseReturnValue:
    visit = _visit(game, room_code)
    if request.args.get("names") == "now":
        return redirect(visit.address("/projector", names=visit.now))
    return render_template("room/projector.html", visit=visit)


@pages.get("/room/<room_code>/projector/choose")
def choose(game: Game, room_code: str) -> str:
    return render_template("room/choose.html", visit=_visit(game, room_code), form=RaceForm(game))


@pages.get("/room/<room_code>/projector/player")
def player(game: Game, room_code: str) -> str:
    return render_template("room/player.html", visit=_visit(game, room_code))


@pages.get("/room/<room_code>/projector/<nth>")
def review(game: Game, room_code: str, nth: str) -> ResponseReturnValue:
    """Every different answer to one puzzle, with no word of who gave it."""
    visit = _visit(game, room_code, read_race_number(request.args.get("race")))
    if not (race := visit.room.race) or visit.is_open:
        return redirect(visit.home())
    at = whole_number(nth, "The puzzle’s number", 1, len(race.puzzles))
    puzzle, guess = race.puzzles[at - 1], as_sent("guess") or ""
    answers = visit.answers[puzzle]
    ways: dict[Form, Counter[Expression]] = {}
    for solution in filter(None, (judge(puzzle, text).solution for text in answers)):
        ways.setdefault(normal_form(solution), Counter())[solution] += 1
    return render_template(
        "room/review.html",
        visit=visit,
        terms=puzzle.terms,
        puzzle=puzzle,
        at=at,
        got_it=len(answers),
        ways=[way.most_common() for way in sorted(ways.values(), key=Counter.total, reverse=True)],
        ours=None if ways else searches.sheet_answers((puzzle,))[0],
        guess=guess,
        verdict=guess and judge(puzzle, guess),
    )


def _visit(game: Game, code: str, race: int | None = None) -> Visit:
    return visit_to(game, code, "manages", race, wall=True)
