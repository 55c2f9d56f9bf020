"""The player's own page, and all that is kept about them."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from functools import partial

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from make10web.numbergame import tally
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.rules import GAMES, Game
from make10web.play import records
from make10web.play.results import Result
from make10web.store.database import Unavailable
from make10web.user_input import one_of
from make10web.web import downloads
from make10web.web.addresses import link
from make10web.web.drawing import rating_chart
from make10web.web.forms import terms_form
from make10web.web.visitor import identity
from make10web.web.visitor.player import Player, current_player

RECENT_ROUNDS = 12

pages = Blueprint("progress", __name__)


@pages.get("/progress")
def progress(game: Game) -> str:
    return _render(game, request.args.get("done", ""))


@pages.post("/progress")
def change(game: Game) -> ResponseReturnValue:
    player, form = current_player(), request.form
    if player.was_signed_out:  # Perhaps by the first of two taps. The page says so.
        return redirect(link(game.usual, "/progress"), 303)
    if not identity.PostForm().validate():
        return _render(game, "stale"), 400
    operations: dict[str | None, Callable[[], str | None]] = {
        "forget": lambda: player.forget(form.get("shown")),
        "sign-out": player.sign_out_others,
        "delete": lambda: player.delete(form.get("shown")),
        None: lambda: None,
    }
    done = operations[one_of(form.get("action", ""), "action", ("forget", "sign-out", "delete"))]()
    if done == "ask":
        return _render(game, done), 409
    return redirect(link(game.usual, "/progress", done=done), 303)


def _render(game: Game, done: str) -> str:
    terms, player = terms_form(game).terms, current_player()
    return render_template(
        "player/progress.html",
        terms=terms,
        rating=(rating := player.rating(game)),
        chart=rating.is_shown and rating_chart.draw(rating),
        best_rush=player.best_rush(game),
        solved=records.by_level(game, player.solved(game)),
        totals={level: len(tally.at_level(game, level)) for level in LEVELS},
        best=_best(player, game),
        streak=player.streak(game),
        line=player.stations(game),
        recent=player.latest_results(game, RECENT_ROUNDS),
        own=player.holdings(),
        done=done,
    )


@pages.get("/progress.json")
def data(game: Game) -> ResponseReturnValue:
    player = current_player()
    everything = {
        "solved": {key: sorted(player.solved(each)) for key, each in GAMES.items()},
        "best": {
            key: {level: time / 10 for level, time in _best(player, each).items()}
            for key, each in GAMES.items()
        },
        "streak": {key: player.streak(each).days for key, each in GAMES.items()},
        "rating": {key: player.rating(each).now for key, each in GAMES.items()},
        "rush": {key: player.best_rush(each) for key, each in GAMES.items()},
        "devices": player.holdings().devices,
        "rooms": player.rooms,
        "from_cookies": player.old_progress.snapshots,
    }
    batches = player.all_results()
    if not player.is_complete:
        raise Unavailable
    return downloads.whole(_with_rounds(everything, batches), "application/json")


def _with_rounds(rest: Mapping[str, object], batches: Iterable[list[Result]]) -> Iterator[str]:
    """JSON in pieces, since a player's rounds may be too many to hold at once."""
    write = partial(json.dumps, separators=(",", ":"))
    yield write(rest).removesuffix("}") + ',"rounds":['
    for index, batch in enumerate(filter(None, batches)):
        yield "," * bool(index) + ",".join(write(_round_data(result)) for result in batch)
    yield "]}"


@pages.get("/token")
def token(game: Game) -> ResponseReturnValue:
    """For the pages of earlier releases, which could be played before the device had an id."""
    if not identity.device() and "new" in request.args:
        identity.give_id()
    elif identity.device():
        identity.renew()
    return {"token": identity.token()}


def _best(player: Player, game: Game) -> dict[str, int]:
    return {level: best[1] for level in LEVELS if (best := player.best(game, level))}


def _round_data(result: Result) -> dict[str, object]:
    def moment(tenths: int) -> str:
        return datetime.fromtimestamp(tenths / 10, UTC).isoformat(timespec="milliseconds")

    round, terms = result.round, result.round.puzzle.terms
    return {
        "game": terms.game.key,
        "puzzle": round.puzzle.slug,
        "target": terms.target,
        "rules": sorted(terms.rules),
        "banned": terms.banned,
        "occasion": round.occasion.name,
        "dealt": round.timer.dealt,
        "started": moment(round.timer.shown),
        "last_move": moment(round.touched),
        "won": round.win and moment(round.win.at),
        "seconds": round.time and round.time / 10,
        "mark": round.mark,
        "hints": round.hints_used,
        "seen_answer": result.seen_answer,
        "skipped": round.skipped and moment(round.skipped),
        "wrong_tries": len(round.wrong_tries),
        "answers": [right.text for right in round.answers],
    }
