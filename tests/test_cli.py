import socket
import subprocess
from types import SimpleNamespace
from urllib.request import urlopen

import pytest
from click.testing import CliRunner

from make10web import server
from make10web.cli import main
from tests.helpers import COMMAND, serving


def run(line):
    return CliRunner().invoke(main, line)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("solve 6140", "  6×1+4+0\n"),
        ("solve --game 24 8 3 8 3 --steps", "8÷3 = 8/3, 3−8/3 = 1/3, 8÷(1/3) = 24"),
        (
            "solve 3400 --target -5 --with factorial --without join",
            "makes −5 with factorials, without joins",
        ),
        ("solve 2496", "(fractional exponent)"),
        ("solve 0123", "Possible --with reorder or --with factorial."),
        ("calculator --start 0 --goal -13 --moves 4 --buttons -7,+3,+/-", "Solved in 4 presses."),
        ("calculator --start 0 --goal 6 --moves 2 --buttons +1", "It would take 6."),
        ("instructions", "12590 becomes 98510"),
        ("instructions", "7544  7−5+4+4 = 10"),
    ],
)
def test_what_commands_print(line, words):
    result = run(line)
    assert result.exit_code == 0
    assert words in result.stdout


def test_bad_input_gets_a_sentence_and_a_failing_status():
    result = run("solve 614")
    assert result.exit_code == 2
    assert "That has 3 digits" in result.stderr


def test_with_no_command_it_serves_the_site_where_it_says():
    with serving("--port", "0") as process, urlopen(f"{process.address}/solve/6140") as response:
        assert "6×1+4+0" in response.read().decode()


def test_a_port_in_use_gets_a_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        line = [*COMMAND, "--port", str(taken.getsockname()[1])]
        result = subprocess.run(line, capture_output=True, text=True)
    assert result.returncode == 1
    assert "Try another --host or --port" in result.stderr


def test_when_open_to_the_network_it_gives_the_address_for_a_phone(monkeypatch):
    ips = [SimpleNamespace(ip=ip, is_IPv4=True) for ip in ("127.0.0.1", "192.0.2.7")]
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert server.greeting("0.0.0.0", 8000)[1:-1] == [
        "On a phone on the same Wi-Fi, type http://192.0.2.7:8000/"
    ]
