"""The practice game, the daily puzzle and challenges."""

from datetime import date, timedelta

from flask import Blueprint, Response, abort, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.judge import judge, value_so_far
from make10web.numbergame.rules import Game, Puzzle
from make10web.play import clock
from make10web.play import daily as calendar
from make10web.play.dealing import Order
from make10web.user_input import one_of
from make10web.web import progress_cookie as progress
from make10web.web import searches
from make10web.web.addresses import link, puzzle_link
from make10web.web.errors import explain
from make10web.web.forms import GuessForm, puzzle_form, terms_form, typed_number
from make10web.web.pages.round_page import RoundPage
from make10web.web.rendering import from_htmx, go_to
from make10web.web.serving.link_cleanup import as_sent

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
    solved = set(map(game.notation.slug, progress.load().records[game].solved_numbers()))
    (puzzle,) = searches.deal(terms, Order(level), solved)
    return go_to(puzzle_link("play", puzzle))


@pages.route("/play/<numbers>", methods=["GET", "POST"])
def play(game: Game, numbers: str) -> ResponseReturnValue:
    puzzle = puzzle_form(game, numbers).puzzle
    if numbers != puzzle.slug and request.method != "POST":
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
    return {"value": value_so_far(game, as_sent("guess") or "")}


def _play(puzzle: Puzzle, day: date | None = None) -> ResponseReturnValue:
    beat = clock.read_beat(request.args.get("beat", ""))
    answer = searches.answer_for(puzzle)
    if not answer.methods:
        box = terms_form(puzzle.terms.game)
        box.number.data = str(puzzle)
        return render_template(
            "play/impossible.html", terms=puzzle.terms, puzzle=puzzle, answer=answer, form=box
        )
    page, form = RoundPage(puzzle, answer, day, beat), GuessForm(request.form)
    if form.is_submitted():
        return _respond(page, form)
    if beat is None:
        page.start()
    return _render("play/round.html" if page.has_started else "play/challenge.html", page, form)


def _respond(page: RoundPage, form: GuessForm) -> ResponseReturnValue:
    action, tapped_at = form.action.data, form.count(form.elapsed)
    if not form.validate():
        if action == "go" and page.beat is not None:
            return _render("play/challenge.html", page, form, problem=_STALE), 400
        page.start(tapped_at or 0)
        return _render("play/round.html", page, form, problem=_STALE), 400
    page.start(tapped_at or 0)
    if action == "go":
        return go_to(page.address, 303)
    if action == "hint":
        page.take_hint(form.count(form.hints_seen) or 0)
        return _feedback(page, form, None)
    verdict = judge(page.puzzle, form.guess.data or "")
    if verdict.correct and verdict.solution:
        return _render("play/won.html", page, form, win=page.win(verdict.solution, tapped_at))
    return _feedback(page, form, verdict.message)


def _feedback(page: RoundPage, form: GuessForm, problem: str | None) -> Response:
    """htmx swaps just the hints and the message, so the box is never touched under a thumb."""
    template = "play/feedback.html" if from_htmx() else "play/round.html"
    html = _render(template, page, form, problem=problem)
    headers = {"HX-Retarget": "#feedback"} if from_htmx() else {}
    return make_response(html, 422 if problem else 200, headers)


def _render(template: str, page: RoundPage, form: GuessForm, **more: object) -> str:
    day = page.day
    return render_template(
        template,
        page=page,
        puzzle=page.puzzle,
        terms=page.puzzle.terms,
        answer=page.answer,
        form=form,
        today=clock.today(),
        day_before=day and day > calendar.FIRST_DAY and day - timedelta(1),
        **{"problem": None} | more,
    )
