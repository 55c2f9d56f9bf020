"""Looking after a large database: `uv run python -m tests.benchmarks.upkeep`.

It runs on SQLite, and on PostgreSQL too where TEST_POSTGRESQL_URL names one.
"""

import asyncio
import os
import re
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import event, literal, select

from make10web import create_app
from make10web.play.rounds import MAX_ROUNDS
from make10web.store import tables
from tests.benchmarks.client import connect, hidden_fields, milliseconds, repeat
from tests.benchmarks.load import a_round, fresh_site, megabytes, statuses
from tests.benchmarks.measure import cpu_seconds, in_fresh_process
from tests.benchmarks.store import at_length, fill, timings
from tests.helpers import empty_postgresql
from tests.player import Player

COMMAND = Path(sys.executable).with_name("make10web")


def site_with_a_win(url):
    app = create_app({"SECRET_KEY": "k" * 16, "DATABASE_URL": url})
    Player(app.test_client()).win("/play/1234")
    return app.extensions["database"]


def back_up_and_restore(name, url, empty_url, folder):
    database = site_with_a_win(url)
    at_length(database, fill)
    with database.engine.connect() as connection:
        plain = cpu_seconds(lambda: sum(1 for _ in connection.execute(select(tables.rounds))))
    file = Path(folder, f"{name}.backup")
    for verb, place in (("backup", url), ("restore", empty_url)):
        settings = [f"MAKE10_DATABASE_URL={place}", f"MAKE10_DATA_DIR={folder}"]
        start = time.perf_counter()
        command = ["env", *settings, f"MAKE10_SECRET_KEY={'k' * 16}", COMMAND, verb, file]
        said, _, peak = in_fresh_process(command)
        seconds = time.perf_counter() - start
        print(
            f"{name} {verb}: {seconds:.0f} s, {seconds / plain:.1f} times just reading the rounds, "
            f"{peak:.0f} MB (target: 200). A file of {file.stat().st_size >> 20} MB. {said}"
        )


def durability(folder):
    """A winning move with each commit flushed to the disk, and without."""
    apps = [create_app({"DATA_DIR": f"{folder}/{name}"}) for name in ("flushed", "not")]
    engine = apps[1].extensions["database"].engine
    event.listen(engine, "checkout", lambda driver, *_: driver.execute("PRAGMA synchronous=NORMAL"))
    players = [Player(app.test_client()) for app in apps]
    runs = [[timings(player)[0] for player in players] for _ in range(200)]
    flushed, unflushed = map(sum, zip(*runs, strict=True))
    print(f"Flushing each win leaves {unflushed / flushed:.2f} of the rate of winning moves")


def fill_to_the_limit(connection):
    """Every player has the same rounds, which is the most that a merge can have to do."""
    columns = {column.name: column for column in tables.rounds.c}
    for copy in range(MAX_ROUNDS // 2 - 1):
        changed = columns | {"occasion": literal(f"sheet/{copy}")}
        changed["numbers"] = literal(f"{copy:04}")
        rows = select(*changed.values()).where(tables.rounds.c.occasion == "practice")
        connection.execute(tables.rounds.insert().from_select(tables.rounds.c, rows))


async def longest_record(name, url):
    async def beside(what, work):
        start, task, log, peak = time.perf_counter(), asyncio.create_task(work), [], 0
        while not task.done():
            log += await repeat(server, a_round, 2, 0.25)
            peak = max(peak, megabytes(server))
        assert task.result()
        print(
            f"{name} {what}: {time.perf_counter() - start:.1f} s, {peak} MB (target: 300). Others: "
            f"p95 {milliseconds(log, 95)} ms, {milliseconds(log, 95) / calm:.1f} of calm, "
            f"at most {1000 * max(took for _, took in log):.0f} ms, {statuses(log)}"
        )

    async def merge():
        await one.send("/link", hidden_fields(await one.send("/link")))
        address = re.search(r"/link/[A-Z0-9]+", await one.open(one.headers["location"]))[0]
        await other.send(address, hidden_fields(await other.send(address)) | {"merge": 1})
        return other.status == 303

    with fresh_site(settings={"MAKE10_DATABASE_URL": url}) as server:
        async with connect(server, []) as one, connect(server, []) as other:
            for player in (one, other):
                for address, guess in [
                    ("/play/1234", "1+2+3+4"),
                    ("/play/1234?target=24", "1*2*3*4"),
                ]:
                    form = hidden_fields(await player.send(address))
                    await player.send(address, form | {"guess": guess})
            app = create_app({"SECRET_KEY": "k", "DATABASE_URL": url})
            at_length(app.extensions["database"], fill_to_the_limit)
            calm = milliseconds(await repeat(server, a_round, 2, 3), 95)
            await beside("/progress.json", one.send("/progress.json"))
            await beside("merge", merge())


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        durability(folder)
        asyncio.run(longest_record("SQLite", f"sqlite:///{folder}/long"))
        back_up_and_restore("SQLite", f"sqlite:///{folder}/a", f"sqlite:///{folder}/b", folder)
        if "TEST_POSTGRESQL_URL" in os.environ:
            with empty_postgresql() as url:
                asyncio.run(longest_record("PostgreSQL", url))
            with empty_postgresql() as url, empty_postgresql() as empty:
                back_up_and_restore("PostgreSQL", url, empty, folder)
