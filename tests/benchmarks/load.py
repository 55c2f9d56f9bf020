"""The real server under load, on loopback: `uv run python -m tests.benchmarks.load`.

Name `idle`, `heavy` or `memory` to run just that part. Each part stops by itself.
"""

import asyncio
import itertools
import os
import random
import resource
import socket
import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory, TemporaryFile
from urllib.parse import quote, urlencode

import psutil

from make10web.numbergame import tally
from make10web.numbergame.rules import MAKE_10
from tests.benchmarks.client import connect, hidden_fields, milliseconds, repeat
from tests.benchmarks.solver import EVERY_RULE
from tests.calculator.examples import WORST
from tests.helpers import serving

SOLVABLE = [row for row in tally.shipped(MAKE_10).values() if row.level]
dice = random.Random(0)


@contextmanager
def fresh_site(workers=1, settings=None, **options):
    with TemporaryDirectory() as folder:
        env = os.environ | {"MAKE10_DATA_DIR": folder, "MAKE10_WORKERS": str(workers)}
        with serving(env=env | (settings or {}), **options) as server:
            time.sleep(2)  # The greeting comes when the first worker is up.
            yield server


def statuses(log):
    return dict(Counter(status for status, _ in log))


def megabytes(server):
    return max(each.memory_info().rss for each in psutil.Process(server.pid).children()) // 2**20


async def a_round(connection):
    """Look one number up. Play another: see a value, guess wrongly, and then win."""
    await connection.send(f"/solve/{dice.randrange(10_000):04}")
    row = dice.choice(SOLVABLE)
    address = f"/play/{row.number}"
    form = hidden_fields(await connection.send(address))
    await connection.send(f"/value?guess={quote('+'.join(row.number))}")
    wrong, right = (form | {"guess": guess} for guess in ("+".join(row.number[:3]), row.simplest))
    assert "leaves out" in (await connection.move(address, wrong))[0]["problem"]
    reply, is_saved = await connection.move(address, right)
    assert (bool(reply["win"]), is_saved) == (True, True)


def heaviest_addresses():
    """Never the same one twice, so that no cache helps."""
    for n in itertools.count():
        yield f"/solve/9483?target={9973 - n}&{EVERY_RULE}"
        yield f"/24/solve/16-36-64-81?target={9973 - n}&{EVERY_RULE}"
        yield f"/solve/{2349 + n}?target=0&{EVERY_RULE}"
        yield f"/calculator/solve?{urlencode(WORST[n % len(WORST)] | {'start': 100 + n})}"


async def idle():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, most))

    async def one_page(server):
        start = time.perf_counter()
        async with connect(server, []) as connection:
            await connection.send("/solve/6140")
        return 1000 * (time.perf_counter() - start)

    for name, limit in [("that can be raised", (256, most)), ("that can’t", (256, 256))]:
        with TemporaryFile() as log, ExitStack() as stack:
            lower = lambda limit=limit: resource.setrlimit(resource.RLIMIT_NOFILE, limit)  # noqa: E731
            server = stack.enter_context(fresh_site(preexec_fn=lower, stderr=log))
            *_, alone = [await one_page(server) for _ in range(3)]
            port = int(server.address.rpartition(":")[2])
            for _ in range(2000):
                stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            beside = await one_page(server)
            print(
                f"A limit of 256 files {name}: a page beside 2,000 idle connections takes "
                f"{beside:.0f} ms, and {alone:.0f} ms alone. {log.seek(0, 2)} bytes logged"
            )


async def heavy():
    addresses = heaviest_addresses()
    crowds = [
        (10, lambda: "/worksheet?count=100&target=1&level=expert"),
        (30, lambda: "/24/play?target=0&level=expert"),
        (30, lambda: "/play?level=expert&with=factorial,sqrt"),
        (60, lambda: f"/24/solve/16-36-64-81?target=-9973&{EVERY_RULE}"),
        (12, lambda: next(addresses)),
    ]
    for size, address in crowds:
        with fresh_site() as server:
            calm = milliseconds(await repeat(server, a_round, 4, 3), 95)
            start, ordinary, peak = time.perf_counter(), [], 0
            crowd = asyncio.create_task(repeat(server, lambda c, a=address: c.open(a()), size, 0))
            while not crowd.done():
                ordinary += await repeat(server, a_round, 4, 0.25)
                peak = max(peak, megabytes(server))
        busy = milliseconds(ordinary, 95)
        print(
            f"{size} at once of {address()}\n  All done in {time.perf_counter() - start:.1f} s, "
            f"with statuses {statuses(crowd.result())} and at most {peak} MB (target: 300)\n"
            f"  Ordinary pages: p95 {busy} ms (target: 250), {busy / calm:.1f} times the {calm} ms "
            f"without them. Statuses {statuses(ordinary)}"
        )


async def memory():
    addresses, log, sizes = heaviest_addresses(), [], []

    def different_address(n):
        number, rule = f"{n * 7919 % 10_000:04}", dice.choice(["sqrt", "negate", "reorder"])
        if n % 200 == 0:
            return next(addresses)
        if n % 20 == 0:
            return f"/qr.svg?to=/{n}"
        return (
            f"/solve/{number}"
            if n < 10_000 and n % 2
            else f"/solve/{number}?target={n // 1000}&with={rule}"
        )

    async def send_some(numbers):
        async with connect(server, log) as connection:
            for n in numbers:
                await connection.send(different_address(n))

    with fresh_site() as server:
        for first in range(0, 20_000, 2500):
            numbers = iter(range(first, first + 2500))
            await asyncio.gather(*(send_some(numbers) for _ in range(4)))
            sizes.append(megabytes(server))
    print(f"Megabytes after each 2,500 different requests: {sizes} (target: level, under 300)")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024  # As Linux counts it.
    print(f"  Peak {peak} MB. Statuses {statuses(log)}")


if __name__ == "__main__":
    for part in (idle, heavy, memory):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            asyncio.run(part())
