"""The recipe in docs/deploy, tried with the real programs."""

import json
import os
import re
import shutil
import subprocess
import sys
from configparser import ConfigParser
from contextlib import contextmanager
from http.client import IncompleteRead
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from make10web.web.serving.server import claim
from tests.helpers import ROOT, eventually, missing, serving

pytestmark = pytest.mark.slow

DEPLOY = ROOT / "docs" / "deploy"


def test_systemd_finds_no_fault_in_the_units(tmp_path):
    analyze = shutil.which("systemd-analyze") or missing("systemd")
    for unit in [*DEPLOY.glob("*.service"), *DEPLOY.glob("*.timer")]:
        text = unit.read_text().replace("/opt/make10web/bin", str(Path(sys.executable).parent))
        (tmp_path / unit.name).write_text(text)
    result = subprocess.run(
        [analyze, "verify", *tmp_path.iterdir()], capture_output=True, text=True
    )
    assert (result.returncode, "make10web" in result.stderr) == (0, False), result.stderr


def test_the_backup_waits_for_postgresql():
    unit = ConfigParser(strict=False, interpolation=None)
    unit.read(DEPLOY / "make10web-backup.service")
    assert "postgresql.service" in unit["Unit"]["After"].split()


@contextmanager
def caddy_before(upstream, folder):
    """The file itself is read. Then only its ports change, and it asks nobody for a certificate.

    Gives a function that fetches a path.
    """
    caddy, port = shutil.which("caddy") or missing("Caddy"), claim("127.0.0.1", 0)[1]
    env = os.environ | {"HOME": str(folder)}
    adapted = subprocess.check_output([caddy, "adapt", "--config", DEPLOY / "Caddyfile"], env=env)
    config = json.loads(adapted.replace(b"127.0.0.1:8000", upstream.encode()))
    (front,) = config["apps"]["http"]["servers"].values()
    front |= {"listen": [f"127.0.0.1:{port}"], "automatic_https": {"disable": True}}
    (folder / "caddy.json").write_text(json.dumps(config | {"admin": {"disabled": True}}))

    def fetch(path):
        headers = {"Host": "make10.example.org", "Referer": path}
        with urlopen(Request(f"http://127.0.0.1:{port}{path}", headers=headers), timeout=60) as got:
            return got.headers["Make10-Site"] and got.read().decode()

    line = [caddy, "run", "--config", folder / "caddy.json"]
    with (folder / "log").open("w") as log, subprocess.Popen(line, env=env, stderr=log) as proxy:
        try:
            assert eventually(lambda: fetch("/robots.txt"))
            yield fetch
        finally:
            proxy.terminate()


def test_caddys_own_errors_can_be_told_apart_and_its_log_names_nobody(tmp_path):
    env = os.environ | {"MAKE10_TRUSTED_PROXIES": "1"}
    with serving(env=env) as site, caddy_before(site.address[7:], tmp_path) as fetch:
        assert "http://make10.example.org/solve/6140" in fetch("/solve/6140")
        site.terminate()
        site.wait()
        with pytest.raises(HTTPError) as down:
            fetch("/card/HUSH")
        with down.value as error:
            assert (error.code // 100, error.headers["Make10-Site"]) == (5, None)
    log = (tmp_path / "log").read_text()
    assert ("http.log.error" in log, re.search("HUSH|remote_|client_ip", log)) == (True, None)


def test_a_download_that_is_cut_off_behind_caddy_fails(tmp_path):
    class CutsOff(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response_only(200)
            self.send_header("Make10-Site", "yes")
            self.send_header("Content-Length", 100_000 if self.path.endswith(".csv") else 50_000)
            self.end_headers()
            self.wfile.write(b"x" * 50_000)

    with HTTPServer(("127.0.0.1", 0), CutsOff) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        with (
            caddy_before(f"127.0.0.1:{site.server_port}", tmp_path) as fetch,
            pytest.raises(IncompleteRead),
        ):
            fetch("/room/CODE.csv")
        site.shutdown()
