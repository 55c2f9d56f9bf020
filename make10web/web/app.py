"""Putting the site together."""

from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path

from flask import Flask
from platformdirs import user_data_path

from make10web.numbergame.rules import GAMES
from make10web.web import (
    addresses,
    assets,
    calculator_pages,
    delivery,
    errors,
    map_pages,
    offline_pages,
    play_pages,
    rendering,
    sharing_pages,
    solver_pages,
    worksheet_pages,
)
from make10web.web.decorations import undecorated
from make10web.web.response_cache import remembering
from make10web.web.signing_key import kept_key

_FOR_BOTH_GAMES = (
    solver_pages,
    play_pages,
    map_pages,
    worksheet_pages,
    sharing_pages,
    offline_pages,
)


def build_app(config: Mapping[str, object]) -> Flask:
    app = Flask("make10web", root_path=str(assets.ROOT), static_folder=None)
    app.config.update(
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_BR_LEVEL=5,
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
        DATA_DIR=user_data_path("make10web", appauthor=False),
        MAX_CONTENT_LENGTH=16 * 1024,
        PERMANENT_SESSION_LIFETIME=timedelta(days=366),
        PUBLIC_URL="",
        SESSION_COOKIE_NAME="make10",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        TRUSTED_PROXIES=0,
        WTF_CSRF_TIME_LIMIT=None,  # A page left open overnight must still submit.
        WTF_I18N_ENABLED=False,
    )
    app.config.from_prefixed_env("MAKE10", loads=str)
    app.config.update(config)
    app.secret_key = app.secret_key or kept_key(Path(app.config["DATA_DIR"]))
    app.url_map.strict_slashes = False
    app.url_map.converters["bare"] = addresses.BareNumbers
    app.wsgi_app = undecorated(remembering(app.wsgi_app))  # type: ignore[method-assign,assignment]

    delivery.init_app(app)
    rendering.init_app(app)
    errors.init_app(app)
    for module in _FOR_BOTH_GAMES:
        for name, game in GAMES.items():
            app.register_blueprint(
                module.pages,
                name=f"{module.pages.name}{name}",
                url_prefix=addresses.prefix(game),
                url_defaults={"game": game},
            )
    for pages in (calculator_pages.pages, offline_pages.worker, assets.pages):
        app.register_blueprint(pages)
    return app
