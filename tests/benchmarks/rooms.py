"""Rooms under load, on loopback: `uv run python -m tests.benchmarks.rooms`.

Name `classes`, `crowd` or `long_lived` to run just that part. Numbers say how many classes.
"""

import asyncio
import gc
import html
import json
import re
import sys
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import literal, select

from make10web import create_app
from make10web.numbergame import tally
from make10web.numbergame.rules import MAKE_10
from make10web.play.rounds import Move, Round, Timer
from make10web.store import races, rooms, rounds, tables, work
from tests.benchmarks.client import connect, hidden_fields, milliseconds, repeat
from tests.benchmarks.load import dice, fresh_site, statuses
from tests.benchmarks.measure import cpu_seconds, in_fresh_process
from tests.player import SCRIPT
from tests.store.room import Room

CLASSES = [int(each) for each in sys.argv[1:] if each.isdigit()] or [25]
PUPILS, PUZZLES, THINKING = 30, 5, 10


class Screen:
    """A page that polls as its live part says to, and notes when each score first shows."""

    def __init__(self, connection):
        self.connection, self.page, self.shown = connection, "", {}

    async def open(self, address):
        self.page = self._live = await self.connection.open(address)
        self._timed_from = time.perf_counter()

    async def poll(self):
        """Gives whether it was sent to another page."""
        address, every = re.search(r'hx-get="([^"]+)" hx-trigger="every (\d+)', self._live).groups()
        # As htmx counts: from the last poll or swap, whatever else the page has sent since.
        await asyncio.sleep(self._timed_from + int(every) / 1000 - time.perf_counter())
        self._timed_from = time.perf_counter()
        if news := await self.connection.send(html.unescape(address), script=True):
            self._live, self._timed_from = news, time.perf_counter()
        for score in re.findall(r"<bdi>(\w+)</bdi> <b>(\d+)", self._live):
            self.shown.setdefault(score, time.perf_counter())
        if to := self.connection.headers.get("hx-redirect"):
            await self.open(to)
        return bool(to)

    async def poll_until_sent_on(self):
        for _ in range(200):
            if await self.poll():
                return
        raise AssertionError("The race never moved on")


async def pupil(screen, name, wins, pace):
    await screen.poll_until_sent_on()
    form, due = hidden_fields(screen.page), time.perf_counter()
    plan = json.loads(re.search("data-plan='([^']+)", screen.page)[1])
    for solved, round in enumerate(plan["puzzles"], 1):
        due += dice.uniform(0.5, 1.5) * THINKING * pace
        while time.perf_counter() < due:
            await screen.poll()
        guess = tally.shipped(MAKE_10)[tuple(round["numbers"])].simplest
        wins[name, str(solved)] = time.perf_counter()
        for _ in range(20):  # As the outbox does.
            if (await screen.connection.move(round["address"], form | {"guess": guess}))[1]:
                break
            screen.connection.note("not saved")
            await asyncio.sleep(3)
    await screen.open(plan["summary"])
    if "podium" not in screen.page:
        await screen.poll_until_sent_on()


async def enter_room(stack, server, log, address, **fields):
    screen = Screen(await stack.enter_async_context(connect(server, log)))
    form = hidden_fields(await screen.connection.send(address))
    await screen.connection.send(address, form | fields)
    screen.room, screen.form = screen.connection.headers["location"], form
    await screen.open(screen.room)
    return screen


async def a_class(server, log, all_in, pace=1):
    """Gives how many answers counted, and how long each leader's win took to reach each screen."""
    async with AsyncExitStack() as stack:
        enter = partial(enter_room, stack, server, log)
        teacher = await enter("/room", name="Teacher", teacher="1")
        screens, wins, playing = [], {}, []
        for name in (f"P{n}" for n in range(PUPILS)):  # Each polls from when it joins.
            await asyncio.sleep(dice.uniform(0, 1.5) * pace)
            screens.append(await enter(teacher.room, name=name))
            playing.append(asyncio.create_task(pupil(screens[-1], name, wins, pace)))
        await all_in.wait()
        await asyncio.sleep(dice.uniform(0, 10) * pace)
        await teacher.connection.send(
            teacher.room, teacher.form | {"action": "start", "count": PUZZLES}
        )
        await teacher.open(teacher.room)  # The grid, which is the heaviest part to poll.
        await asyncio.gather(*playing, teacher.poll_until_sent_on())
        players = json.loads(await teacher.connection.send(f"{teacher.room}.json"))["players"]
    shown = [(score, at) for screen in screens for score, at in screen.shown.items()]
    return sum(player["solved"] for player in players), [at - wins[score] for score, at in shown]


async def classes():
    gc.disable()  # A pause here would stop every pupil at once, and count against the server.
    with fresh_site(2) as server:
        await a_class(server, alone := [], asyncio.Barrier(1))
    for count in CLASSES:
        await race_at_once(count, calm=milliseconds(alone, 95))


async def race_at_once(count, calm):
    log, all_in = [], asyncio.Barrier(count)
    with fresh_site(2) as server:
        results = await asyncio.gather(*(a_class(server, log, all_in) for _ in range(count)))
    busy, delays = milliseconds(log, 95), [(0, each) for _, delays in results for each in delays]
    print(
        f"{count} classes make {len(log)} requests, with statuses {statuses(log)}\n"
        f"  p50 {milliseconds(log, 50)} ms, p95 {busy} ms (target: 250), "
        f"{busy / calm:.1f} times the {calm} ms of one class alone\n"
        f"  {sum(counted for counted, _ in results)} of {count * PUPILS * PUZZLES} answers in\n"
        f"  A leader’s win shows on another screen in: p50 {milliseconds(delays, 50)} ms, "
        f"p99 {milliseconds(delays, 99)} ms, "
        f"at most {1000 * max(delay for _, delay in delays):.0f} ms (target: 3,000)"
    )


