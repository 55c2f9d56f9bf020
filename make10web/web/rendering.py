"""What every template can use."""

from flask import Flask, redirect, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined

from make10web import words
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.expression import working, write_value
from make10web.numbergame.hints import HINT_COUNT
from make10web.numbergame.notation import CARDS
from make10web.numbergame.rules import GAMES, RULES
from make10web.play import clock
from make10web.web import addresses
from make10web.web.drawing import previews
from make10web.web.serving import assets

_HTMX_CONFIG = {
    "allowEval": False,
    "includeIndicatorStyles": False,
    "historyRestoreAsHxRequest": False,
    "timeout": 5000,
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
        PREVIEW_SIZE=previews.PREVIEW_SIZE,
        GAMES=GAMES,
        RULES=RULES,
        CARDS=CARDS,
        LEVELS=LEVELS,
        CARD_LETTERS={value: letter for letter, value in CARDS.items()},
        HINT_COUNT=HINT_COUNT,
        link=addresses.link,
        puzzle_link=addresses.puzzle_link,
        absolute=addresses.absolute,
        is_local=addresses.is_local,
        with_query=addresses.with_query,
        asset=assets.address,
    )
    jinja.filters.update(
        beat=clock.write_beat,
        duration=clock.duration,
        counted=words.counted,
        listed=words.listed,
        signed=words.signed,
        value=write_value,
        working=working,
    )
    app.context_processor(_defaults)


def from_htmx() -> bool:
    return "HX-Request" in request.headers


def go_to(address: str, status: int = 302) -> ResponseReturnValue:
    """Redirect to a page that needs its own script, and so can't be swapped in."""
    return ("", {"HX-Redirect": address}) if from_htmx() else redirect(address, status)


def _defaults() -> dict[str, object]:
    usual = addresses.game_of(request.path).usual
    return {"from_htmx": from_htmx(), "terms": usual, "here": addresses.here()}
