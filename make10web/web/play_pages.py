"""The practice game, the daily puzzle and challenges."""

from datetime import date, timedelta

from flask import Blueprint, Response, abort, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from make10web.numbergame import daily as calendar
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.judge import judge, value_so_far
from make10web.numbergame.rules import Game, Puzzle
from make10web.typed import one_of
from make10web.web import clock, progress, searches
from make10web.web.addresses import link, puzzle_link, slug
from make10web.web.errors import explain
from make10web.web.forms import GuessForm, puzzle_form, terms_form, typed_number
from make10web.web.rendering import from_htmx, go_to
from make10web.web.sitting import Sitting

_STALE = "That didn’t go through, as this page had gone stale or cookies are off. Try it again."

pages = Blueprint("play", __name__)


@pages.after_request
def never_store(response: Response) -> Response:
    """A stored page would bring back an old clock."""
    response.headers["Cache-Control"] = "no-store"
    return response


@pages.get("/play")
def deal(game: Game) -> ResponseReturnValue:
    if (typed := typed_number()) is not None:
        return go_to(puzzle_link("play", puzzle_form(game, typed).puzzle))
    terms = terms_form(game).terms
    level = one_of(request.args.get("level", ""), "level", LEVELS)
    (puzzle,) = searches.deal(terms, level, 1, progress.load().records[game].has_solved)
    return go_to(puzzle_link("play", puzzle))


@pages.route("/play/<numbers>", methods=["GET", "POST"])
def play(game: Game, numbers: str) -> ResponseReturnValue:
    puzzle = puzzle_form(game, numbers).puzzle
    if numbers != slug(puzzle) and request.method != "POST":
        return redirect(puzzle_link("play", puzzle, beat=request.args.get("beat")))
    return _play(puzzle)


@pages.get("/daily")
def today(game: Game) -> ResponseReturnValue:
    return redirect(link(game.usual, f"/daily/{clock.today()}"))


@pages.route("/daily/<written>", methods=["GET", "POST"])
def daily(game: Game, written: str) -> ResponseReturnValue:
    try:
        day = date.fromisoformat(written)
    except ValueError:
        return explain(404, "No such day", "Write the date as year-month-day, like 2026-12-25.")
    if day < calendar.FIRST_DAY:
        abort(404)
    if day > clock.today():
        return explain(404, "Not yet", "That day’s puzzle opens at midnight in Sydney. No peeking.")
    return _play(calendar.puzzle_for(game, day), day)


@pages.get("/value")
def value(game: Game) -> ResponseReturnValue:
    return {"value": value_so_far(game, request.args.get("guess", ""))}


def _play(puzzle: Puzzle, day: date | None = None) -> ResponseReturnValue:
    beat = clock.read_beat(request.args.get("beat", ""))
    answer = searches.answer_for(puzzle)
    if not answer.methods:
        box = terms_form(puzzle.terms.game)
        box.number.data = str(puzzle)
        return render_template(
            "impossible.html", terms=puzzle.terms, puzzle=puzzle, answer=answer, form=box
        )
    sitting, form = Sitting(puzzle, answer, day, beat), GuessForm(request.form)
    if form.is_submitted():
        return _respond(sitting, form)
    if beat is None:
        sitting.start()
    return _render("play.html" if sitting.has_started else "challenge.html", sitting, form)


def _respond(sitting: Sitting, form: GuessForm) -> ResponseReturnValue:
    action, tapped_at = form.action.data, form.count(form.elapsed)
    if not form.validate():
        if action == "go" and sitting.beat is not None:
            return _render("challenge.html", sitting, form, problem=_STALE), 400
        sitting.start(tapped_at or 0)
        return _render("play.html", sitting, form, problem=_STALE), 400
    sitting.start(tapped_at or 0)
    if action == "go":
        return go_to(sitting.address, 303)
    if action == "hint":
        sitting.take_hint(form.count(form.hints_seen) or 0)
        return _feedback(sitting, form, None)
    verdict = judge(sitting.puzzle, form.guess.data or "")
    if verdict.correct and verdict.solution:
        return _render("won.html", sitting, form, win=sitting.win(verdict.solution, tapped_at))
    return _feedback(sitting, form, verdict.message)


def _feedback(sitting: Sitting, form: GuessForm, problem: str | None) -> Response:
    """htmx swaps just the hints and the message, so the box is never touched under a thumb."""
    template = "parts/feedback.html" if from_htmx() else "play.html"
    page = _render(template, sitting, form, problem=problem)
    headers = {"HX-Retarget": "#feedback"} if from_htmx() else {}
    return make_response(page, 422 if problem else 200, headers)


def _render(template: str, sitting: Sitting, form: GuessForm, **more: object) -> str:
    day = sitting.day
    return render_template(
        template,
        sitting=sitting,
        puzzle=sitting.puzzle,
        terms=sitting.puzzle.terms,
        answer=sitting.answer,
        form=form,
        today=clock.today(),
        day_before=day and day > calendar.FIRST_DAY and day - timedelta(1),
        **{"problem": None} | more,
    )
