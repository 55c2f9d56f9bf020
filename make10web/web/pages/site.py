"""About the site itself: whether it is well, what it keeps, and where crawlers may go."""

from flask import Blueprint, Response, current_app, render_template
from flask.typing import ResponseReturnValue

from make10web.numbergame.rules import GAMES, Game
from make10web.play import rooms
from make10web.store import devices, players
from make10web.store.database import Unavailable
from make10web.web.visitor.player import database

# What is private, and what has no end. Addresses with a query have none either.
_NOT_FOR_CRAWLERS = (
    *("/room", "/join", "/link", "/progress", "/challenge/", "/token", "/rush"),
    *("/play", "/day", "/daily", "/worksheet/", "/qr", "/check/", "/watch/", "/calculator/"),
)

pages = Blueprint("site", __name__)


@pages.get("/health")
def health(game: Game) -> ResponseReturnValue:
    try:
        database().write(players.try_writing)
    except Unavailable:
        state = "down"
    else:
        state = "ok"
    return {"status": "ok", "database": state}, {"Cache-Control": "no-store"}


@pages.get("/privacy")
def privacy(game: Game) -> str:
    return render_template(
        "privacy.html",
        contact=current_app.config["CONTACT"],
        player_days=players.DAYS_KEPT,
        room_days=rooms.DAYS_KEPT,
        link_minutes=devices.LINK_MINUTES,
    )


@pages.get("/robots.txt")
def robots(game: Game) -> Response:
    paths = [each.prefix + path for each in GAMES.values() for path in _NOT_FOR_CRAWLERS]
    lines = ["User-agent: *", "Allow: /*picture", *(f"Disallow: {p}" for p in [*paths, "/*?"])]
    return Response("\n".join(lines) + "\n", mimetype="text/plain")
