"""A board's page: showing a round, and answering the moves that are posted to it."""

import secrets
from dataclasses import dataclass, replace
from typing import Literal

from flask import make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from make10web.numbergame.judge import judge
from make10web.numbergame.methods import normal_form
from make10web.numbergame.parser import MAX_GUESS
from make10web.play import clock, rounds
from make10web.play.moves import Outcome, decide
from make10web.play.rounds import MAX_ROUNDS, Move
from make10web.play.sets import PuzzleSet, Summary
from make10web.store.rounds import Full
from make10web.user_input import whole_number
from make10web.web.addresses import with_query
from make10web.web.errors import SAVED, wants_data
from make10web.web.playing import plan
from make10web.web.playing.move_form import MoveForm, hints_in
from make10web.web.playing.round_view import RoundView
from make10web.web.rendering import from_htmx, go_to
from make10web.web.serving.link_cleanup import as_sent
from make10web.web.visitor import identity, spare_ids
from make10web.web.visitor.player import NOT_NOW, current_player


@dataclass(frozen=True)
class Reply:
    """A round, and what came of the move that led to its page."""

    view: RoundView
    outcome: Outcome = Outcome()  # noqa: RUF009
    saved: Literal["yes", "later", "never"] = "yes"  # Whether the page should send it again.
    hints: int = 0  # How many the page was showing.
    is_stale: bool = False

    @property
    def status(self) -> int:
        if self.outcome.problem:
            return 400 if self.is_stale else 422
        return 202 if self.outcome.solution and self.saved != "yes" else 200

    @property
    def hints_shown(self) -> int:
        """Hints towards another way change no mark, so only their page counts them."""
        round = self.view.round
        return self.hints if round.win else max(self.hints, len(round.hints))

    @property
    def is_rounds_win(self) -> bool:
        """A further way, or the same one again, has no time or mark of its own."""
        move, win = self.outcome.move, self.view.round.win
        return bool(move and win and move.at == win.at and move.text == win.text)

    @property
    def is_new_way(self) -> bool:
        solution, move = self.outcome.solution, self.outcome.move
        if isinstance(solution, str | None) or not move:
            return True
        first = self.view.result.ways.get(normal_form(solution))
        return not first or (first.at, first.text) == (move.at, move.text)


def read_index(puzzle_set: PuzzleSet, typed: str) -> int:
    return whole_number(typed, "The puzzle’s number", 1, len(puzzle_set.puzzles)) - 1


def play_at(puzzle_set: PuzzleSet, index: int = 0, **context: object) -> ResponseReturnValue:
    summary, form = current_player().summary(puzzle_set), MoveForm()
    view = RoundView(puzzle_set, index, summary.results[index])
    if request.method != "POST":
        reply = _reply_in_address(view, form) if "after" in request.args else Reply(view)
        return _page(summary, reply, form, context), reply.status
    reply = _make_move(summary, view, form)
    if wants_data():
        response = make_response(_as_data(reply, form), reply.status)
    elif form.action == "go" and not reply.is_stale:
        response = make_response(go_to(view.address, 303))
    elif form.action == "skip":
        response = make_response(go_to(summary.onward(index), 303))
    elif from_htmx():
        response = make_response(render_template("play/feedback.html", reply=reply), reply.status)
    elif reply.is_stale or reply.outcome.is_refused or reply.saved == "later":
        response = make_response(_page(summary, reply, form, context), reply.status)
    else:
        response = make_response(redirect(_address_of(reply, form), 303))
    response.headers.update({SAVED: reply.saved, "HX-Retarget": "#feedback"})
    return response


