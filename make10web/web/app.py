"""Putting the site together."""

import gc
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any

from flask import Flask, Response, g

from make10web.numbergame.rules import GAMES
from make10web.store.connecting import file_of
from make10web.web import addresses, errors, rendering, settings
from make10web.web.pages import (
    again,
    calculator,
    card,
    days,
    devices,
    learn,
    map,
    moves,
    offline,
    practice,
    progress,
    rush,
    sharing,
    site,
    solver,
    worksheet,
)
from make10web.web.pages.room import (
    changes,
    history,
    homework,
    joining,
    lobby,
    news,
    projector,
    racing,
    term,
    week,
)
from make10web.web.searches import Searches
from make10web.web.serving import address_limit, assets, headers, logs
from make10web.web.serving.link_cleanup import cleaning_links
from make10web.web.serving.search_limit import SearchLimit
from make10web.web.serving.turns import taking_turns
from make10web.web.visitor import player

_FOR_EACH_GAME = (
    joining,
    lobby,
    news,
    racing,
    changes,
    projector,
    history,
    week,
    homework,
    term,
    solver,
    practice,
    days,
    rush,
    again,
    learn,
    progress,
    devices,
    card,
    map,
    worksheet,
    sharing,
    offline,
    site,
)


class _Site(Flask):
    def log_exception(self, exc_info: Any) -> None:
        logs.log_failure(exc_info)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Nothing here is a coroutine, and Flask would ask of every hook in every request."""
        return func

    def process_response(self, response: Response) -> Response:
        """Most requests are polls with no news, and there is nothing to add to those."""
        is_bare = (
            response.status_code == 204 and "cookies" not in g and not self.config["ACCESS_LOG"]
        )
        return response if is_bare else super().process_response(response)


def build_app(config: Mapping[str, object]) -> Flask:
    gc.set_threshold(50_000)  # Searches make many objects and no cycles, so look less often.
    app = _Site("make10web", root_path=str(assets.ROOT), static_folder=None)
    app.config.update(
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_BR_LEVEL=5,
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
        COMPRESS_STREAMS=False,  # That would drop a download's length.
        MAX_CONTENT_LENGTH=64 * 1024,
        PERMANENT_SESSION_LIFETIME=timedelta(days=366),
        SESSION_COOKIE_NAME="make10",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,  # A page left open overnight must still submit.
        WTF_I18N_ENABLED=False,
    )
    app.config.update(settings.read(config))
    app.url_map.strict_slashes = False
    app.url_map.converters["bare"] = addresses.BareNumbers
    # One request can run while another waits for PostgreSQL. With SQLite, the second would only
    # slow the first while it holds the one lock.
    at_once = 1 if file_of(app.config["DATABASE_URL"]) else 2
    app.wsgi_app = taking_turns(cleaning_links(app.wsgi_app), at_once)  # type: ignore[method-assign,assignment]
    app.extensions["searches"] = Searches(SearchLimit())
    app.extensions["address_counts"] = address_limit.Counts()

    logs.init_app(app)
    headers.init_app(app)
    player.init_app(app)
    rendering.init_app(app)
    errors.init_app(app)
    for module in _FOR_EACH_GAME:
        for game in GAMES.values():
            app.register_blueprint(
                module.pages,
                name=f"{module.pages.name}{game.key}",
                url_prefix=game.prefix,
                url_defaults={"game": game},
            )
    for pages in (calculator.pages, moves.pages, offline.worker, assets.pages):
        app.register_blueprint(pages)
    return app
