"""The real server, on a clock that can be moved, and clients that reach it with no bad line."""

import json
import os
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urlsplit

from tests.helpers import ROOT, serving


class Server:
    address = None

    def __init__(self, folder):
        self.shift_file = folder / "shift"
        self.set_shift(0)

    def set_shift(self, seconds):
        self.shift = seconds
        draft = self.shift_file.with_suffix(".new")
        draft.write_text(str(seconds))
        draft.replace(self.shift_file)


@contextmanager
def running(code=ROOT):
    """Serve the checkout in the folder `code`, with an empty database."""
    with TemporaryDirectory() as folder:
        server = Server(Path(folder))
        env = {name: value for name, value in os.environ.items() if not name.startswith("MAKE10_")}
        env |= {"PYTHONPATH": str(code), "MAKE10_DATA_DIR": folder}
        env |= {"CLOCK_SHIFT": str(server.shift_file)}
        command = [sys.executable, "-P", str(Path(__file__).with_name("shifted_server.py"))]
        with serving(command=command, cwd=code, env=env) as process:
            server.address = process.address
            yield server


class Client:
    """A device with no script. `path` is where its last request ended up."""

    def __init__(self, server, cookies=()):
        self._host, self.cookies, self.path = urlsplit(server.address).netloc, dict(cookies), None

    @property
    def token(self):
        return self.cookies.get("make10_token")

    def get(self, path):
        return self._send("GET", path)

    def post(self, path, **fields):
        if not self.token:
            self.get("/link")
        return self._send("POST", path, fields | {"csrf_token": self.token})

    def progress(self):
        return json.loads(self.get("/progress.json"))

    def _send(self, method, path, fields=None):
        headers = {
            "Accept": "text/html",
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
        }
        connection = HTTPConnection(self._host, timeout=60)
        try:
            connection.request(method, path, fields and urlencode(fields), headers)
            response = connection.getresponse()
            text = response.read().decode()
        finally:
            connection.close()
        assert response.status < 400, f"{method} {path} gave {response.status}"
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        self.path = path
        return self.get(onward) if (onward := response.headers["Location"]) else text
