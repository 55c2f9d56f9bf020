"""What systemd-run does with the options that the manual uses, by systemd.exec(5)."""

import argparse
import os
import shlex
import subprocess
import sys
from pathlib import Path

parser = argparse.ArgumentParser()
for flag in ("--pty", "--wait", "--collect", "--quiet"):
    parser.add_argument(flag, action="store_true")
parser.add_argument("--uid")
parser.add_argument("-p", action="append")
parser.add_argument("-E", action="append")
parser.add_argument("command", nargs=argparse.REMAINDER)
options = parser.parse_args()

unit = dict(each.split("=", 1) for each in options.p)
settings = options.E + shlex.split(Path(unit["EnvironmentFile"]).read_text())
env = os.environ | dict(each.split("=", 1) for each in settings)
folder = unit.get("WorkingDirectory", "/").removeprefix("-")
sys.exit(subprocess.run(options.command, cwd=folder, env=env).returncode)
