"""The site's signed cookies. docs/addresses.md gives their formats."""

from datetime import timedelta
from typing import Any

from flask import Response, current_app, g, request
from itsdangerous import BadData, URLSafeSerializer

from make10web.web.serving.headers import on_https


def signer(name: str) -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt=name)


def read(name: str, version: int) -> Any:
    """A cookie's contents. One that is damaged, or from a later release, counts as absent."""
    try:
        found, contents = signer(name).loads(request.cookies.get(name, ""))
    except BadData:
        return None
    return contents if found == version else None


def write(name: str, version: int, contents: object, days: int, for_scripts: bool = False) -> None:
    send(name, signer(name).dumps([version, contents]), days, for_scripts)


def send(name: str, value: str, days: int, for_scripts: bool = False) -> None:
    g.setdefault("cookies", {})[name] = value, timedelta(days), not for_scripts


def add_to(response: Response) -> Response:
    for name, (value, life, is_hidden) in g.get("cookies", {}).items():
        response.set_cookie(
            name, value, life, httponly=is_hidden, samesite="Lax", secure=on_https()
        )
    return response
