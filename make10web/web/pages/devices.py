"""Using another device: making a code on one, and accepting it on the other."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection
from wtforms import StringField

from make10web.numbergame.rules import Game
from make10web.play import clock
from make10web.play.codes import read_code
from make10web.store import players, rooms
from make10web.web.addresses import link
from make10web.web.serving.address_limit import WRONG_CODES
from make10web.web.visitor import identity
from make10web.web.visitor.player import Player, current_player, database

_NO_SUCH_CODE = (
    f"That code is wrong, used, or more than {players.LINK_MINUTES} minutes old. "
    "Check it, or make a new one on the other device."
)

pages = Blueprint("devices", __name__)


class AcceptForm(identity.PostForm):
    merge = StringField()


@pages.get("/link")
def choose(game: Game) -> ResponseReturnValue:
    if (typed := request.args.get("code")) is None:
        return _render_choice()
    code = read_code(typed)
    return redirect(link(game.usual, f"/link/{code}")) if _owner(code) else _refuse(typed)


@pages.post("/link")
def make_code(game: Game) -> str:
    identity.PostForm().checked()
    code = current_player().write(lambda c, id: players.new_link_code(c, id, clock.now()))
    return _render_choice(code=code)


@pages.get("/link/<typed>")
def confirm(game: Game, typed: str) -> ResponseReturnValue:
    if not (owner := _owner(read_code(typed))):
        return _refuse(typed)
    player = current_player()
    has_own = _has_rounds(player)
    return render_template("player/accept.html", is_same=owner == player.id, has_own=has_own)


@pages.post("/link/<typed>")
def accept(game: Game, typed: str) -> ResponseReturnValue:
    merge, code = AcceptForm().checked().merge.data == "1", read_code(typed)
    if not _owner(code):
        return _refuse(typed)
    player = current_player()
    # With no rounds there was nothing to ask about, and a lone device takes its rooms along.
    is_alone = player.read(players.device_count, 1) == 1
    merge |= bool(player.rooms()) and is_alone and not _has_rounds(player)
    device, new_device, now = identity.device() or "", identity.new_id(), clock.now()

    def join(connection: Connection, own: str) -> str | None:
        """Gives the id that this device has from now on."""
        owner = players.use_link_code(connection, code, now)
        if owner and owner != own and not merge:
            if is_alone:  # Where both are in a room, a host's role or a removal carries over.
                rooms.hand_over(connection, own, owner, now, only_shared=True)
            players.forget(connection, own, device, now)
            players.add_device(connection, new_device, owner, now)
            return new_device
        if owner and owner != own:
            players.absorb(connection, own, owner, now)
        return owner and device

    if (joined := player.write(join, all_or_nothing=True)) is None:
        return _refuse(typed)
    if joined != device:
        identity.start_afresh(joined)
    return redirect(link(game.usual, "/progress", done="link"), 303)


def _has_rounds(player: Player) -> bool:
    return bool(player.snapshots or player.latest_rounds(1))


def _owner(code: str) -> str | None:
    WRONG_CODES.check()
    owner = database().read(lambda c: players.link_code_owner(c, code, clock.now()))
    if not owner:
        WRONG_CODES.count()
    return owner


def _refuse(typed: str) -> tuple[str, int]:
    return _render_choice(typed=typed, problem=_NO_SUCH_CODE), 404


def _render_choice(code: str = "", typed: str = "", problem: str = "") -> str:
    current_player()  # Gives the device an id, which the form's token needs.
    return render_template(
        "player/link.html", code=code, typed=typed, problem=problem, minutes=players.LINK_MINUTES
    )
