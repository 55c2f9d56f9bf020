"""A loopback proxy that delays, reorders, loses and cuts, as a seed or a test's rules decide."""

import re
import socket
import time
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.client import parse_headers
from random import Random
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Event, Lock, Thread
from urllib.parse import urlsplit

FATES = ("pass", "delay request", "hold reply", "lose request", "lose reply", "cut reply")
_CLEAR, _DEAD = (1, 0, 0, 0, 0, 0), (0, 0, 0, 1, 0, 0)
# A page needs some thirty files, so at the odds of the rest it would never load.
_FILES = (92, 2, 4, 1, 0.5, 0.5)
# For each phase, and each kind of request, the odds of each fate.
PHASES = {
    "good": {"page": _CLEAR, "move": _CLEAR, "data": _CLEAR, "file": _CLEAR},
    "bad": {
        "page": (8, 2, 4, 1, 1, 1),
        "move": (3, 2, 2, 2, 2, 1),
        "data": (8, 2, 2, 1, 1, 1),
        "file": _FILES,
    },
    "pages only": {"page": _CLEAR, "move": (0, 0, 0, 7, 1, 0), "data": _CLEAR, "file": _CLEAR},
    "tunnel": {"page": _DEAD, "move": _DEAD, "data": _DEAD, "file": _DEAD},
}
_DELAYS = (0.1, 0.3, 0.3, 0.8, 0.8, 1.5, 4.5)  # The last outlasts the service worker's patience.
_LONGEST_WAIT = 60
_ID_COOKIE = "make10_player"


@dataclass
class Exchange:
    at: float
    kind: str
    request: str  # As in `GET /progress?done=link`.
    has_id: bool
    fate: str = "pass"
    status: int | None = None  # The server's, once it has replied.
    sets_id: bool = False
    ended: float | None = None

    def __str__(self):
        notes = ["no id"] * (not self.has_id) + ["sets the id"] * self.sets_id
        took = "open" if self.ended is None else f"{self.ended - self.at:.1f} s"
        return f"{self.request}: " + ", ".join([self.fate, str(self.status or "–"), took, *notes])


@dataclass
class Rule:
    fate: str
    pattern: str
    kind: str | None
    times: int | None
    seconds: float
    caught: list[Exchange] = field(default_factory=list)
    released: Event = field(default_factory=Event)

    def catches(self, exchange):
        is_spent = self.released.is_set() or len(self.caught) == self.times
        is_its_kind = self.kind in (None, exchange.kind)
        return not is_spent and is_its_kind and re.search(self.pattern, exchange.request)

    def release(self):
        """Let go of whatever it holds, and catch no more."""
        self.released.set()


class Line(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, site, seed):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.address = f"http://127.0.0.1:{self.server_address[1]}"
        self.site_port = urlsplit(site).port
        self.phase = "good"
        self.log = []
        self._seed, self._rules, self._counts, self._lock = seed, [], Counter(), Lock()
        self._cleared = Event()

    def rule(self, fate, pattern="", kind=None, times=None, seconds=_LONGEST_WAIT):
        """Give this fate to matching requests, whatever the phase.

        `pattern` is looked for in `GET /progress?done=link`, and `kind` is page, move, data or
        file. A delay or a hold lasts for `seconds`, or until the rule is released.
        """
        assert fate in FATES
        self._rules.append(rule := Rule(fate, pattern, kind, times, seconds))
        return rule

    def clear(self):
        """Turn good, drop every rule, and let go of all that is held."""
        with self._lock:
            self.phase = "good"
            for rule in self._rules:
                rule.release()
            self._cleared.set()
            self._cleared = Event()

    def is_quiet(self, pattern=""):
        return all(each.ended for each in self.log if re.search(pattern, each.request))

    def decide(self, exchange):
        """Settle an exchange's fate. Gives a function that waits out its delay."""
        with self._lock:
            self.log.append(exchange)
            for rule in self._rules:
                if rule.catches(exchange):
                    rule.caught.append(exchange)
                    exchange.fate = rule.fate
                    return lambda: rule.released.wait(rule.seconds)
            # Each sort of request has its own run of fates, so a race between two changes neither.
            sort = exchange.request if exchange.kind == "file" else exchange.kind
            self._counts[self.phase, sort] += 1
            dice = Random(f"{self._seed} {self.phase} {sort} {self._counts[self.phase, sort]}")
            (exchange.fate,) = dice.choices(FATES, PHASES[self.phase][exchange.kind])
            cleared = self._cleared
            return lambda: cleared.wait(dice.choice(_DELAYS))


@contextmanager
def bad_line(site, seed=0):
    """A line to the loopback server at `site`. It is good until a phase or a rule is set."""
    with Line(site, seed) as line:
        Thread(target=line.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield line
        finally:
            line.clear()
            line.shutdown()


def _kind_of(method, path, headers):
    if "text/html" in headers.get("Accept", ""):
        return "page"
    if method == "POST":
        return "move"
    return "file" if path.startswith("/static/") else "data"


class _Relay(StreamRequestHandler):
    """One request to a connection, since a browser quietly repeats one lost on a reused one."""

    timeout = _LONGEST_WAIT

    def handle(self):
        with suppress(OSError):  # A browser hangs up whenever it leaves a page.
            if first := self.rfile.readline():
                self._handle(first)

    def _handle(self, first):
        method, path, _ = first.decode().split()
        headers = parse_headers(self.rfile)
        body = self.rfile.read(int(headers.get("Content-Length", 0)))
        del headers["Connection"]
        headers["Connection"] = "close"
        fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        kind = _kind_of(method, path, headers)
        has_id = f"{_ID_COOKIE}=" in headers.get("Cookie", "")
        exchange = Exchange(time.monotonic(), kind, f"{method} {path}", has_id)
        try:
            self._relay(exchange, first + f"{fields}\r\n".encode("latin-1") + body)
        finally:
            exchange.ended = time.monotonic()

    def _relay(self, exchange, request):
        wait = self.server.decide(exchange)
        if exchange.fate == "lose request":
            return
        if exchange.fate == "delay request":
            wait()
        with socket.create_connection(("127.0.0.1", self.server.site_port), self.timeout) as site:
            site.sendall(request)
            reply = b"".join(iter(lambda: site.recv(65536), b""))
        if not reply:
            return
        head, _, body = reply.partition(b"\r\n\r\n")
        exchange.sets_id = f"{_ID_COOKIE}=".encode() in head
        exchange.status = int(head.split()[1])
        if exchange.fate == "hold reply":
            wait()
        if exchange.fate == "cut reply":
            body = body[: len(body) // 2]
        if exchange.fate != "lose reply":
            self.wfile.write(head + b"\r\n\r\n" + body)