def _make_move(summary: Summary, view: RoundView, form: MoveForm) -> Reply:
    puzzle_set, round, action = view.set, view.round, form.action
    is_own = identity.is_own_post()  # First, since an old page's post may give the device its id.
    sent = form.as_sent(round, view.start_timer() if is_own and action == "go" else view.timer)
    if not (is_own or identity.is_from_since_sign_out(form.token, sent.timing.at)):
        may_come_back = not identity.device() or spare_ids.is_token_aside(form.token)
        stale = Outcome(problem=identity.STALE)
        return Reply(view, stale, "later" if may_come_back else "never", sent.hints, True)
    outcome = decide(summary, round, sent, lambda: bool(view.answer.methods))
    if not (move := outcome.move):
        return Reply(view, outcome, "never", sent.hints)
    reply = Reply(view, outcome, hints=0 if outcome.solution else move.hints)
    try:
        played = current_player().save_move(puzzle_set, round.puzzle, move)
    except Full:
        full = f"You have the {MAX_ROUNDS:,} rounds that we keep for a player, so this isn’t saved."
        problem = (
            f"{outcome.problem or ('That’s right.' if outcome.solution else '')} {full}".strip()
        )
        return Reply(view, Outcome(problem=problem, is_refused=True), "never", sent.hints)
    except NOT_NOW:
        played = [rounds.play(round, move), *view.result.others]
        reply = replace(reply, saved="later")
    return replace(reply, view=replace(view, result=puzzle_set.result(round.puzzle, played)))


def _as_data(reply: Reply, form: MoveForm) -> plan.Data:
    """What a script gets back. play/outbox.js has its fields."""
    is_stored = reply.saved != "later" and form.action != "done"
    return {
        "puzzle": plan.news_of(reply.view) if is_stored else None,
        "win": plan.words("win", reply) if reply.outcome.solution else "",
        "isAside": reply.is_stale and spare_ids.is_token_aside(form.token),
        "problem": reply.outcome.problem,
        "notice": plan.words("notice", reply, identity.take_sign_out_news()),
        "verdict": plan.words("verdict", reply, form.guess),
    }


def _address_of(reply: Reply, form: MoveForm) -> str:
    """With no script each move leads to an address, so that Back and reload post nothing."""
    address, typed = reply.view.address, (form.guess or "")[: 10 * MAX_GUESS]
    if form.action == "done":
        return reply.view.set.summary_address
    if reply.outcome.solution:
        is_news = reply.is_new_way or reply.is_rounds_win
        after = {"after": "win"} if is_news else {"after": "repeat", "guess": typed.strip()}
        return with_query(address, **after)
    kind = "guess" if reply.outcome.problem else "hint"
    return with_query(address, after=kind, hints_seen=reply.hints or None, guess=typed)


def _reply_in_address(view: RoundView, form: MoveForm) -> Reply:
    after, round = request.args["after"], view.round
    if after in ("win", "repeat") and round.win:
        named = (right for right in round.answers if right.text == as_sent("guess"))
        at, _, hints, text = next(named, round.answers[-1])
        move = Move("right", "", round.timer, at, hints, text if after == "win" else "")
        verdict = judge(round.puzzle, text)
        return Reply(view, Outcome(move, verdict.solution or text, remark=verdict.slip))
    form.guess, form.hints = as_sent("guess"), hints_in(request.args.get("hints_seen"))
    verdict = judge(round.puzzle, form.guess or "")
    is_lost = not view.set.says_possible and round.mark == "shown"
    problem = verdict.message if after == "guess" and not (verdict.correct or is_lost) else ""
    return Reply(view, Outcome(problem=problem), hints=form.hints if round.win else 0)


def _page(summary: Summary, reply: Reply, form: MoveForm, context: dict[str, object]) -> str:
    view, puzzle_set = reply.view, summary.set
    context |= {"reply": reply, "view": view, "terms": puzzle_set.terms}
    if view.challenge and not (view.timer or view.result.wins or "guess" in request.form):
        return render_template("play/challenge.html", **context)
    if (
        view.challenge
        and view.result.wins
        and not (view.round.touched or puzzle_set.occasion.is_set)
    ):
        return render_template("play/decided.html", **context)
    timer = form.as_sent(view.round, None).timing.timer if form.has_clock else view.start_timer()
    views = [
        RoundView(puzzle_set, at, each, at == view.index) for at, each in enumerate(summary.results)
    ]
    puzzles = list(map(plan.of_puzzle, views))
    puzzles[view.index]["timer"] = timer._asdict()
    return render_template(
        "play/round.html",
        plan=plan.of_set(puzzle_set) | {"now": clock.now(), "at": view.index, "puzzles": puzzles},
        summary=summary,
        typed=form.guess or "",
        move_id=secrets.token_hex(4),
        **context,
    )
