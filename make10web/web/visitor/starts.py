"""When each round's clock started. Until its first move a round isn't stored, so a cookie says."""

from typing import Any
from zlib import crc32

from flask import g

from make10web.play.rounds import Start
from make10web.web.visitor import cookies, identity

COOKIE, VERSION = "make10_starts", 1
_MOST, _DAYS = 16, 7


def noted(key: str) -> Start | None:
    return next((Start(*start) for name, *start in _all() if name == _name(key)), None)


def note(key: str, start: Start) -> None:
    others = [entry for entry in _all() if entry[0] != _name(key)]
    g.starts = [*others, [_name(key), *start]][-_MOST:]
    cookies.write(COOKIE, VERSION, g.starts, _DAYS)


def _name(key: str) -> int:
    """It depends on the device's id, so that a new player inherits no clocks."""
    return crc32(f"{identity.device()} {key}".encode())


def _all() -> list[list[Any]]:
    if "starts" not in g:
        g.starts = cookies.read(COOKIE, VERSION) or []
    return list(g.starts)
