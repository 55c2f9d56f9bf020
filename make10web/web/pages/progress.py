"""The player's own page, and all that is kept about them."""

from datetime import UTC, datetime

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import StringField

from make10web.numbergame import tally
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.rules import GAMES, Game
from make10web.play import clock, records
from make10web.play.rounds import Round
from make10web.store import players
from make10web.store.database import Unavailable
from make10web.user_input import one_of
from make10web.web.addresses import link
from make10web.web.forms import terms_form
from make10web.web.visitor import identity
from make10web.web.visitor.player import Player, current_player

RECENT_ROUNDS = 12

pages = Blueprint("progress", __name__)


class ActionForm(identity.PostForm):
    action = StringField()


@pages.get("/progress")
def progress(game: Game) -> str:
    terms, player = terms_form(game).terms, current_player()
    return render_template(
        "player/progress.html",
        terms=terms,
        solved=records.by_level(game, player.solved(game)),
        totals={level: len(tally.at_level(game, level)) for level in LEVELS},
        best=_best(player, game),
        streak=player.streak(game),
        line=player.stations(game),
        recent=player.latest_rounds(RECENT_ROUNDS),
        devices=player.read(players.device_count, 1),
        player=player,
    )


@pages.post("/progress")
def change(game: Game) -> ResponseReturnValue:
    form = ActionForm().checked()
    action = one_of(form.action.data or "", "action", ("forget", "sign-out", "delete"))
    device, now, player = identity.device() or "", clock.now(), current_player()
    if action == "sign-out":
        player.write(lambda c, id: players.sign_out_others(c, id, device, now), all_or_nothing=True)
    elif action == "forget":
        player.write(lambda c, id: players.forget(c, id, device, now), all_or_nothing=True)
    elif action == "delete":
        player.write(lambda c, id: players.delete(c, id, now), all_or_nothing=True)
    if action in ("forget", "delete"):
        identity.start_afresh()
    return redirect(link(game.usual, "/progress", done=action), 303)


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
        "rounds": list(map(_round_data, player.latest_rounds(None))),
        "devices": player.read(players.device_count, 1),
        "rooms": player.rooms(),
        "from_cookies": [snapshot.data for snapshot in player.snapshots],
    }
    if not player.is_complete:
        raise Unavailable
    return everything


@pages.get("/token")
def token(game: Game) -> ResponseReturnValue:
    """For a page that was kept offline. Only its script can know that the device has no id."""
    if not identity.device() and "new" in request.args:
        identity.become(identity.new_id())
    elif identity.device():
        identity.renew()
    return {"token": identity.token()}


def _best(player: Player, game: Game) -> dict[str, int]:
    return {level: best[1] for level in LEVELS if (best := player.best(game, level))}


def _round_data(round: Round) -> dict[str, object]:
    def moment(tenths: int) -> str:
        return datetime.fromtimestamp(tenths / 10, UTC).isoformat(timespec="milliseconds")

    terms = round.puzzle.terms
    return {
        "game": terms.game.key,
        "puzzle": round.puzzle.slug,
        "target": terms.target,
        "rules": sorted(terms.rules),
        "occasion": round.occasion,
        "dealt": round.start.dealt,
        "started": moment(round.start.at),
        "last_move": moment(round.touched),
        "won": round.win and moment(round.win.at),
        "seconds": round.time and round.time / 10,
        "mark": round.mark,
        "hints": round.hints_used,
        "wrong_tries": len(round.wrong_tries),
        "answers": [right.text for right in round.answers],
    }
