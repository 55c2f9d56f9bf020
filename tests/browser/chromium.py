"""Finding a Chromium for the browser tests, or installing one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = ("chromium", "chromium-browser", "google-chrome")


def find_or_install(playwright):
    own = playwright.chromium.executable_path
    installers = [[[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]]
    # Debian's package brings its system libraries along, which Playwright's download does not.
    if shutil.which("apt-get") and os.geteuid() == 0:
        installers.insert(0, [["apt-get", "update"], ["apt-get", "install", "-y", "chromium"]])
    for commands in [[], *installers]:
        for command in commands:
            subprocess.run(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})
        for path in (os.environ.get("CHROMIUM"), *map(shutil.which, NAMES), own):
            if path and Path(path).exists():
                return path
    raise RuntimeError("No Chromium could be found or installed. Set CHROMIUM to its path.")
