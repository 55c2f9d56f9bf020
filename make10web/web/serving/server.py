"""Running the site on Granian."""

import gc
import multiprocessing
import os
import socket
import sys
import time
from collections.abc import Callable
from ipaddress import ip_address
from threading import Thread

import ifaddr
from flask import Flask
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from make10web import create_app
from make10web.numbergame import tally
from make10web.numbergame.rules import GAMES
from make10web.play import dealing

MAX_FILES = 10_240  # The most that macOS allows.
_OWN_FILES = 96  # What a worker needs besides its connections.
_THREADS = 128  # They start as they are needed, and nearly all of them only ever wait.


def claim(host: str, port: int) -> tuple[str, int]:
    """The IP address and port to listen on, or an OSError.

    Granian takes no names, can't say which port 0 became, and would share a busy port with another
    Granian. So bind an ordinary socket first.
    """
    choices = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, *_, address = min(choices, key=lambda choice: choice[0] != socket.AF_INET)
    with socket.create_server(address, family=family) as trial:
        return trial.getsockname()[:2]  # type: ignore[no-any-return]


def run(ip: str, port: int, workers: int, when_ready: Callable[[], None]) -> None:
    """Serve until interrupted."""
    # Or glibc lets each thread keep the room that its largest search took. It reads this only as
    # a process starts, so workers start afresh, as they do on macOS and Windows.
    os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(2**18))
    multiprocessing.set_start_method("spawn", force=True)
    connections = max(_allow_files() - _OWN_FILES, 16)
    # Past that many the rest queue. So the fewer there are to go round, the sooner idle ones go.
    idle_milliseconds = max(3 * connections, 400)
    server = Granian(
        "make10web",
        ip,
        port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=idle_milliseconds),
        workers=workers,
        blocking_threads=_THREADS,
        backlog=4096,
        backpressure=connections,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
    )
    Thread(target=_await_listener, args=(ip, port, when_ready), daemon=True).start()
    server.serve(target_loader=_start_worker, wrap_loader=False)


def _allow_files() -> int:
    """Raise the limit on open files as far as is useful. Gives the limit."""
    if sys.platform == "win32":
        return MAX_FILES
    import resource

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = MAX_FILES if most == resource.RLIM_INFINITY else min(most, MAX_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
    return files


def _await_listener(ip: str, port: int, then: Callable[[], None]) -> None:
    own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(ip, ip)
    while True:
        try:
            socket.create_connection((own, port)).close()
        except OSError:
            time.sleep(0.05)
        else:
            return then()


def _start_worker() -> Flask:
    # A page waits this long behind a heavy search each time it needs the interpreter back.
    sys.setswitchinterval(0.001)
    Thread(target=_stop_with_parent, daemon=True).start()
    app = create_app()
    # Or a crowd that arrives at the start would each do this, all at once.
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    for game in GAMES.values():
        tally.levels(game)
        dealing.tricks_in_tally(game)
    gc.freeze()  # All of that stays, so the collector needn't go through it again.
    return app


def _stop_with_parent() -> None:
    """Granian's workers would outlive a parent that is killed, and keep its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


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
