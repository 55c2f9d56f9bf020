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
from make10web.numbergame.rules import GAMES, MAKE_10
from make10web.play import clock, daily
from make10web.play.occasions import DAY, PRACTICE
from make10web.play.rounds import Move, Round, Timer, play
from make10web.store import rounds, tables
from tests.helpers import empty_postgresql
from tests.player import SCRIPT, Player

ROUNDS, PLAYERS, TRIES = 10_000, 100, 100


def veteran_rounds():
    """Every daily for 2,000 days, and then practice, with a few numbers left to win."""
    days = [clock.today() - timedelta(n) for n in range(2000)]
    played = [(daily.puzzle_for(MAKE_10, d), DAY.of(d), n) for n, d in enumerate(days)]
    for game in GAMES.values():
        played += [(game.usual.puzzle(n), PRACTICE, 0) for n in tally.at_level(game, None)]
    for place, (puzzle, occasion, days_ago) in enumerate(played[:ROUNDS]):
        start = clock.now() - days_ago * clock.DAY - 9000
        answer = tally.shipped(puzzle.terms.game)[puzzle.numbers].simplest
        move = Move("right", "", Timer(start, start, True), start + 50 + place % 900, 0, answer)
        yield play(Round(puzzle, occasion), move)


def fill(connection):
    """The one player gets 10,000 rounds, and 99 others get copies of them."""
    own = connection.scalar(select(tables.players.c.id))
    for round in veteran_rounds():
        rounds.save(connection, own, round)
    for other in map(str, range(PLAYERS - 1)):
        connection.execute(tables.players.insert(), {"id": other, "seen": clock.now()})
        copies = select(literal(other), *list(tables.rounds.c)[1:]).filter_by(player=own)
        connection.execute(tables.rounds.insert().from_select(tables.rounds.c, copies))


def timings(player):
    """The seconds that a winning move takes, on a number not yet played, and then /progress."""
    player.open("/24/play?level=expert")
    (address, form), guess = player.form(), player.answer()
    start = time.perf_counter()
    reply = player.client.post(address, data=form | {"guess": guess}, headers=SCRIPT)
    moved = time.perf_counter()
    assert reply.headers["Make10-Saved"] == "yes"
    assert player.client.get("/progress").status_code == 200
    return moved - start, time.perf_counter() - moved


def compare(name, small_url, large_url):
    small, large = (
        create_app({"SECRET_KEY": "k", "DATABASE_URL": u}) for u in (small_url, large_url)
    )
    veteran = Player(large.test_client())
    veteran.win("/play/1234")
    large.extensions["database"].transact(fill)
    large.extensions["database"].write(lambda connection: connection.exec_driver_sql("ANALYZE"))
    runs = [(*timings(Player(small.test_client())), *timings(veteran)) for _ in range(TRIES)]
    new_move, new_page, move, page = (1000 * median(column) for column in zip(*runs, strict=True))
    print(
        f"{name}: a move takes {move:.1f} ms, {move / new_move:.2f} of a new player’s (target: 2). "
        f"/progress takes {page:.1f} ms, {page / new_page:.1f} of a new player’s /progress and "
        f"{page / new_move:.1f} of their move (target: 10)"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        compare("SQLite", f"sqlite:///{folder}/small", f"sqlite:///{folder}/large")
    if "TEST_POSTGRESQL_URL" in os.environ:
        with empty_postgresql() as small, empty_postgresql() as large:
            compare("PostgreSQL", small, large)
