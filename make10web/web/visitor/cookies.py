"""The site's signed cookies. docs/addresses.md gives their formats."""

from datetime import timedelta
from functools import lru_cache
from typing import Any

from flask import Response, current_app, g, request
from itsdangerous import BadData, URLSafeSerializer

from make10web.web.serving.headers import on_https

_REMEMBERED, _LONGEST = 4000, 1000  # Cookies, and the characters in one.


def read(name: str, version: int) -> Any:
    return verified(name, version, request.cookies.get(name, ""))


def verified(name: str, version: int, value: str) -> Any:
    """The contents of such a cookie. None if it is damaged, or from another key or release."""
    found, contents = _loaded(current_app.config["SECRET_KEY"], name, value[:_LONGEST])
    return contents if found == version else None


def signed(name: str, version: int, contents: object) -> str:
    return _signer(current_app.config["SECRET_KEY"], name).dumps([version, contents])


def signature(purpose: str, text: str) -> str:
    return _signature(current_app.config["SECRET_KEY"], purpose, text)


@lru_cache(32)
def _signer(key: str, salt: str) -> URLSafeSerializer:
    return URLSafeSerializer(key, salt=salt)


@lru_cache(_REMEMBERED)
def _loaded(key: str, name: str, value: str) -> tuple[int | None, Any]:
    """A device sends the same cookies with every poll. Their contents are shared, so copy them."""
    try:
        version, contents = _signer(key, name).loads(value)
    except BadData:
        return None, None
    return version, contents


@lru_cache(_REMEMBERED)
def _signature(key: str, purpose: str, text: str) -> str:
    return _signer(key, purpose).dumps(text).rpartition(".")[2]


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
    if not (to_send := g.get("cookies")):
        return
    is_secure = on_https()
    for name, (value, life, is_hidden) in to_send.items():
        response.set_cookie(name, value, life, httponly=is_hidden, samesite="Lax", secure=is_secure)
    if not response.cache_control.no_store:
        response.cache_control.private = True
