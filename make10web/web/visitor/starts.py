"""When each round's clock started. Until its first move a round isn't stored, so a cookie says."""

from collections.abc import Callable
from typing import Any
from zlib import crc32

from flask import g

from make10web.play.timers import Timer
from make10web.web.visitor import cookies, identity

COOKIE, VERSION = "make10_starts", 1
_MOST, _DAYS = 16, 7


def noted(key: str) -> Timer | None:
    """A clock that has restarted is listed twice."""
    wanted = _name(key)
    own = [entry[1:] for entry in _all() if entry[0] == wanted]
    return Timer(own[0][0], own[-1][0], own[0][1]) if own else None


def is_noted() -> Callable[[str], bool]:
    """A test of keys, which a search can use outside this request."""
    names, device = {name for name, *_ in _all()}, identity.device()
    return lambda key: _name_on(device, key) in names


def note(key: str, timer: Timer) -> None:
    name = _name(key)
    own = [[name, at, timer.dealt] for at in sorted({timer.shown, timer.started})]
    g.starts = [*(entry for entry in _all() if entry[0] != name), *own][-_MOST:]
    cookies.write(COOKIE, VERSION, g.starts, _DAYS)


def note_level_chosen(key: str, timer: Timer) -> None:
    """A puzzle's address doesn't say how it was dealt, and Next needs to know."""
    note(f"{key} chosen", timer)


def was_level_chosen(key: str) -> bool:
    return noted(f"{key} chosen") is not None


def _name(key: str) -> int:
    return _name_on(identity.device(), key)


def _name_on(device: str | None, key: str) -> int:
    """It depends on the device's id, so that a new player inherits no clocks."""
    return crc32(f"{device} {key}".encode())


def _all() -> list[list[Any]]:
    if "starts" not in g:
        g.starts = cookies.read(COOKIE, VERSION) or []
    return list(g.starts)
