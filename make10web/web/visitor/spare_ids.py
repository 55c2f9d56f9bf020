"""Cookies that keep a device's id from being destroyed by a newer one.

Two first pages can be on their way at once, each with a new id, and the later overwrites the
earlier. So each new id is also copied to a cookie with a name of its own. And an id that can't be
verified is set aside, for when the right key is back. Here an id is its cookie's signed value.
"""

import re
from zlib import crc32

from flask import request

from make10web.store.players import DAYS_KEPT
from make10web.web.visitor import cookies

_ID_COPY, _TOKEN_COPY, _ASIDE = "make10_player_", "make10_token_", "make10_aside"
_COPY_DAYS = 30  # For a phone that plays on with no signal after its two first pages.
_MOST = 4


def copy(id: str, token: str) -> None:
    """From the token's copy, scripts can tell that its waiting moves are still this browser's."""
    cookies.send(_ID_COPY + _tag(id), id, _COPY_DAYS)
    cookies.send(_TOKEN_COPY + _tag(id), token, _COPY_DAYS, for_scripts=True)


def copies() -> list[str]:
    names = [name for name in request.cookies if name.startswith(_ID_COPY)]
    return list(filter(None, map(cookies.value_now, names[:_MOST])))


def drop_copy(id: str) -> None:
    for prefix in (_ID_COPY, _TOKEN_COPY):
        if prefix + _tag(id) in request.cookies:
            cookies.delete(prefix + _tag(id))


def drop_all() -> None:
    for name in request.cookies:
        if name.startswith((_ID_COPY, _TOKEN_COPY, _ASIDE)):
            cookies.delete(name)


def aside() -> list[str]:
    """The oldest first."""
    return re.findall(r"[\w.-]{20,200}", cookies.value_now(_ASIDE), re.ASCII)[:_MOST]


def set_aside(id: str, token: str, in_place_of: str = "") -> None:
    """If there are too many, the oldest stays: it is the likeliest to have results."""
    if not re.fullmatch(r"[\w.-]{20,200}", id, re.ASCII):
        return
    kept = [each for each in aside() if each not in (id, in_place_of)][: _MOST - 1]
    cookies.send(_ASIDE, "~".join([*kept, id]), DAYS_KEPT)
    cookies.send(_TOKEN_COPY + _tag(id), token[:100], DAYS_KEPT, for_scripts=True)


def is_token_aside(token: str) -> bool:
    return any(request.cookies.get(_TOKEN_COPY + _tag(id)) == token for id in aside())


def _tag(id: str) -> str:
    return f"{crc32(id.encode()):x}"
