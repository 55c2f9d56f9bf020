import resource
import socket
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.request import urlopen

import psutil
import pytest

from make10web.web.serving import server
from tests.helpers import COMMAND, eventually, serving

pytestmark = pytest.mark.slow


def solves(site):
    with urlopen(f"{site.address}/solve/6140", timeout=60) as response:
        return "6×1+4+0" in response.read().decode()


def port_of(site):
    return int(site.address.rpartition(":")[2])


def workers_of(site):
    """Python starts a helper of its own beside them, which has no connections."""
    return [child for child in psutil.Process(site.pid).children() if child.net_connections()]


@pytest.mark.parametrize("flags", ["--port 0", "--workers 2 --host localhost --port 0"])
def test_with_no_command_it_serves_the_site_where_it_says(flags):
    with serving(*flags.split()) as site:
        assert solves(site)


def test_a_second_serve_on_one_port_gets_a_sentence():
    with serving() as site:
        line = [*COMMAND, "--port", str(port_of(site))]
        result = subprocess.run(line, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert "Try another --host or --port" in result.stderr


def test_when_open_to_the_network_it_gives_the_address_for_a_phone(monkeypatch):
    ips = [SimpleNamespace(ip=ip, is_IPv4=True) for ip in ("127.0.0.1", "192.0.2.7")]
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert server.greeting("0.0.0.0", 8000)[1:-1] == [
        "On a phone on the same Wi-Fi, type http://192.0.2.7:8000/"
    ]


def test_a_worker_that_dies_is_replaced():
    with serving() as site:
        (worker,) = workers_of(site)
        worker.kill()
        assert eventually(lambda: solves(site))


def test_workers_stop_when_their_parent_is_killed():
    with serving("--workers", "2", "--port", "0") as site:
        assert eventually(lambda: len(workers_of(site)) == 2)
        site.kill()
        assert eventually(lambda: server.claim("127.0.0.1", port_of(site)))


@pytest.mark.parametrize("can_raise", [True, False])
def test_idle_and_stalled_connections_lock_nobody_out_when_files_are_short(can_raise, tmp_path):
    def few_files():
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1] if can_raise else 128
        resource.setrlimit(resource.RLIMIT_NOFILE, (128, most))

    with ExitStack() as stack:
        log = stack.enter_context((tmp_path / "log").open("w"))
        site = stack.enter_context(serving(preexec_fn=few_files, stderr=log))
        for count in range(140):
            phone = stack.enter_context(socket.create_connection(("127.0.0.1", port_of(site))))
            if count < 10:
                phone.send(b"POST /play/6140 HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\nguess")
        assert solves(site)
        assert (tmp_path / "log").read_text() == ""
