"""About the site itself: whether it is well, what it keeps, and where crawlers may go."""

from flask import Blueprint, Response, current_app, render_template
from flask.typing import ResponseReturnValue
from markupsafe import escape

from make10web.numbergame.rules import GAMES, Game
from make10web.play import rooms, stations
from make10web.store import connecting, devices, players
from make10web.store.database import Unavailable
from make10web.web.addresses import absolute
from make10web.web.forms import terms_form
from make10web.web.visitor.player import database

# What is private, and what has no end. Addresses with a query have none either.
_NOT_FOR_CRAWLERS = (
    *("/room", "/join", "/link", "/card", "/progress", "/challenge/", "/token", "/rush"),
    *(
        "/play",
        "/again",
        "/day",
        "/daily",
        "/worksheet/",
        "/qr",
        "/check/",
        "/watch/",
        "/calculator/",
    ),
)
# These fetch one link that someone has sent, to draw its preview. They follow no others.
_PREVIEWERS = (
    *("facebookexternalhit", "Facebot", "Twitterbot", "WhatsApp", "Discordbot", "TelegramBot"),
    *("Slackbot", "Slackbot-LinkExpanding", "LinkedInBot", "SkypeUriPreview", "MicrosoftPreview"),
    *("Snap", "Snapchat", "redditbot"),
)
_SECRET = ("/link", "/card", "/room/*/host/")
_MAIN_PAGES = ("/", "/choose", "/instructions", "/learn", "/numbers", "/worksheet", "/privacy")

pages = Blueprint("site", __name__)


@pages.get("/health")
def health(game: Game) -> ResponseReturnValue:
    try:
        database().write(connecting.try_writing)
    except Unavailable:
        state = "down"
    else:
        state = "ok"
    return {"status": "ok", "database": state}, {"Cache-Control": "no-store"}


@pages.get("/more")
def more(game: Game) -> str:
    return render_template("more.html", terms=terms_form(game).terms)


@pages.get("/privacy")
def privacy(game: Game) -> str:
    return render_template(
        "privacy.html",
        terms=terms_form(game).terms,
        contact=current_app.config["CONTACT"],
        player_days=players.DAYS_KEPT,
        room_days=rooms.DAYS_KEPT,
        link_minutes=devices.LINK_MINUTES,
    )


@pages.get("/robots.txt")
def robots(game: Game) -> Response:
    def closed(paths: tuple[str, ...]) -> list[str]:
        return [f"Disallow: {each.prefix}{path}" for each in GAMES.values() for path in paths]

    lines = [*(f"User-agent: {name}" for name in _PREVIEWERS), *closed(_SECRET), ""]
    lines += ["User-agent: *", "Allow: /*picture", *closed(_NOT_FOR_CRAWLERS), "Disallow: /*?", ""]
    lines += [f"Sitemap: {absolute(each.prefix)}/sitemap.xml" for each in GAMES.values()]
    return Response("\n".join(lines) + "\n", mimetype="text/plain")


@pages.get("/sitemap.xml")
def sitemap(game: Game) -> Response:
    """The main pages, and the solutions of each number or hand."""
    paths = [*_MAIN_PAGES, *(f"/learn/{name}" for name in stations.line(game))]
    paths += [] if game.prefix else ["/calculator"]
    paths += [f"/solve/{game.notation.slug(numbers)}" for numbers in game.deck]
    root = escape(absolute(game.prefix))
    urls = "".join(f"<url><loc>{root}{path}</loc></url>" for path in paths)
    xml = f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{urls}</urlset>'
    return Response(f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}', mimetype="application/xml")
