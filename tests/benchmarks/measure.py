"""Shared by the benchmarks. Each figure is a ratio to a baseline measured in the same run."""

import subprocess
import sys
import time
from functools import cache

from make10web.numbergame.rules import MAKE_10
from tests import baseline


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


@cache
def baseline_seconds():
    """The plain solver's CPU time for all 10,000 carriage numbers."""
    seconds = cpu_seconds(lambda: sum(10 in baseline.values(n) for n in MAKE_10.deck))
    print(f"Baseline: {seconds:.1f} s for 10,000 numbers")
    return seconds


# A process starts with its parent's peak memory, so a small one stands between.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"|{usage.ru_utime + usage.ru_stime}|{usage.ru_maxrss}")
"""


def in_fresh_process(command):
    """Run a command. Gives what it printed, its CPU seconds and its peak megabytes."""
    printed = subprocess.check_output([sys.executable, "-c", _MEASURE, *command], text=True)
    output, seconds, peak = printed.rsplit("|", 2)
    return output, float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


_ONE_REQUEST = """
import sys, tempfile, time
from make10web import create_app
folder = tempfile.TemporaryDirectory()
client = create_app({"DATA_DIR": folder.name}).test_client()
client.get("/")
start = time.process_time()
assert client.get(sys.argv[1], follow_redirects=True).status_code in (200, 422)  # No deal.
print(time.process_time() - start)
"""


def report_heavy_request(address, target=1):
    output, _, megabytes = in_fresh_process([sys.executable, "-c", _ONE_REQUEST, address])
    seconds = float(output)
    share = seconds / (baseline_seconds() * 0.15)
    print(
        f"{address}\n  {seconds:.2f} s, {share:.2f} of the baseline’s time for 1,500 numbers "
        f"(target: {target}), {megabytes:.0f} MB (target: 200)"
    )
