"""The server's own CPU time, beside an earlier release's: `uv run python -m tests.benchmarks.cpu`.

Both serve the same work at the same moment, since a machine's speed wanders.
"""

import asyncio
import subprocess
import sys
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import psutil

from tests.benchmarks.client import connect
from tests.benchmarks.load import a_round, fresh_site
from tests.benchmarks.rooms import a_class
from tests.helpers import COMMAND, ROOT

BASELINE = "06d3d4d"
CLASSES, PLAYERS, ROUNDS = 6, 4, 250


@contextmanager
def baseline_site():
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", BASELINE], cwd=ROOT)
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
        with fresh_site(2, {"PYTHONPATH": folder}, command=COMMAND, cwd=folder) as server:
            server.has_batches = False
            yield server


async def races(server, share=1):
    all_in = asyncio.Barrier(CLASSES)
    await asyncio.gather(*(a_class(server, [], all_in, share) for _ in range(CLASSES)))
    return CLASSES


async def rounds(server, share=1):
    async def play():
        async with connect(server, []) as connection:
            for _ in range(int(ROUNDS * share)):
                await a_round(connection)

    await asyncio.gather(*(play() for _ in range(PLAYERS)))
    return PLAYERS * ROUNDS


async def cost(work, server):
    """In milliseconds, for each piece of the work."""

    def spent():
        parent = psutil.Process(server.pid)
        return sum(sum(each.cpu_times()[:2]) for each in [parent, *parent.children()])

    await work(server, share=0.05)  # So that what a worker does only once isn't counted.
    before, count = spent(), await work(server)
    return 1000 * (spent() - before) / count


async def compare(name, work, target):
    with baseline_site() as old, fresh_site(2) as new:
        theirs, ours = await asyncio.gather(cost(work, old), cost(work, new))
    print(f"{name}: {ours:,.1f} ms, {ours / theirs:.2f} of {theirs:,.1f} ms (target: {target})")


if __name__ == "__main__":
    for name, work, target in [("A class’s race", races, 0.6), ("A solo round", rounds, 0.7)]:
        if work.__name__ in sys.argv or len(sys.argv) == 1:
            asyncio.run(compare(name, work, target))
