"""The site's signed cookies. docs/addresses.md gives their formats."""

from datetime import timedelta
from typing import Any

from flask import Response, current_app, g, request
from itsdangerous import BadData, URLSafeSerializer

from make10web.web.serving.headers import on_https


def signer(name: str) -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt=name)


def read(name: str, version: int) -> Any:
    return verified(name, version, request.cookies.get(name, ""))


def verified(name: str, version: int, value: str) -> Any:
    """The contents of such a cookie. None if it is damaged, or from another key or release."""
    try:
        found, contents = signer(name).loads(value)
    except BadData:
        return None
    return contents if found == version else None


def signed(name: str, version: int, contents: object) -> str:
    return signer(name).dumps([version, contents])


def write(name: str, version: int, contents: object, days: int, for_scripts: bool = False) -> None:
    send(name, signed(name, version, contents), days, for_scripts)


def delete(name: str) -> None:
    send(name, "", 0)


def value_now(name: str) -> str:
    """What the browser will hold once it has this response."""
    return (
        str(g.cookies[name][0]) if name in g.get("cookies", {}) else request.cookies.get(name, "")
    )


def send(name: str, value: str, days: int, for_scripts: bool = False) -> None:
    g.setdefault("cookies", {})[name] = value, timedelta(days), not for_scripts


def add_to(response: Response) -> None:
    for name, (value, life, is_hidden) in g.get("cookies", {}).items():
        response.set_cookie(
            name, value, life, httponly=is_hidden, samesite="Lax", secure=on_https()
        )
        if not response.cache_control.no_store:
            response.cache_control.private = True
