import multiprocessing
import re
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from flask_wtf.csrf import generate_csrf
from sqlalchemy import event

from make10web import create_app
from make10web.store import connecting, tables
from tests.helpers import OWN_DATA, soup, words
from tests.player import SCRIPT, Player
from tests.store.room import Room


def start_a_worker(url, everyone):
    """Gives the format that it then finds, and how the tables differ from those in the code."""

    def state(connection):
        context = MigrationContext.configure(connection)
        return context.get_current_revision(), compare_metadata(context, tables.metadata)

    everyone.wait(60)
    return create_app({"SECRET_KEY": "k", "DATABASE_URL": url}).extensions["database"].read(state)


@pytest.mark.slow
def test_workers_starting_together_migrate_to_the_tables_in_the_code(url):
    spawn = multiprocessing.get_context("spawn")
    with spawn.Manager() as manager, ProcessPoolExecutor(4, spawn) as pool:
        states = pool.map(start_a_worker, [url] * 4, [manager.Barrier(4)] * 4)
        assert list(states) == [(tables.FORMAT, [])] * 4


def test_cookie_format_1_is_brought_in_whole_once_and_left_as_it_is(player, other, count):
    cookie = player.take_format_1().client.get_cookie("make10").value
    other.link_to(player)
    for device in (other, player, other):
        found = device.open("/24/play/3-3-8-8").select_one(".found")
        assert words(found) == "Solved in 1 min 0 s, with 1 hint. Ways found: 1 of 1. 8÷(3−8÷3)"
        progress = device.progress()
        assert progress["solved"] == {"10": ["1234", "3559"], "24": ["3-3-8-8"]}
        assert (progress["best"]["10"]["easy"], progress["streak"]["10"]) == (12.5, 1)
    assert (count("snapshots"), count("rounds")) == (1, 0)
    assert player.client.get_cookie("make10").value == cookie


def test_a_guess_from_a_page_of_the_cookie_release_counts(new_app, clock):
    player = Player((app := new_app()).test_client())
    app.add_url_rule("/old-page", view_func=generate_csrf)
    form = {"csrf_token": player.take_format_1().client.get("/old-page").text, "hints_seen": 0}
    form |= {"guess": "6*1+4+0", "action": "", "elapsed": 91}
    assert "9.1 s with no hints" in words(
        soup(player.client.post("/play/6140", data=form, headers=SCRIPT))
    )
    assert player.progress()["solved"]["10"] == ["1234", "3559", "6140"]


def sample_player(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / "make10.sqlite3")) as saved:
        saved.executescript((OWN_DATA / f"database-{version}.sql").read_text("utf-8"))
    player = Player(create_app({"SECRET_KEY": "sample", "DATA_DIR": tmp_path}).test_client())
    for line in (OWN_DATA / "cookies-1.txt").read_text().split():
        player.client.set_cookie(*line.split("=", 1))
    return player


def test_database_format_2_opens_with_its_room(tmp_path, clock):
    clock.advance(100)
    player = sample_player(tmp_path, 2)
    (room,) = player.progress()["rooms"]
    players = player.client.get(f"/room/{room['code']}.json").json["players"]
    assert [(p["name"], p["solved"], p["seconds"]) for p in players] == [
        ("Ann", 1, 7),
        ("Bo", 0, None),
    ]
    assert "Ann 7-5+4+4 7.0 s" in words(player.open(f"/room/{room['code']}"))


def test_database_format_1_and_its_cookies_open_whole(tmp_path, clock):
    clock.advance(100)
    player = sample_player(tmp_path, 1)
    progress = player.progress()
    assert progress["solved"] == {"10": ["1234", "3559", "6140"], "24": ["1-2-4-13", "3-3-8-8"]}
    assert (list(progress["best"]["24"].values()), progress["streak"]) == ([20], {"10": 1, "24": 1})
    assert [
        (r["puzzle"], r["target"], r["mark"], r["wrong_tries"]) for r in progress["rounds"]
    ] == [
        ("1234", 24, "shown", 0),
        ("6140", 10, "helped", 1),
        ("1-2-4-13", 24, "clean", 0),
    ]
    assert "in 40.0 s" in words(player.win("/play/7544"))  # Its clock is in a cookie.


@contextmanager
def locked(app, url):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as other:
            other.execute("BEGIN IMMEDIATE")
            yield
    else:
        with psycopg.connect(url) as other:
            other.execute("LOCK TABLE rounds")
            yield


