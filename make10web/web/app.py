"""Putting the site together."""

from collections.abc import Mapping
from pathlib import Path

from flask import Flask

from make10web.numbergame.rules import GAMES
from make10web.web import addresses, errors, rendering, solver_pages

_PACKAGE = Path(__file__).parent.parent
# A wheel keeps templates/ and static/ inside the package, and a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def build_app(config: Mapping[str, object]) -> Flask:
    app = Flask("make10web", root_path=str(_ROOT))
    app.config.from_prefixed_env("MAKE10", loads=str)
    app.config.update(config)
    app.url_map.strict_slashes = False
    app.url_map.converters["bare"] = addresses.BareNumbers

    rendering.init_app(app)
    errors.init_app(app)
    for pages in (solver_pages.pages,):
        for name, game in GAMES.items():
            app.register_blueprint(
                pages,
                name=f"{pages.name}{name}",
                url_prefix=addresses.prefix(game),
                url_defaults={"game": game},
            )
    return app
