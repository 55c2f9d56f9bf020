"""Ten classes race at once, on loopback: `uv run python -m tests.benchmarks.rooms`."""

import asyncio
import html
import json
import re
import time
from contextlib import AsyncExitStack

from make10web.numbergame import tally
from make10web.numbergame.rules import MAKE_10
from tests.benchmarks.client import connect, hidden_fields, milliseconds
from tests.benchmarks.load import dice, fresh_site, statuses

CLASSES, PUPILS, PUZZLES, THINKING = 10, 30, 5, 10


class Screen:
    """A page that polls as its live part says to, and notes when each score first shows."""

    def __init__(self, connection):
        self.connection, self.page, self.shown = connection, "", {}

    async def open(self, address):
        self.page = self._live = await self.connection.open(address)

    async def poll(self):
        """Gives whether it was sent to another page."""
        address, every = re.search(r'hx-get="([^"]+)" hx-trigger="every (\w+)', self._live).groups()
        await asyncio.sleep(2 if every == "2s" else 1.5)
        self._live = await self.connection.send(html.unescape(address), script=True) or self._live
        for score in re.findall(r"<bdi>(\w+)</bdi> <b>(\d+)", self._live):
            self.shown.setdefault(score, time.perf_counter())
        if to := self.connection.headers.get("hx-redirect"):
            await self.open(to)
        return bool(to)

    async def poll_until_sent_on(self):
        for _ in range(100):
            if await self.poll():
                return
        raise AssertionError("The race never moved on")


async def pupil(screen, name, wins):
    await screen.poll_until_sent_on()
    form, due = hidden_fields(screen.page), time.perf_counter()
    plan = json.loads(re.search("data-plan='([^']+)", screen.page)[1])
    for solved, round in enumerate(plan["puzzles"], 1):
        due += dice.uniform(0.5, 1.5) * THINKING
        while time.perf_counter() < due:
            await screen.poll()
        guess = tally.shipped(MAKE_10)[tuple(round["numbers"])].simplest
        wins[name, str(solved)] = time.perf_counter()
        await screen.connection.send(round["address"], form | {"guess": guess}, script=True)
        assert screen.connection.headers["make10-saved"] == "yes"
    await screen.open(plan["summary"])
    if "podium" not in screen.page:
        await screen.poll_until_sent_on()


async def a_class(server, log):
    """Gives how many answers counted, and how long each leader's win took to reach each screen."""
    async with AsyncExitStack() as stack:

        async def enter(address, **fields):
            screen = Screen(await stack.enter_async_context(connect(server, log)))
            form = hidden_fields(await screen.connection.send(address))
            await screen.connection.send(address, form | fields)
            screen.room, screen.form = screen.connection.headers["location"], form
            await screen.open(screen.room)
            return screen

        teacher = await enter("/room", name="Teacher", teacher="1")
        screens, wins, playing = [], {}, []
        for name in (f"P{n}" for n in range(PUPILS)):  # Each polls from when it joins.
            screens.append(await enter(teacher.room, name=name))
            playing.append(asyncio.create_task(pupil(screens[-1], name, wins)))
        await teacher.connection.send(
            teacher.room, teacher.form | {"action": "start", "count": PUZZLES}
        )
        await teacher.open(teacher.room)  # The grid, which is the heaviest part to poll.
        await asyncio.gather(*playing, teacher.poll_until_sent_on())
        players = json.loads(await teacher.connection.send(f"{teacher.room}.json"))["players"]
    shown = [(score, at) for screen in screens for score, at in screen.shown.items()]
    return sum(player["solved"] for player in players), [at - wins[score] for score, at in shown]


async def main():
    alone, log = [], []
    with fresh_site(2) as server:
        await a_class(server, alone)
    with fresh_site(2) as server:
        results = await asyncio.gather(*(a_class(server, log) for _ in range(CLASSES)))
    calm, busy = milliseconds(alone, 95), milliseconds(log, 95)
    delays = [(0, delay) for _, delays in results for delay in delays]
    print(
        f"{len(log)} requests, with statuses {statuses(log)}: p50 {milliseconds(log, 50)} ms, "
        f"p95 {busy} ms (target: 250), {busy / calm:.1f} times the {calm} ms of one class alone\n"
        f"{sum(counted for counted, _ in results)} of {CLASSES * PUPILS * PUZZLES} answers in\n"
        f"A leader’s win shows on another screen in: p50 {milliseconds(delays, 50)} ms, "
        f"at most {1000 * max(delay for _, delay in delays):.0f} ms (target: 3,000)"
    )


if __name__ == "__main__":
    asyncio.run(main())
