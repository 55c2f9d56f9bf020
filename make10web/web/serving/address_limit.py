"""Limits on how often one network address may do something. They are kept only in memory."""

import time
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address
from threading import Lock

from cachetools import LRUCache
from flask import current_app, request
from werkzeug.exceptions import TooManyRequests

WINDOW_SECONDS = 600


@dataclass(frozen=True)
class Limit:
    what: str
    most: int  # In each window. A whole school shares one address, so it is generous.

    def check(self) -> None:
        if _counts().add(self, 0) >= self.most:
            raise TooManyRequests(
                f"Your network has had too many {self.what}. Try again in ten minutes.",
                retry_after=WINDOW_SECONDS,
            )

    def count(self) -> None:
        _counts().add(self, 1)


WRONG_CODES = Limit("wrong codes", 300)
NEW_PLAYERS = Limit("new players", 2000)
NEW_ROOMS = Limit("new rooms", 100)


class Counts:
    def __init__(self) -> None:
        self._windows: LRUCache[tuple[Limit, str], tuple[float, int]] = LRUCache(20_000)
        self._lock = Lock()

    def add(self, limit: Limit, more: int) -> int:
        key, now = (limit, _network()), time.time()
        with self._lock:
            ends, count = self._windows.get(key, (0, 0))
            if now >= ends:
                ends, count = now + WINDOW_SECONDS, 0
            if more:
                self._windows[key] = ends, count + more
        return count + more


def _counts() -> Counts:
    counts: Counts = current_app.extensions["address_counts"]
    return counts


def _network() -> str:
    """One IPv6 customer has a whole /64 of addresses."""
    with suppress(ValueError):
        address = IPv6Address(request.remote_addr)
        return str(address.ipv4_mapped or int(address) >> 64)
    return request.remote_addr or ""
