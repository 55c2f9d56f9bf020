"""The real server under load, on loopback: `uv run python -m tests.benchmarks.load`.

Name `classroom`, `heavy` or `memory` to run just that part. Each part stops by itself.
"""

import asyncio
import itertools
import os
import random
import re
import resource
import subprocess
import sys
import time
from collections import Counter
from urllib.parse import quote, urlencode

from make10web.numbergame import tally
from make10web.numbergame.rules import MAKE_10
from tests.benchmarks.client import connect, milliseconds, repeat
from tests.benchmarks.solver import EVERY_RULE
from tests.calculator.examples import WORST
from tests.helpers import serving

SECONDS = 30
SOLVABLE = [row for row in tally.shipped(MAKE_10).values() if row.level]
SETTINGS = os.environ | {"MAKE10_SECRET_KEY": "benchmark"}
BARE_FLASK = """
from flask import Flask
from make10web import server
app = Flask("bare")
app.add_url_rule("/", view_func=lambda: "Hello")
server.run(app, "127.0.0.1", 0, lambda line: print(line, flush=True))
"""
dice = random.Random(0)


async def a_round(connection):
    """Look one number up. Play another: see a value, guess wrongly, and then win."""
    await connection.send(f"/solve/{dice.randrange(10_000):04}")
    row = dice.choice(SOLVABLE)
    address = f"/play/{row.number}"
    token = re.search('name="csrf_token"[^>]* value="([^"]+)', await connection.send(address))[1]
    await connection.send(f"/value?guess={quote('+'.join(row.number))}")
    wrong = {"csrf_token": token, "guess": "+".join(row.number[:3])}
    assert "leaves out" in await connection.send(address, wrong)
    assert "You made 10!" in await connection.send(address, wrong | {"guess": row.simplest})


async def look_up_and_check(connection):
    """A class that shares a hundred numbers. It solves one, and checks a guess of its own."""
    number = SOLVABLE[dice.randrange(100) * 70].number
    await connection.send(f"/solve/{number}")
    guess = "".join(digit + dice.choice("+-*/") for digit in number)[:-1]
    await connection.send(f"/check/{number}.json?guess={quote(guess, safe='')}")


def heaviest_addresses():
    """Never the same one twice, so that no cache helps."""
    for n in itertools.count():
        yield f"/solve/9483?target={9973 - n}&{EVERY_RULE}"
        yield f"/24/solve/16-36-64-81?target={9973 - n}&{EVERY_RULE}"
        yield f"/solve/{2349 + n}?target=0&{EVERY_RULE}"
        yield f"/calculator/solve?{urlencode(WORST[n % len(WORST)] | {'start': 100 + n})}"


async def classroom():
    rates = []
    for name, options, visit in [
        ("Bare Flask", {"command": [sys.executable, "-c", BARE_FLASK]}, lambda c: c.send("/")),
        ("Whole rounds on random numbers", {}, a_round),
        ("Solving and checking 100 numbers", {}, look_up_and_check),
    ]:
        with serving(env=SETTINGS, **options) as server:
            start = time.perf_counter()
            log = await repeat(server, visit, 300, SECONDS)
            rates.append(len(log) / (time.perf_counter() - start))
        errors = sum(status not in (200, 422) for status, _ in log)  # A wrong guess is a 422.
        print(
            f"{name}\n  {rates[-1]:.0f} a second, {rates[-1] / rates[0]:.2f} of bare Flask,",
            end=" ",
        )
        print(f"{errors} errors, p50 {milliseconds(log, 50)} ms, p99 {milliseconds(log, 99)} ms")


async def heavy():
    addresses = heaviest_addresses()

    async def one_link_for_a_class(server):
        await asyncio.sleep(5)
        link = f"/solve/9483?target=-9973&{EVERY_RULE}"
        return await repeat(server, lambda c: c.send(link), 30, 0.05)

    with serving(env=SETTINGS) as server:
        quiet = await repeat(server, a_round, 4, 5)
        searches, ordinary, pupils = await asyncio.gather(
            repeat(server, lambda c: c.send(next(addresses)), 2, SECONDS),
            repeat(server, a_round, 4, SECONDS),
            one_link_for_a_class(server),
        )
    busy, calm = milliseconds(ordinary, 95), milliseconds(quiet, 95)
    print(f"Ordinary pages beside two heavy clients: p95 {busy} ms (target: 250),", end=" ")
    print(f"{busy / calm:.1f} times the {calm} ms without them")
    for name, log in [("Ordinary", ordinary), ("Heavy", searches), ("One link for 30", pupils)]:
        print(f"  {name}: statuses {dict(Counter(status for status, _ in log))}")
    refusals = [entry for entry in searches if entry[0] == 503]
    print(
        f"  A 503 takes: p50 {milliseconds(refusals, 50)} ms, p95 {milliseconds(refusals, 95)} ms"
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

    with serving(env=SETTINGS) as server:
        for first in range(0, 20_000, 2500):
            numbers = iter(range(first, first + 2500))
            await asyncio.gather(*(send_some(numbers) for _ in range(4)))
            size = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)])
            sizes.append(int(size) // 1024)
    print(f"Megabytes after each 2,500 different requests: {sizes} (target: level, under 300)")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024  # As Linux counts it.
    print(f"  Peak {peak} MB. Statuses {dict(Counter(status for status, _ in log))}")


if __name__ == "__main__":
    for part in (classroom, heavy, memory):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            asyncio.run(part())