@contextmanager
def read_only(app, url):
    is_sqlite = url.startswith("sqlite")
    setting = "PRAGMA query_only = {}" if is_sqlite else "SET default_transaction_read_only = {}"
    state = ["on"]
    event.listen(
        app.extensions["database"].engine,
        "checkout",
        lambda driver, *_: driver.execute(setting.format(state[0])),
    )
    yield
    state[0] = "off"


@pytest.mark.parametrize("trouble", [locked, read_only])
@pytest.mark.slow
def test_a_win_that_cannot_be_stored_is_judged_and_can_be_sent_again(
    monkeypatch, new_app, url, trouble
):
    monkeypatch.setattr(connecting, "PATIENCE_SECONDS", 1)
    app = new_app()
    player = Player(app.test_client())
    with trouble(app, url):
        assert "This win isn’t saved yet" in words(player.win("/play/1234"))
        assert player.response.headers["Make10-Saved"] == "later"
    assert "saved yet" not in words(player.send(guess="1+2+3+4"))
    assert player.progress()["solved"]["10"] == ["1234"]


@pytest.mark.parametrize("broken", ["postgresql://make10@/none?host={}", "sqlite:///{}"])
def test_with_no_database_the_site_starts_solves_and_judges(tmp_path, broken):
    client = create_app({"TESTING": True, "DATABASE_URL": broken.format(tmp_path)}).test_client()
    solutions = client.get("/solve/6140")
    assert "6×1+4+0" in solutions.text
    player = Player(client)
    assert "isn’t saved yet" in words(player.win("/play?level=easy"))
    assert "can’t reach our records" in words(player.open("/progress"))
    assert [client.get(page).status_code for page in ("/", "/daily", "/progress.json")] == [
        200,
        302,
        503,
    ]


@pytest.mark.slow
def test_a_full_database_keeps_judging_and_stores_again_once_there_is_room(tmp_path):
    app, pages = create_app({"TESTING": True, "DATA_DIR": tmp_path}), [1]
    limit = lambda driver, *_: driver.execute(f"PRAGMA max_page_count = {pages[0]}")  # noqa: E731
    event.listen(app.extensions["database"].engine, "checkout", limit)
    player = Player(app.test_client())
    stored = next(n for n in range(200) if "isn’t saved yet" in words(player.win("/play")))
    pages[0] = 10_000
    player.send(guess=player.answer())
    assert len(player.progress()["rounds"]) == stored + 1


def test_database_format_3_opens_with_its_challenge_and_its_used_code(tmp_path, clock):
    clock.advance(100)
    player = sample_player(tmp_path, 3)
    assert ("challenge", 8) in [(r["occasion"], r["seconds"]) for r in player.progress()["rounds"]]
    (code,) = re.findall(
        r"link_codes\W+VALUES\('(\w+)", (OWN_DATA / "database-3.sql").read_text("utf-8")
    )
    assert "This device is linked" in words(player.open(f"/link/{code}"))


def as_format_7(connection):
    run = connection.exec_driver_sql
    run("CREATE TABLE old_races AS SELECT * FROM work")
    run("CREATE TABLE old_entries AS SELECT * FROM entries")
    run("DROP TABLE entries")
    run("DROP TABLE work")
    run("DROP TABLE probes")
    columns = "room, number, terms, puzzles, settings, starts, ends"
    run(f"CREATE TABLE races AS SELECT {columns} FROM old_races")
    columns = "member, started, done, solved, time, is_finished, on_puzzle, has_won"
    run(f"CREATE TABLE entries AS SELECT room, number AS race, {columns} FROM old_entries")
    for index in ("entries_won", "ix_entries_member"):
        run(f"CREATE INDEX {index} ON entries (member)")
    run("ALTER TABLE rooms DROP COLUMN latest_homework")
    run("ALTER TABLE members DROP COLUMN asks_for")
    run("UPDATE alembic_version SET version_num = '7'")


def test_races_from_before_homework_get_the_marks_that_they_would_have(app, new_app, clock):
    def entries(connection):
        return sorted(map(repr, connection.execute(tables.entries.select())))

    room = Room(app, clock, "Ann", "Bo")
    room.start(number="6140 1234 7544")
    room.solve(room.members[0])
    room.post(room.members[0], "/race/1/3", guess="7+5+4+4")
    before = app.extensions["database"].read(entries)
    app.extensions["database"].write(as_format_7)
    assert "'c-m'" in str(before)
    assert new_app().extensions["database"].read(entries) == before


