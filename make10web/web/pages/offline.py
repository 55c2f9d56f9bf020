"""What the service worker keeps for when there is no signal."""

from functools import cache
from threading import Condition

from cachetools import cached
from flask import Blueprint, Response, json, render_template
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from make10web.numbergame import offline_table, tricks
from make10web.numbergame.bans import BANS
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.rules import GAMES, RULES, Game
from make10web.play import dealing
from make10web.play.occasions import DAY, PRACTICE
from make10web.play.sets import PuzzleSet
from make10web.web.forms import PuzzleForm
from make10web.web.playing import plan
from make10web.web.serving import assets
from make10web.words import listed

_WORKER = "offline/worker.js"
_KEPT_FILES = (
    "icon.svg",
    "style.css",
    "start.js",
    "hold.js",
    "vendor/htmx.min.js",
    "solver/reading.css",
    "site/",
    "forms/",
    "play/",
    "coach/",
    "offline/",
)

pages = Blueprint("offline", __name__)
worker = Blueprint("worker", __name__)


@pages.get("/offline")
def page(game: Game) -> str:
    others = [RULES[rule].label for rule in RULES if rule in game.rules]
    any_puzzle = (game.usual.puzzle(game.deck[0]),)
    plans = {row.name: plan.of_set(PuzzleSet(row, any_puzzle, ())) for row in (PRACTICE, DAY)}
    about_game = {
        "game": game.key,
        "root": game.prefix,
        "plans": plans,
        "levels": LEVELS,
        "tricks": {
            name: plan.about_trick(game.usual, name) | {"idea": tricks.idea(name, game.usual)}
            for name in ("", *tricks.TRICKS)
        },
        "bans": list(BANS),
        "otherLengths": [length for length in game.level_starts if length != game.usual.length],
        "usualRules": f"under the usual rules (+ − × ÷, {listed(others)})",
        "neverDealt": sorted(map(game.notation.slug, dealing.never_dealt(game))),
    }
    form = PuzzleForm(game, "", MultiDict())
    return render_template("offline/page.html", form=form, about_game=about_game)


@pages.get("/offline.json")
def table(game: Game) -> ResponseReturnValue:
    return Response(_table(game), mimetype="application/json")


@cached({}, condition=Condition())  # A class arriving together waits for one table.
def _table(game: Game) -> str:
    return json.dumps(offline_table.table(game), ensure_ascii=False, separators=(",", ":"))


@worker.get("/service-worker.js")
def script() -> Response:
    return Response(_script(), mimetype="text/javascript")


def kept_addresses() -> list[str]:
    files = [name for name in assets.files() if name.startswith(_KEPT_FILES) and name != _WORKER]
    pages = ("/offline", "/offline.json", "/days.json", "/instructions")
    return [*map(assets.address, files), *(g.prefix + p for g in GAMES.values() for p in pages)]


@cache
def _script() -> bytes:
    """A browser installs a worker again when its text changes, so the text names the release."""
    sources = assets.read_folder(assets.PACKAGE) | assets.read_folder(assets.ROOT / "templates")
    release = {
        "name": f"make10-{assets.version()}-{assets.digest(sources.values())}",
        "kept": kept_addresses(),
        "prefixes": [game.prefix for game in GAMES.values()],
    }
    return f"const RELEASE = {json.dumps(release)};\n\n".encode() + assets.files()[_WORKER]
