"""What every template can use."""

from flask import Flask, Response, redirect, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined

from make10web import words
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.expression import working, write_value
from make10web.numbergame.hints import HINT_COUNT
from make10web.numbergame.rules import CARDS, RULES
from make10web.web import addresses, clock

_HTMX_CONFIG = {
    "allowEval": False,
    "includeIndicatorStyles": False,
    "historyRestoreAsHxRequest": False,
    "timeout": 8000,
    "responseHandling": [
        {"code": "^[234]", "swap": True},  # A 4xx is a page that explains itself.
        {"code": "...", "swap": False, "error": True},
    ],
}


def init_app(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.undefined = StrictUndefined
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(
        HTMX_CONFIG=_HTMX_CONFIG,
        RULES=RULES,
        LEVELS=LEVELS,
        CARD_LETTERS={value: letter for letter, value in CARDS.items()},
        HINT_COUNT=HINT_COUNT,
        link=addresses.link,
        puzzle_link=addresses.puzzle_link,
        absolute=addresses.absolute,
        asset=lambda name: f"/static/{name}",
    )
    jinja.filters.update(
        duration=clock.duration,
        counted=words.counted,
        listed=words.listed,
        signed=words.signed,
        value=write_value,
        working=working,
    )
    app.context_processor(_defaults)
    app.after_request(_vary)


def from_htmx() -> bool:
    return "HX-Request" in request.headers


def go_to(address: str) -> ResponseReturnValue:
    """Redirect to a page that needs its own script, and so can't be swapped in."""
    return ("", {"HX-Redirect": address}) if from_htmx() else redirect(address)


def _defaults() -> dict[str, object]:
    return {"from_htmx": from_htmx(), "terms": addresses.game_of(request.path).usual}


def _vary(response: Response) -> Response:
    """One address serves a whole page and the part that htmx swaps, so caches must know both."""
    if response.mimetype == "text/html":
        response.headers.add("Vary", "HX-Request")
    return response