def as_format_6(connection):
    as_format_7(connection)
    for index in ("rounds_points", "ix_players_card"):
        connection.exec_driver_sql(f"DROP INDEX {index}")
    columns = "players.card players.was_offered_card members.is_elsewhere rounds.points"
    for column in [*columns.split(), "rounds.points_time"]:
        connection.exec_driver_sql("ALTER TABLE {} DROP COLUMN {}".format(*column.split(".")))
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = '6'")


def test_days_from_before_weeks_get_the_points_that_they_would_have(app, new_app, player, clock):
    def points(connection):
        return sorted(map(repr, connection.execute(tables.rounds.select())))

    for nth, (hints, seconds) in enumerate([(0, 5), (2, 9), (4, 1), (1, 5000), (0, 86_400)], 1):
        player.open(f"/day/2026-12-25/{nth}")
        for _ in range(hints):
            player.send(action="hint")
        clock.advance(seconds)
        player.send(guess=player.answer())
    before = app.extensions["database"].read(points)
    app.extensions["database"].write(as_format_6)
    assert new_app().extensions["database"].read(points) == before


def as_format_4(connection):
    as_format_6(connection)
    for index in ("rounds_rated", "rounds_rush", "rounds_met"):
        connection.exec_driver_sql(f"DROP INDEX {index}")
    for column in ("skipped", "rated_at", "grade", "rush"):
        connection.exec_driver_sql(f"ALTER TABLE rounds DROP COLUMN {column}")
    connection.exec_driver_sql("ALTER TABLE entries DROP COLUMN on_puzzle")
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = '4'")


def test_rounds_from_before_ratings_give_the_rating_that_they_would_have(
    app, new_app, player, clock
):
    for seconds, hints, wins in [(5, 0, 1), (61, 0, 1), (9, 2, 1), (9, 4, 1), (9, 4, 0), (9, 1, 0)]:
        player.open("/play")
        for _ in range(hints):
            player.send(action="hint")
        clock.advance(seconds)
        if wins:
            player.send(guess=player.answer())
    player.win("/play/9022")
    table = player.open("/progress").select(".chart + details tbody tr")
    assert len(table) == 5
    app.extensions["database"].write(as_format_4)
    new_app()
    assert player.open("/progress").select(".chart + details tbody tr") == table


def test_a_room_from_format_2_is_migrated_on_either_database(new_app, url, clock):
    room = Room(new_app(), clock)
    room.start(number="6140")
    room.solve(room.host)
    room.start()

    def as_format_2(connection):
        connection.execute(tables.work.update(), {"settings": {"minutes": 5, "is_blind": True}})
        as_format_4(connection)
        connection.exec_driver_sql("DROP INDEX entries_won")
        for column in ("link_codes.is_used", "rooms.title", "rooms.departed", "entries.has_won"):
            connection.exec_driver_sql("ALTER TABLE {} DROP COLUMN {}".format(*column.split(".")))
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '2'")

    room.app.extensions["database"].write(as_format_2)
    new_app()
    assert room.host.open(f"{room.address}/play").select("[value=impossible]")
    room.manage("end")
    assert "Host you 1" in words(room.host.open(room.address))


def test_the_former_cookie_of_format_1_is_read(player):
    player.client.set_cookie("make10_former", (OWN_DATA / "former-1.txt").read_text().strip())
    assert "started afresh" in words(player.open("/progress"))


def test_database_format_4_opens_with_its_title_its_winner_and_its_count(tmp_path, clock):
    clock.advance(100)
    player = sample_player(tmp_path, 4)
    page = words(player.open(f"/room/{player.progress()['rooms'][0]['code']}"))
    assert all(part in page for part in ("8B Maths", "Ann you 1", "1 player has left"))


@pytest.mark.parametrize("version", [5, 6])
def test_a_database_opens_with_its_rating_and_its_rush(tmp_path, clock, version):
    clock.advance(1000)
    progress = sample_player(tmp_path, version).progress()
    assert progress["rush"] == {"10": 2, "24": None}
    assert progress["rating"]["10"] == 600  # Its one rated round was skipped.
    assert sum(bool(round["skipped"]) for round in progress["rounds"]) == 2


def test_database_format_7_opens_with_its_card_and_its_week(tmp_path, clock):
    clock.advance(4000)
    player = sample_player(tmp_path, 7)
    assert player.card() in (OWN_DATA / "database-7.sql").read_text("utf-8")
    assert "You lead" in words(player.open("/"))


def test_database_format_8_opens_with_its_homework(tmp_path, clock):
    clock.advance(8000)
    assert "Homework 1, due Fri 8 Jan 9C · 1 of 2 solved" in words(
        sample_player(tmp_path, 8).open("/")
    )
