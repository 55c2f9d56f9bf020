"""Showing a round, and answering the moves that are posted to it."""

import re
import secrets
from dataclasses import dataclass
from typing import Literal
from zlib import crc32

from flask import Response, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import Field, HiddenField, StringField

from make10web.numbergame.expression import Expression
from make10web.numbergame.hints import HINT_COUNT
from make10web.numbergame.judge import judge
from make10web.numbergame.methods import normal_form
from make10web.numbergame.parser import MAX_GUESS
from make10web.play import clock, rounds
from make10web.play.rounds import Move, Start
from make10web.web.addresses import with_query
from make10web.web.playing import plan
from make10web.web.playing.round_view import RoundView, views_of
from make10web.web.playing.stage import Stage
from make10web.web.rendering import from_htmx, go_to
from make10web.web.serving.link_cleanup import as_sent
from make10web.web.visitor import identity

# The Make10-Saved header tells a page's outbox whether to let a move go, or send it again.
Saved = Literal["yes", "later", "never"]


class MoveForm(identity.PostForm):
    """The judge, not the form, checks the guess. Moments and times are in tenths of a second."""

    guess = StringField("Your answer")
    action = StringField()  # A guess, unless this is hint, give-up, impossible, done or go.
    move = HiddenField()  # Its id.
    hints_seen = HiddenField()
    started = HiddenField()
    dealt = HiddenField()
    elapsed = HiddenField()  # A script adds the page's clock at the tap,
    sent = HiddenField()  # and its time of day as it sends.

    @property
    def hints(self) -> int:
        return min(_number(self.hints_seen) or 0, HINT_COUNT)

    def start(self, known: Start | None) -> Start:
        now, started = clock.now(), _number(self.started)
        if started is None:  # The release before the database posted only `elapsed`.
            return known or Start(max(0, now - (_number(self.elapsed) or 0)))
        fast_by = max(0, (_number(self.sent) or 0) - now)
        return Start(max(0, min(started - fast_by, now)), bool(self.dealt.data))

    def as_move(self, kind: rounds.Kind, start: Start, hints: int) -> Move:
        text = (self.guess.data or "").strip()
        id = crc32(f"{self.move.data or self.elapsed.data} {text}".encode())
        return Move(kind, f"{id:x}", start, self.moment(start), hints, text)

    def moment(self, start: Start) -> int:
        elapsed = _number(self.elapsed)
        return clock.now() if elapsed is None else min(start.at + elapsed, clock.now())


def _number(field: Field) -> int | None:
    return int(field.data) if re.fullmatch("[0-9]{1,12}", field.data or "") else None


@dataclass(frozen=True)
class Outcome:
    """What a page says about the move that led to it."""

    status: int = 200
    saved: Saved = "yes"
    problem: str = ""
    solution: Expression | str | None = None  # A right answer.
    is_new_way: bool = False
    hints: int = 0  # How many the page was showing.


def play_at(stage: Stage, place: int = 0, **more: object) -> ResponseReturnValue:
    form = MoveForm()
    is_valid = form.validate_on_submit()  # First, since an old page's post may give it an id.
    views = views_of(stage)
    view, outcome = views[place], Outcome()
    if request.method == "POST" and (not is_valid or view.player.was_signed_out):
        saved: Saved = "never" if identity.device() else "later"
        outcome = Outcome(400, saved, identity.STALE, hints=form.hints)
    elif form.action.data == "go":
        view.start_clock()
        return go_to(view.address, 303)
    elif request.method == "POST":
        outcome = _make_move(view, form)
        if not from_htmx() and outcome.saved != "later":
            return redirect(_address_of(outcome, view, form), 303)
    elif "after" in request.args:
        outcome = _outcome_in_address(view, form)
    is_behind_go = stage.challenge and not (view.start or view.first_won or form.guess.raw_data)
    if is_behind_go:
        return _respond("play/challenge.html", view, form, outcome)
    if request.method == "POST" and from_htmx():
        return _respond("play/feedback.html", view, form, outcome)
    start = form.start(view.start) if form.started.data else view.start_clock()
    return _respond(
        "play/round.html", view, form, outcome, plan=plan.of_stage(views, place, start), **more
    )


