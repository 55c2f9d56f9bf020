"""What a link brings with it: the picture that a chat app shows, and its QR code."""

import re

from flask import Blueprint, Response, render_template

from make10web.numbergame.rules import Game
from make10web.play import clock
from make10web.user_input import BadInput
from make10web.web.addresses import absolute
from make10web.web.drawing import previews
from make10web.web.drawing.qr_codes import qr_code
from make10web.web.forms import challenge_asked, puzzle_form, terms_form
from make10web.web.serving.link_cleanup import as_sent

MAX_QR_ADDRESS = 1500  # Holds the longest worksheet.

pages = Blueprint("sharing", __name__)


@pages.get("/picture.png")
def site_picture(game: Game) -> Response:
    terms = terms_form(game).terms
    goal, unknown = terms.goal, " ".join("?" * terms.length)
    if challenge := challenge_asked():
        return previews.preview("Can you beat", clock.duration(challenge.time), f"Make {goal}")
    return previews.preview(f"Your {game.notation.source}", unknown, f"Make {goal}")


@pages.get("/picture/<numbers>.png")
def puzzle_picture(game: Game, numbers: str) -> Response:
    puzzle = puzzle_form(game, numbers).puzzle
    return previews.preview("Can", str(puzzle).replace(" ", "  "), f"make {puzzle.terms.goal}?")


@pages.get("/qr")
def qr_page(game: Game) -> str:
    return render_template("sharing/qr.html", address=_own_address(), terms=terms_form(game).terms)


@pages.get("/qr.svg")
def qr_picture(game: Game) -> Response:
    return Response(qr_code(absolute(_own_address())), mimetype="image/svg+xml")


def _own_address() -> str:
    """Starting with a slash, it can only lead to this site."""
    address = as_sent("to") or "/"
    if not re.fullmatch(r"/(?![/\\])[!-~]*", address):
        raise BadInput("A QR code here can only be for a page of this site, like /play/6140.")
    if len(address) > MAX_QR_ADDRESS:
        raise BadInput(
            f"That address is too long for a QR code. The most is {MAX_QR_ADDRESS:,} characters."
        )
    return address
