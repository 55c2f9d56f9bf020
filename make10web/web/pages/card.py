"""The player's own card: its page, which prints, and its picture."""

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from sqlalchemy import Connection

from make10web.numbergame.rules import Game
from make10web.play.codes import in_groups
from make10web.store import cards
from make10web.store.database import Unavailable
from make10web.web.addresses import absolute, link
from make10web.web.drawing import previews, qr_codes
from make10web.web.visitor import identity
from make10web.web.visitor.player import current_player

pages = Blueprint("card", __name__)


@pages.app_template_global()
def card_as_qr(code: str) -> Markup:
    """It is drawn in the page, since a picture's address would hold the code."""
    return Markup(qr_codes.inline(_address(code)))


@pages.get("/card")
def own_card(game: Game) -> str:
    return render_template("player/card.html", code=_own_code())


@pages.post("/card")
def make(game: Game) -> ResponseReturnValue:
    """A page that showed no card says `first`, so that it can't replace one unasked."""

    def renew(connection: Connection, player: str) -> None:
        if replaces:
            cards.replace(connection, player)
        cards.give(connection, player)

    identity.PostForm().checked()
    replaces = bool(_own_code()) and "first" not in request.form
    if request.form.get("action") != "make":
        return redirect(link(game.usual, "/card"), 303)
    current_player().transact(renew)
    return redirect(link(game.usual, "/card", done="replace" if replaces else None), 303)


@pages.get("/card.png")
def picture(game: Game) -> Response:
    code = _own_code() or abort(404)
    return previews.card(in_groups(code), _address(code), absolute("/link").partition("//")[2])


def _address(code: str) -> str:
    return absolute(f"/card/{code}")


def _own_code() -> str | None:
    code = current_player().card()
    if not current_player().is_complete:
        raise Unavailable
    return code