def _make_move(view: RoundView, form: MoveForm) -> Outcome:
    start = form.start(view.start)

    def keep(kind: rounds.Kind, hints: int = form.hints) -> Saved:
        blank = rounds.begin(view.puzzle, view.stage.occasion, start)
        return "yes" if view.keep(blank, form.as_move(kind, start, hints)) else "later"

    stage, at = view.stage, form.moment(start)
    if stage.race_ends and at > stage.race_ends:
        return Outcome(422, "never", "That came after the race had ended.")
    if form.action.data == "impossible" and stage.is_blind:
        # There is one try, or it would be a free way to learn that a number is possible.
        if view.answer.methods:
            return Outcome(
                422, keep("wrong", HINT_COUNT), "It can be done, and that was your one try."
            )
        form.guess.data = rounds.IMPOSSIBLE
        return _won(keep("right"), rounds.IMPOSSIBLE)
    if form.action.data in ("hint", "give-up") and not stage.race_ends:
        # Counting from the hints on the page means that a request sent twice gives only one.
        hints = min(form.hints + 1, HINT_COUNT) if form.action.data == "hint" else HINT_COUNT
        return Outcome(saved=keep("hint", hints), hints=hints)
    verdict = judge(view.puzzle, form.guess.data or "")
    if verdict.correct and verdict.solution:
        is_new = normal_form(verdict.solution) not in view.ways
        saved = keep("right")
        del view.ways
        return _won(saved, verdict.solution, is_new)
    saved = "never" if verdict.reason == "syntax" else keep("wrong")
    return Outcome(422, saved, verdict.message, hints=form.hints)


def _won(saved: Saved, solution: Expression | str, is_new_way: bool = True) -> Outcome:
    return Outcome(200 if saved == "yes" else 202, saved, solution=solution, is_new_way=is_new_way)


def _address_of(outcome: Outcome, view: RoundView, form: MoveForm) -> str:
    """With no script each move leads to an address, so that Back and reload post nothing."""
    if outcome.solution:
        return with_query(view.address, after="win" if outcome.is_new_way else "repeat")
    after, typed = "guess" if outcome.problem else "hint", (form.guess.data or "")[: 10 * MAX_GUESS]
    return with_query(view.address, after=after, hints_seen=outcome.hints or None, guess=typed)


def _outcome_in_address(view: RoundView, form: MoveForm) -> Outcome:
    after, answers = request.args["after"], view.round.answers
    if after in ("win", "repeat") and answers:
        solution = judge(view.puzzle, answers[-1].text).solution or answers[-1].text
        return Outcome(solution=solution, is_new_way=after == "win")
    form.guess.data, form.hints_seen.data = as_sent("guess"), request.args.get("hints_seen")
    verdict, hints = judge(view.puzzle, form.guess.data or ""), form.hints if answers else 0
    if after == "guess" and not verdict.correct and not _is_lost(view):
        return Outcome(422, problem=verdict.message, hints=hints)
    return Outcome(hints=hints)


def _is_lost(view: RoundView) -> bool:
    return view.stage.is_blind and view.round.mark == "shown"


def _respond(
    template: str, view: RoundView, form: MoveForm, outcome: Outcome, **more: object
) -> Response:
    # Hints towards another way change no mark, so only their page counts them.
    taken = outcome.hints if view.round.win else max(outcome.hints, len(view.round.hints))
    page = render_template(
        template,
        view=view,
        stage=view.stage,
        terms=view.stage.terms,
        form=form,
        outcome=outcome,
        taken=taken,
        move_id=secrets.token_hex(4),
        **more,
    )
    response = make_response(page, outcome.status)
    if request.method == "POST":
        response.headers.update({"Make10-Saved": outcome.saved, "HX-Retarget": "#feedback"})
    return response
