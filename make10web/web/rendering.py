"""What every template can use."""

import secrets
from collections.abc import Callable, Hashable, MutableMapping
from datetime import timedelta
from threading import Lock
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from cachetools import LRUCache
from flask import Flask, g, redirect, request
from flask.templating import Environment
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined

from make10web import words
from make10web.calculator.puzzle import PLACES
from make10web.numbergame.answer import Answer
from make10web.numbergame.bans import BANS
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.expression import Expression, raised, working, write_value
from make10web.numbergame.hints import HINT_COUNT
from make10web.numbergame.methods import normal_form
from make10web.numbergame.notation import LENGTHS
from make10web.numbergame.rules import GAMES, RULES, named_sets
from make10web.numbergame.tricks import TRICKS
from make10web.play import clock, codes
from make10web.play.ranks import RANKS
from make10web.play.ratings import ROUNDS_TO_SHOW
from make10web.play.weeks import WEEK
from make10web.play.work import MINUTES, Race
from make10web.web import addresses, searches
from make10web.web.drawing import previews
from make10web.web.playing import plan
from make10web.web.serving import assets
from make10web.web.visitor import cookies, identity
from make10web.web.visitor.player import current_player

_HTMX_CONFIG = {
    "allowEval": False,
    "includeIndicatorStyles": False,
    # Back and Forward load their address afresh, so nothing on screen can be out of date.
    "historyCacheSize": 0,
    "refreshOnHistoryMiss": True,
    "responseHandling": [
        {"code": "204", "swap": False},  # A poll with no news.
        {"code": "^[234]", "swap": True},  # A 4xx is a page that explains itself.
        {"code": "...", "swap": False, "error": True},
    ],
}


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, and every render and import reads all of it, slowly."""
        return {**self.globals, **(d or {})}


class _Fragments:
    def __init__(self) -> None:
        self._drawn, self._lock = LRUCache[Hashable, str](100), Lock()

    def same_for(self, *key: Hashable, caller: Callable[[], str]) -> str:
        """Called with a part of a page that depends on nothing but its key, it draws that once."""
        with self._lock:
            drawn = self._drawn.get(key)
        if drawn is None:
            drawn = caller()
            with self._lock:
                self._drawn[key] = drawn
        return drawn


def init_app(app: Flask) -> None:
    app.jinja_environment = _Environment
    jinja = app.jinja_env
    jinja.undefined = StrictUndefined
    jinja.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(
        HTMX_CONFIG=_HTMX_CONFIG,
        PREVIEW_SIZE=previews.PREVIEW_SIZE,
        GAMES=GAMES,
        RULES=RULES,
        BANS=BANS,
        LENGTHS=LENGTHS,
        named_sets=named_sets,
        PLACES=PLACES,
        MINUTES=MINUTES,
        RANKS=RANKS,
        WEEK=WEEK,
        ROUNDS_TO_SHOW=ROUNDS_TO_SHOW,
        LONGEST_RACE=Race.most_puzzles,
        TRICKS=TRICKS,
        example_for=searches.example,
        tricks_dealt=searches.tricks_dealt,
        new_id=lambda: secrets.token_hex(8),
        today=clock.today,
        yesterday=lambda: clock.today() - timedelta(1),
        LEVELS=LEVELS,
        HINT_COUNT=HINT_COUNT,
        link=addresses.link,
        puzzle_link=addresses.puzzle_link,
        absolute=addresses.absolute,
        is_local=addresses.is_local,
        with_query=addresses.with_query,
        asset=assets.address,
        same_for=_Fragments().same_for,
        scripts=assets.script_tags,
        player=current_player,
        is_missing_records=lambda: "player" in g and not g.player.is_complete,
        sign_out_news=lambda: "player" in g and identity.take_sign_out_news(),
        made_under=lambda: cookies.value_now(identity.MOVED_COOKIE) if "player" in g else None,
        token=identity.form_token,
    )
    jinja.filters.update(
        confirmed=plan.confirmed,
        encoded=plan.encoded,
        way_of=_way_of,
        in_groups=codes.in_groups,
        ordinal=words.ordinal,
        short_date=words.short_date,
        duration=clock.duration,
        on_clock=lambda tenths: f"{tenths // clock.MINUTE}:{tenths // clock.SECOND % 60:02}",
        day_of=clock.day_of,
        counted=words.counted,
        listed=words.listed,
        signed=words.signed,
        pairs=lambda firsts, seconds: list(zip(firsts, seconds, strict=True)),
        query_of=lambda address: parse_qsl(urlsplit(address).query),
        raised=raised,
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


def _way_of(solution: Expression, answer: Answer) -> int | None:
    """Its way's number, unless the list of them was cut short before it."""
    form = normal_form(solution)
    return next((n for n, method in enumerate(answer.methods, 1) if method.form == form), None)
