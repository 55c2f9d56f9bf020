"""A class's term, as a page and as a CSV: `uv run python -m tests.benchmarks.term`."""

import random
import sys
from dataclasses import replace
from functools import partial
from tempfile import TemporaryDirectory

from make10web import create_app
from make10web.numbergame.rules import MAKE_10
from make10web.play import clock, dealing
from make10web.play.work import Homework, Settings, Showing
from make10web.store import rooms, tables, work
from tests.benchmarks.measure import in_fresh_process
from tests.store.room import Room

_REQUEST = """
import sys, time
from make10web import create_app
client = create_app({"DATA_DIR": sys.argv[1]}).test_client()
client.set_cookie("make10_player", sys.argv[2])
def timed():
    start = time.process_time()
    assert b"P29" in client.get(sys.argv[3]).data
    return time.process_time() - start
print(sorted(timed() for _ in range(5))[2])
"""


def set_work(connection, code, numbers):
    """Every pupil has done each piece. A term reads no round, so none is made."""
    pupils, dice = rooms.find(connection, code).players, random.Random(0)
    first = Homework(code, 0, (), Settings(), clock.now(), clock.now())
    for number in numbers:
        puzzles = tuple(dealing.from_tally(MAKE_10.usual, dealing.Order(count=5)))
        work.add(connection, piece := replace(first, number=number, puzzles=puzzles))
        key = {"room": code, "kind": piece.kind, "number": number, "started": 0, "on_puzzle": 0}
        entries = [
            key
            | Showing(4, None, dice.randrange(2), "".join(dice.sample("ccchm", 5)), True)._asdict()
            | {"member": pupil.id}
            for pupil in pupils
        ]
        connection.execute(tables.entries.insert(), entries)


def main(folder):
    app = create_app({"DATA_DIR": folder})
    room = Room(app, None, *(f"P{n}" for n in range(30)), teacher="1")
    cookie, first = room.host.client.get_cookie("make10_player").value, {}
    for numbers in (range(1, 101), range(101, 1001)):
        app.extensions["database"].transact(
            partial(set_work, code=room.address[-6:], numbers=numbers)
        )
        for ending in ("/term", "/term.csv"):
            command = [sys.executable, "-c", _REQUEST, folder, cookie, room.address + ending]
            printed, _, megabytes = in_fresh_process(command)
            ratio = float(printed) / first.setdefault(ending, float(printed))
            print(
                f"{ending} of {numbers[-1]:,} pieces: {1000 * float(printed):.0f} ms, {ratio:.1f} "
                f"times that of 100 (target: 10), {megabytes:.0f} MB (target: 200)"
            )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(folder)
