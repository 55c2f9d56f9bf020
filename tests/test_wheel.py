import os
import re
import subprocess
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from tests.helpers import ROOT, serving

pytestmark = pytest.mark.slow


def test_the_wheel_serves_its_pages_from_outside_the_checkout(tmp_path):
    uv = os.environ.get("UV", "uv")  # `uv run` sets this to its own path.
    subprocess.run([uv, "build", "-q", "--out-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([uv, "venv", "-q", tmp_path / "env"], check=True)
    subprocess.run([uv, "pip", "install", "-q", "--python", tmp_path / "env", wheel], check=True)
    command = next((tmp_path / "env").glob("*/make10web*"))

    with serving(command=[command], cwd=tmp_path) as server:

        def fetch(address):
            with urlopen(server.address + address) as response:
                return response.read().decode(errors="replace")

        page = fetch("/solve/6140")
        assert "6×1+4+0" in page
        static_files = re.findall(r'"(/static/[^"]+)"', page)
        assert len(static_files) >= 4
        assert all(map(fetch, static_files))
        with pytest.raises(HTTPError, match="404") as no_room:  # With no migrations it is a 503.
            fetch("/room/NONE")
        no_room.value.close()
