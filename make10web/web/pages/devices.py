"""Using another device: making a code on one, and accepting that or a card on the other."""

import math

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from make10web.numbergame.rules import Game
from make10web.play import clock
from make10web.play.codes import read_code
from make10web.store import cards, devices
from make10web.web.addresses import link
from make10web.web.serving.address_limit import WRONG_CODES
from make10web.web.visitor import identity
from make10web.web.visitor.player import current_player, database

_NO_SUCH_CODE = (
    f"That code is wrong, used, or more than {devices.LINK_MINUTES} minutes old. "
    "Check it, or make a new one on the other device."
)
_NO_SUCH_CARD = "No card has that code. Check it. A card stops working when it is replaced."

pages = Blueprint("devices", __name__)


@pages.get("/link")
def choose(game: Game) -> ResponseReturnValue:
    if "made" in request.args:
        return _render_choice(current_player().link_code())
    if (typed := request.args.get("code")) is None:
        return _render_choice()
    code = read_code(typed)
    return redirect(link(game.usual, f"/link/{code}")) if _look_up(code) else _refuse(typed)


@pages.post("/link")
def make_or_take_code(game: Game) -> ResponseReturnValue:
    """A typed code is answered in place, so that it gets into no address."""
    identity.PostForm().checked()
    if typed := request.form.get("code"):
        return accept(game, typed, is_confirmed="shown" in request.form)
    current_player().transact(lambda c, id: devices.new_link_code(c, id, clock.now()))
    return redirect(link(game.usual, "/link", made=1), 303)


@pages.route("/link/<secret>", methods=["GET", "POST"])
@pages.route("/card/<secret>", endpoint="accept_card", methods=["GET", "POST"])
def accept(game: Game, secret: str, is_confirmed: bool = True) -> ResponseReturnValue:
    player, code = current_player(), read_code(secret)
    if not (found := _look_up(code)):
        return _refuse(secret)
    room = read_code(request.values.get("room", ""))  # Whose door the code was typed at.
    onward = (
        link(game.usual, f"/room/{room}") if room else link(game.usual, "/progress", done="link")
    )
    is_posted, is_own_code = request.method == "POST", found.player == player.id
    if found.is_used or (found.is_card and is_own_code and is_posted):
        return redirect(onward, 303)
    if is_posted and is_confirmed and not is_own_code:
        identity.PostForm().checked()
        merges, asked_about = request.form.get("merge") == "1", request.form.get("shown", "")
        has_waiting = bool(request.form.get("waiting"))
        done = player.link(devices.Choice(code, merges, asked_about, has_waiting))
        if done != "ask":
            return _refuse(secret) if done == "refused" else redirect(onward, 303)
    own = player.holdings()
    return render_template(
        "player/accept.html",
        is_own_code=is_own_code,
        is_card=found.is_card,
        switches=found.switches(own),
        is_asked_again=is_posted and is_confirmed,
        own=own,
    )


def _look_up(code: str) -> devices.LinkCode | None:
    """A code that has been used is gone, for all but the player whom it linked."""
    WRONG_CODES.check()
    asker = current_player().id or ""
    found = database().read(lambda c: devices.find_link_code(c, code, asker, clock.now()))
    if found and (not found.is_used or found.player == current_player().find_again()):
        return found
    WRONG_CODES.count()
    return None


def _refuse(typed: str) -> tuple[str, int]:
    problems = {cards.LENGTH: _NO_SUCH_CARD, devices.LINK_CODE_LENGTH: _NO_SUCH_CODE}
    problem = problems.get(len(read_code(typed)), "That code is the wrong length.")
    lengths = "" if problem == _NO_SUCH_CARD else f" A card’s has {cards.LENGTH} characters."
    return _render_choice(typed=typed, problem=problem + lengths), 404


def _render_choice(made: tuple[str, int] | None = None, typed: str = "", problem: str = "") -> str:
    code, expires = made or ("", 0)
    minutes = math.ceil((expires - clock.now()) / clock.MINUTE)
    return render_template(
        "player/link.html", code=code, typed=typed, problem=problem, minutes=minutes
    )
