"""What the site logs. A request is named by its route, so no code, key, name or guess gets in."""

import logging
import time
from typing import Any

from flask import Flask, Response, current_app, g, request


def log_failure(error: Any) -> None:
    current_app.logger.error("%s failed", _route(), exc_info=error)


def init_app(app: Flask) -> None:
    # The store's logger is below this one, and shares its handler.
    app.logger.setLevel(logging.INFO)
    if app.config["ACCESS_LOG"]:
        app.before_request(_note_start)
        app.after_request(_log_access)


def _route() -> str:
    return f"{request.method} {request.url_rule}" if request.url_rule else "(no such route)"


def _note_start() -> None:
    g.started = time.perf_counter()


def _log_access(response: Response) -> Response:
    milliseconds = 1000 * (time.perf_counter() - g.started)
    current_app.logger.info("%s %d %.0f ms", _route(), response.status_code, milliseconds)
    return response