def answer_everything(connection, code):
    """Every runner wins all but the last puzzle of the room's latest race."""
    room = rooms.find(connection, code)
    race = room.race
    for member in room.runners:
        for place, puzzle in enumerate(race.puzzles[:-1], 1):
            timer, answer = Timer(race.starts, race.starts), tally.shipped(MAKE_10)[puzzle.numbers]
            at = race.starts + dice.randint(1, 5) + place
            move = Move("right", "", timer, at, 0, answer.simplest)
            rounds.save(connection, member.player, Round(puzzle, race.occasion), None, move)
    work.rescore(connection, pieces=[race])


async def crowd():
    """A friends' room of 200 ends a race of 20, while someone else looks numbers up."""

    async def look_up(connection):
        await connection.send(f"/solve/{dice.randrange(10_000):04}")
        await asyncio.sleep(0.02)

    async def see_it_end(screen):
        while not ended:
            await screen.poll()
        while "podium" not in screen.page:
            await screen.poll()

    with TemporaryDirectory() as folder, fresh_site(2, {"MAKE10_DATA_DIR": folder}) as server:
        alone, log, ended = await repeat(server, look_up, 1, 4), [], False
        database = create_app({"DATA_DIR": folder}).extensions["database"]
        async with AsyncExitStack() as stack:
            enter = partial(enter_room, stack, server, log)
            screens = [host := await enter("/room", name="Host")]
            screens += [await enter(host.room, name=f"P{n}") for n in range(199)]
            await host.connection.send(host.room, host.form | {"action": "start", "count": 20})
            database.transact(partial(answer_everything, code=host.room[-6:]), alone=True)
            for screen in screens:
                await screen.open(f"{host.room}/play")

            async def spread_out(screen):
                await asyncio.sleep(dice.uniform(0, 2))
                await see_it_end(screen)

            watching = asyncio.gather(*map(spread_out, screens[1:]))
            await asyncio.sleep(4)
            await host.connection.send(f"{host.room}/manage", host.form | {"action": "end"})
            start, beside, ended = time.perf_counter(), [], True
            while not watching.done():
                beside += await repeat(server, look_up, 1, 0.25)
            await watching
    print(f"200 friends all see the result in {time.perf_counter() - start:.1f} s: {statuses(log)}")
    for share in (50, 95):
        calm, busy = milliseconds(alone, share), milliseconds(beside, share)
        print(f"  A solver page, p{share}: {busy} ms, {busy / calm:.1f} times alone (target: 10)")


def repeat_race(connection, code, times):
    """Copy the room's one race, with its entries and rounds."""

    def copy(table, where, **changes):
        columns = {column.name: column for column in table.c} | changes
        rows = select(*columns.values()).where(where)
        connection.execute(table.insert().from_select(table.c, rows))

    race, t = rooms.find(connection, code).race, tables
    for n in range(2, times + 1):
        later = replace(race, starts=race.starts - n)
        copy(t.work, t.work.c.number == 1, number=literal(n), starts=literal(later.starts))
        copy(t.entries, t.entries.c.number == 1, number=literal(n))
        copy(
            t.rounds,
            t.rounds.c.occasion == race.occasion.name,
            occasion=literal(later.occasion.name),
        )
    rooms.change(connection, code, latest_race=times)
    races.mark_winners(connection, code, range(times))


_DOWNLOAD = """
import sys
from make10web import create_app
client = create_app({"DATA_DIR": sys.argv[1]}).test_client()
client.set_cookie("make10_player", sys.argv[2])
print(sum(map(len, client.get(sys.argv[3]).iter_encoded())) >> 20)
"""


async def long_lived():
    """A class of 200, after one race of 20 and after 200."""

    def costs():
        pupil = room.members[0]
        poll = pupil.open(room.address).select_one("#live")["hx-get"].replace("seen=", "seen=0")
        poll += "&until=1"  # So that it reads the room afresh.
        polls = []
        for _ in range(40):
            time.sleep(0.1)
            polls.append(cpu_seconds(lambda: pupil.client.get(poll, headers=SCRIPT)))
        gives = []
        for name in ("P1", "P2", "P3"):
            room.join("New")
            room.ask("give", member=name, to="New")
            address, form = room.host.form()
            post = partial(room.host.client.post, address, data=form | {"action": "give"})
            gives.append(cpu_seconds(post))
        return median(polls), median(gives)

    with TemporaryDirectory() as folder:
        app = create_app({"DATA_DIR": folder})
        room = Room(app, None, *(f"P{n}" for n in range(199)), teacher="1")
        transact, code = partial(app.extensions["database"].transact, alone=True), room.address[-6:]
        room.post(room.host, action="start", count=20)
        transact(partial(answer_everything, code=code))
        time.sleep(7)
        room.manage("end")
        first = costs()
        transact(partial(repeat_race, code=code, times=200))
        for what, before, after in zip(
            ("A poll", "Giving a place back"), first, costs(), strict=True
        ):
            print(
                f"{what} after 200 races: {1000 * after:.1f} ms, {after / before:.2f} of the first"
            )
        cookie = room.host.client.get_cookie("make10_player").value
        command = [sys.executable, "-c", _DOWNLOAD, folder, cookie, f"{room.address}.csv?race=all"]
        size, seconds, peak = in_fresh_process(command)
        print(f"The CSV of them all: {size.strip()} MB in {seconds:.0f} s, using {peak:.0f} MB")


if __name__ == "__main__":
    for part in (classes, crowd, long_lived):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            asyncio.run(part())
