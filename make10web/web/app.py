"""Putting the site together."""

from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path

from flask import Flask
from platformdirs import user_data_path

from make10web.numbergame.rules import GAMES
from make10web.web import (
    addresses,
    calculator_pages,
    errors,
    map_pages,
    play_pages,
    rendering,
    solver_pages,
)
from make10web.web.signing_key import kept_key

_PACKAGE = Path(__file__).parent.parent
# A wheel keeps templates/ and static/ inside the package, and a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def build_app(config: Mapping[str, object]) -> Flask:
    app = Flask("make10web", root_path=str(_ROOT))
    app.config.update(
        DATA_DIR=user_data_path("make10web", appauthor=False),
        PERMANENT_SESSION_LIFETIME=timedelta(days=366),
        SESSION_COOKIE_NAME="make10",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,  # A page left open overnight must still submit.
        WTF_I18N_ENABLED=False,
    )
    app.config.from_prefixed_env("MAKE10", loads=str)
    app.config.update(config)
    app.secret_key = app.secret_key or kept_key(Path(app.config["DATA_DIR"]))
    app.url_map.strict_slashes = False
    app.url_map.converters["bare"] = addresses.BareNumbers

    rendering.init_app(app)
    errors.init_app(app)
    for pages in (solver_pages.pages, play_pages.pages, map_pages.pages):
        for name, game in GAMES.items():
            app.register_blueprint(
                pages,
                name=f"{pages.name}{name}",
                url_prefix=addresses.prefix(game),
                url_defaults={"game": game},
            )
    app.register_blueprint(calculator_pages.pages)
    return app
