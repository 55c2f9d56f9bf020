"""Running the site on waitress."""

import ctypes
import gc
import logging
import platform
import sys
from collections.abc import Callable
from ipaddress import ip_address
from typing import Any
from wsgiref.types import WSGIApplication

import ifaddr
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # From glibc’s malloc.h.


class _Channel(HTTPChannel):
    """A connection that leaves the sending to its worker for as long as it has one.

    Otherwise waitress's main loop spins on it, and starves the workers of the interpreter: at 300
    connections that costs nine tenths of the throughput.
    """

    def writable(self) -> bool:
        if self.requests:  # A worker waits for the main loop only when this much has piled up.
            return self.total_outbufs_len >= self.adj.outbuf_high_watermark
        return super().writable()


def run(app: WSGIApplication, host: str, port: int, say: Callable[[str], None]) -> None:
    """Serve until interrupted, first saying where."""
    # A burst of requests is normal in a classroom, and waitress would warn about each one.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    _tune_interpreter()
    sockets: dict[int, Any] = {}
    server = create_server(
        app,
        map=sockets,
        host=host,
        port=port,
        connection_limit=500,  # Each browser opens several.
        channel_timeout=15,
        threads=40,  # A whole class can wait on one search, and leave threads for other pages.
        max_request_header_size=32 * 1024,
        max_request_body_size=2**20,  # The app has a lower cap, with a kinder page.
        clear_untrusted_proxy_headers=False,  # The app decides whether to trust them.
    )
    listeners = [each for each in sockets.values() if isinstance(each, BaseWSGIServer)]
    for listener in listeners:
        listener.channel_class = _Channel
    for line in greeting(host, int(listeners[0].getsockname()[1])):
        say(line)
    server.run()


def _tune_interpreter() -> None:
    # A page waits this long behind a heavy search each time it needs the interpreter back.
    sys.setswitchinterval(0.002)
    gc.set_threshold(50_000)  # Searches make many objects and no cycles, so look less often.
    if platform.libc_ver()[0] == "glibc":
        # By default each thread's heap keeps the room that its largest search took: 700 MB in all.
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)
        libc.mallopt(_M_MMAP_THRESHOLD, 2**20)


def greeting(host: str, port: int) -> list[str]:
    if host == "0.0.0.0":
        lines = [f"Make 10 is running at http://localhost:{port}/"]
        lines += [f"On a phone on the same Wi-Fi, type http://{ip}:{port}/" for ip in _own_ips()]
    else:
        lines = [f"Make 10 is running at http://{f'[{host}]' if ':' in host else host}:{port}/"]
    return [*lines, "Press Ctrl+C to stop."]


def _own_ips() -> list[str]:
    ips = [
        ip_address(str(ip.ip)) for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4
    ]
    return [str(ip) for ip in ips if not ip.is_loopback and not ip.is_link_local]
