"""A long record in a large database: `uv run python -m tests.benchmarks.store`.

It runs on SQLite, and on PostgreSQL too where TEST_POSTGRESQL_URL names one.
"""

import os
import time
from datetime import timedelta
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import literal, select

from make10web import create_app
from make10web.numbergame import tally
from make10web.numbergame.rules import GAME_24
from make10web.play import clock, daily, rushes
from make10web.play.occasions import DAY, PRACTICE, RUSH
from make10web.play.rounds import MAX_ROUNDS, Move, Round, Timer, play
from make10web.store import rounds, tables
from make10web.store.connecting import transaction
from tests.helpers import empty_postgresql
from tests.player import DATA, Player

TRIES, PLAYERS = 100, 50
ROUNDS = MAX_ROUNDS - TRIES - 1


def veteran_rounds():
    """All in the game that is timed: 2,000 dailies, half of its hands, and ten rushes a day."""
    days = [clock.today() - timedelta(n) for n in range(2000)]
    played = [(daily.puzzle_for(GAME_24, d), DAY.of(d), n) for n, d in enumerate(days)]
    played += [
        (GAME_24.usual.puzzle(n), PRACTICE, 2002) for n in tally.at_level(GAME_24, None)[::2]
    ]
    for run in range(ROUNDS // 20):
        puzzles = rushes.run_for(GAME_24, str(run))[:20]
        played += [(each, RUSH.of(str(run)), run // 10) for each in puzzles]
    for place, (puzzle, occasion, days_ago) in enumerate(played[:ROUNDS]):
        start = clock.now() - days_ago * clock.DAY - 9000
        answer = tally.shipped(puzzle.terms.game)[puzzle.numbers].simplest
        move = Move("right", "", Timer(start, start, True), start + 50 + place % 900, 0, answer)
        yield play(Round(puzzle, occasion), move)


def fill(connection):
    """The one player gets nearly all the rounds that one may have, and the others get copies."""
    own = connection.scalar(select(tables.players.c.id))
    for round in veteran_rounds():
        rounds.save(connection, own, round, None)
    for other in map(str, range(PLAYERS - 1)):
        connection.execute(tables.players.insert(), {"id": other, "seen": clock.now()})
        copies = select(literal(other), *list(tables.rounds.c)[1:]).filter_by(player=own)
        connection.execute(tables.rounds.insert().from_select(tables.rounds.c, copies))


def at_length(database, work):
    """One transaction, which takes far longer than the site lets any."""
    with database.engine.connect() as connection, transaction(connection, alone=True):
        work(connection)


def timings(player):
    """The seconds for a win of a number that is dealt, for /progress, and for that deal."""
    start = time.perf_counter()
    dealt = player.client.get("/24/play")
    dealing = time.perf_counter() - start
    player.open(dealt.location)
    (address, form), guess = player.form(), player.answer()
    start = time.perf_counter()
    reply = player.client.post(address, data=form | {"guess": guess}, headers=DATA)
    moved = time.perf_counter()
    assert reply.headers["Make10-Saved"] == "yes"
    assert player.client.get("/24/progress").status_code == 200
    return moved - start, time.perf_counter() - moved, dealing


def compare(name, small_url, large_url):
    small, large = (
        create_app({"SECRET_KEY": "k", "DATABASE_URL": u}) for u in (small_url, large_url)
    )
    veteran = Player(large.test_client())
    veteran.win("/play/1234")
    at_length(large.extensions["database"], fill)
    large.extensions["database"].write(lambda connection: connection.exec_driver_sql("ANALYZE"))

    def newcomer():
        player = Player(small.test_client())
        player.win("/play/1234")
        return player

    runs = [(*timings(newcomer()), *timings(veteran)) for _ in range(TRIES)]
    medians = [1000 * median(column) for column in zip(*runs, strict=True)]
    targets = {"A win": 2, "/progress": 10, "A deal": 2}
    for (what, target), new, old in zip(targets.items(), medians, medians[3:], strict=False):
        print(f"{name}: {what} takes {old:.1f} ms, {old / new:.2f} of a new player’s ({target=})")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        compare("SQLite", f"sqlite:///{folder}/small", f"sqlite:///{folder}/large")
    if "TEST_POSTGRESQL_URL" in os.environ:
        with empty_postgresql() as small, empty_postgresql() as large:
            compare("PostgreSQL", small, large)
