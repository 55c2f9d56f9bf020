"""A rush: its Go, its board and its summary."""

from dataclasses import replace

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from make10web.numbergame.rules import Game
from make10web.play import clock, codes, rushes
from make10web.play.deadlines import is_in_time
from make10web.play.occasions import RUSH
from make10web.play.sets import PuzzleSet, Summary
from make10web.user_input import whole_number
from make10web.web import searches
from make10web.web.addresses import link
from make10web.web.errors import explain
from make10web.web.playing.board import play_at, read_index
from make10web.web.playing.round_view import RoundView
from make10web.web.visitor.player import current_player

pages = Blueprint("rush", __name__)


@pages.get("/rush")
def new_run(game: Game) -> ResponseReturnValue:
    """A run that is still going comes first, since its one go is running down."""
    code = current_player().running_rush(game) or codes.new_code(rushes.CODE_LENGTH)
    return redirect(link(game.usual, f"/rush/{code}"))


@pages.get("/rush/<run>")
def go_or_summary(game: Game, run: str) -> str:
    summary = _summary(game, run)
    code, rounds = summary.set.occasion.detail, summary.rounds
    best = current_player().best_rush(game, besides=code)
    if not summary.set.deadline or _current_address(summary):
        return render_template("sets/rush.html", summary=summary, best=best, now=clock.now())
    score, left = rushes.score(rounds), rushes.left_over(rounds)
    answers = searches.sheet_answers(tuple(round.puzzle for round in left))
    return render_template(
        "sets/rush_end.html",
        summary=summary,
        score=score,
        best=best,
        left=list(zip(left, answers, strict=True)),
        address=link(game.usual, f"/rush/{code}", beat=score),
    )


@pages.route("/rush/<run>/<nth>", methods=["GET", "POST"])
def one_of_run(game: Game, run: str, nth: str) -> ResponseReturnValue:
    summary = _summary(game, run)
    at, current = read_index(summary.set, nth), _current_address(summary)
    if request.method != "POST" and summary.set.addresses[at] != current:
        return redirect(current or summary.set.summary_address)
    return play_at(summary.set, at)


def _current_address(summary: Summary) -> str | None:
    """Of the one puzzle that the player may see, while their clock is running."""
    is_running = summary.set.deadline and is_in_time(clock.now(), summary.set.deadline)
    return summary.next_address() if is_running else None


def _summary(game: Game, typed: str) -> Summary:
    code, beat = codes.read_code(typed), request.args.get("beat")
    if len(code) != rushes.CODE_LENGTH or code.strip(codes.ALPHABET):
        abort(explain(404, "No such rush", "This link is damaged. Ask for it to be sent again."))
    to_beat = whole_number(beat, "The score to beat", 0, rushes.MAX_SCORE) if beat else None
    puzzles = rushes.run_for(game, code)
    endings = ["", *(f"/{nth}" for nth in range(1, len(puzzles) + 1))]
    own, *addresses = (link(game.usual, f"/rush/{code}{each}", beat=to_beat) for each in endings)
    run = PuzzleSet(
        RUSH.of(code), puzzles, tuple(addresses), "Rush", own, dealt=True, score_to_beat=to_beat
    )
    summary = current_player().summary(run)
    noted = RoundView(run, 0, summary.results[0]).timer  # In case Go couldn't be stored.
    start = rushes.started(summary.rounds) or (noted and noted.shown)
    return replace(summary, set=replace(run, deadline=rushes.deadline(start))) if start else summary
