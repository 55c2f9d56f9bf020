"""What the service worker keeps for when there is no signal."""

from functools import cache

from flask import Blueprint, Response, json, render_template
from flask.typing import ResponseReturnValue

from make10web.numbergame import offline_table
from make10web.numbergame.rules import GAMES, Game
from make10web.web.addresses import link
from make10web.web.forms import terms_form
from make10web.web.serving import assets

_KEPT_SCRIPTS = (
    "site/page.js",
    "site/site.js",
    "site/connection.js",
    "play/outbox.js",
    "offline/offline.js",
    "offline/table.js",
)
_KEPT_FILES = ("icon.svg", "style.css", "vendor/htmx.min.js", *_KEPT_SCRIPTS)

pages = Blueprint("offline", __name__)
worker = Blueprint("worker", __name__)


@pages.get("/offline")
def page(game: Game) -> str:
    return render_template("offline/page.html", form=terms_form(game))


@pages.get("/offline.json")
def table(game: Game) -> ResponseReturnValue:
    return offline_table.table(game)


@worker.get("/service-worker.js")
def script() -> Response:
    return Response(_script(), mimetype="text/javascript")


@cache
def _script() -> bytes:
    """A browser installs a worker again when its text changes, so the text names the release."""
    sources = assets.read_folder(assets.PACKAGE) | assets.read_folder(assets.ROOT / "templates")
    kept = [
        link(game.usual, path)
        for game in GAMES.values()
        for path in ("/offline", "/offline.json", "/instructions")
    ]
    release = {
        "name": f"make10-{assets.version()}-{assets.digest(sources.values())}",
        "kept": [*map(assets.address, _KEPT_FILES), *kept],
    }
    return (
        f"const RELEASE = {json.dumps(release)};\n\n".encode() + assets.files()["offline/worker.js"]
    )
