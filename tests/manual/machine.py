"""A host's machine in a folder, on which the commands of docs/hosting.md are run as written.

The site, its units' commands and the shell are real. This stands in for systemd, for users and for
installing, which would change the machine that runs the tests.
"""

import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from tests.helpers import ROOT, serving

MANUAL = (ROOT / "docs" / "hosting.md").read_text("utf-8")
_SYSTEMD_RUN = Path(__file__).with_name("systemd_run.py")
_INSTALLING = ("apt ", "useradd ", "python3 -m venv ")


def commands_under(heading):
    """Each with the number of its step, or 0."""
    section = MANUAL.partition(f"# {heading}\n")[2].partition("\n#")[0].replace("\\\n", "")
    step, found = 0, []
    for line in section.splitlines():
        if numbered := re.match(r"(\d)\. ", line):
            step = int(numbered[1])
        elif line.startswith("    "):
            found.append((step, line.strip()))
    assert found, heading
    return found


class Machine(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.site, self.is_public = folder, None, False
        self._service = self.enter_context(ExitStack())
        for each in ("etc/systemd/system", "etc/caddy", "var/tmp", "checkout"):
            (folder / each).mkdir(parents=True)
        (folder / "checkout" / "docs").symlink_to(ROOT / "docs")

    def run(self, command):
        if command.startswith("systemctl "):
            self._systemctl(*command.split()[1:])
        elif not command.startswith(_INSTALLING):
            ((_, function),) = commands_under("Look after it")
            stand_in = f'systemd-run() {{ {sys.executable} {_SYSTEMD_RUN} "$@"; }}'
            as_own_user = re.sub(" -[og] make10 ", " ", command)
            self._shell(f"{stand_in}; {self._moved(function)}; {self._moved(as_own_user)}")

    def _systemctl(self, verb, *names):
        if "caddy" in names:
            self.is_public = (self.folder / "etc/caddy/Caddyfile").exists()
        elif verb == "stop":
            self._service.close()
            self.site = None
        elif "make10web" in names:
            (command,), env = self._unit("make10web")
            program, *arguments = shlex.split(command)
            env |= {"MAKE10_PORT": "0", "MAKE10_PUBLIC_URL": ""}
            self.site = self._service.enter_context(serving(*arguments, command=[program], env=env))
        else:
            commands, env = self._unit(*names)
            for command in commands:
                subprocess.run(shlex.split(command), env=env, check=True)

    def _unit(self, name):
        text = (self.folder / f"etc/systemd/system/{name}.service").read_text()
        text = self._moved(text).replace("%%", "%").replace("$$", "$")

        def values(key):
            return re.findall(f"^{key}=(.*)", text, re.MULTILINE)

        for each in values("StateDirectory")[0].split():
            (self.folder / "var/lib" / each).mkdir(parents=True, exist_ok=True)
        settings = values("Environment") + shlex.split(Path(*values("EnvironmentFile")).read_text())
        return values("ExecStart"), self._env() | dict(each.split("=", 1) for each in settings)

    def _moved(self, text):
        text = text.replace("/opt/make10web/bin", str(Path(sys.executable).parent))
        return re.sub(r"(?<=[ =])/(etc|var)/", f"{self.folder}/\\1/", text)

    def _env(self):
        return {name: value for name, value in os.environ.items() if "MAKE10_" not in name}

    def _shell(self, script):
        options = {"cwd": self.folder / "checkout", "env": self._env(), "check": True}
        subprocess.run(["bash", "-ec", script], **options)
