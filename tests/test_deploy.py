"""The recipe in docs/deploy, tried with the real programs."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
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


def test_caddy_serves_the_site_and_its_own_errors_can_be_told_apart(tmp_path):
    caddy, port = shutil.which("caddy") or missing("Caddy"), claim("127.0.0.1", 0)[1]
    request = Request(f"http://127.0.0.1:{port}/solve/6140", headers={"Host": "make10.example.org"})
    env = os.environ | {"MAKE10_TRUSTED_PROXIES": "1", "HOME": str(tmp_path)}

    def solves():
        with urlopen(request, timeout=60) as response:
            return response.headers["Make10-Site"] and response.read().decode()

    with serving(env=env) as site:
        # The file itself is read. Then only its ports change, and it asks nobody for a certificate.
        adapted = subprocess.check_output(
            [caddy, "adapt", "--config", DEPLOY / "Caddyfile"], env=env
        )
        config = json.loads(adapted.replace(b"127.0.0.1:8000", site.address[7:].encode()))
        (front,) = config["apps"]["http"]["servers"].values()
        front |= {"listen": [f"127.0.0.1:{port}"], "automatic_https": {"disable": True}}
        (tmp_path / "caddy.json").write_text(json.dumps(config | {"admin": {"disabled": True}}))
        line = [caddy, "run", "--config", tmp_path / "caddy.json"]
        with subprocess.Popen(line, env=env, stderr=subprocess.DEVNULL) as proxy:
            try:
                assert eventually(solves)
                assert "http://make10.example.org/solve/6140" in solves()
                site.terminate()
                site.wait()
                with pytest.raises(HTTPError) as down:
                    solves()
                with down.value as error:
                    assert (error.code // 100, error.headers["Make10-Site"]) == (5, None)
            finally:
                proxy.terminate()
