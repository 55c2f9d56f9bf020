"""A friends' week, and Home among many rooms: `uv run python -m tests.benchmarks.weeks`."""

import time
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from sqlalchemy import select

from make10web import create_app
from make10web.numbergame import tally
from make10web.numbergame.rules import MAKE_10
from make10web.play import clock, daily, weeks
from make10web.play.occasions import DAY
from make10web.play.rounds import Move, Round, Timer
from make10web.store import rounds, tables
from tests.player import Player
from tests.store.room import Room

TRIES = 60
SUNDAY = weeks.days_of(weeks.monday_of(clock.today()))[-1]


def at(day):
    return patch.object(time, "time", lambda: clock.end_of(day) / 10 - 60)


def play_two_weeks(connection):
    """Every player wins every number of every day."""
    players = connection.scalars(select(tables.players.c.id)).all()
    monday = weeks.monday_of(SUNDAY)
    for day in weeks.days_of(monday - weeks.WEEK) + weeks.days_of(monday):
        with at(day):
            timer = Timer(start := clock.now() - clock.HOUR, start)
            for puzzle in daily.five_for(MAKE_10, day):
                answer = tally.shipped(MAKE_10)[puzzle.numbers].simplest
                for n, player in enumerate(players):
                    move = Move("right", "", timer, start + 50 + n, (n + day.day) % 3 // 2, answer)
                    rounds.save(connection, player, Round(puzzle, DAY.of(day)), None, move)


def compare(what, target, one, other):
    """Each is a player and an address. They take turns, since a machine's speed wanders."""

    def timed(player, address):
        start = time.perf_counter()
        assert player.client.get(address).status_code == 200
        return 1000 * (time.perf_counter() - start)

    runs = [(timed(*one), timed(*other)) for _ in range(TRIES)]
    first, second = map(median, zip(*runs, strict=True))
    print(f"{what}: {second:.1f} ms, {second / first:.2f} of {first:.1f} ms (target: {target})")


def main(folder):
    app = create_app({"DATA_DIR": folder})
    room_of = partial(Room, app, None)
    with at(SUNDAY - 2 * weeks.WEEK):
        small, large = (room_of(*(f"P{n}" for n in range(size - 1))) for size in (4, 200))
        loner, joiner = Player(app.test_client()), Player(app.test_client())
        loner.card()
        joiner.card()
        for room in [room_of(*"ABCDEFGH") for _ in range(20)]:
            joiner.open(room.address)
            joiner.send(name="Joiner")
    app.extensions["database"].transact(play_two_weeks, alone=True)
    with at(SUNDAY):
        for ending in ("", f"?week={SUNDAY}", "/week.json"):
            pages = [(room.host, room.address + ending) for room in (small, large)]
            compare(f"/room/CODE{ending} for 200, against four", 10, *pages)
        compare("Home in 20 rooms of ten, against none", 2, (loner, "/"), (joiner, "/"))
        compare("Home in a room of 200, against none", None, (loner, "/"), (large.host, "/"))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(folder)
