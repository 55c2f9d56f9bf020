"""Running the site on waitress."""

import logging
from collections.abc import Callable
from ipaddress import ip_address
from wsgiref.types import WSGIApplication

import ifaddr
from waitress.server import MultiSocketServer, create_server


def run(app: WSGIApplication, host: str, port: int, say: Callable[[str], None]) -> None:
    """Serve until interrupted, first saying where."""
    # A burst of requests is normal in a classroom, and waitress would warn about each one.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        host=host,
        port=port,
        connection_limit=500,  # Each browser opens several.
        channel_timeout=15,
    )
    if isinstance(server, MultiSocketServer):
        port = server.effective_listen[0][1]
    else:
        port = int(server.getsockname()[1])
    for line in greeting(host, port):
        say(line)
    server.run()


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
