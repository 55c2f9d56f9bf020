"""The database misbehaves, or a player brings too much."""

import os
import shutil
import signal
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner
from sqlalchemy import event

from make10web import create_app
from make10web.cli import main
from make10web.play import rounds as round_rules
from make10web.store import cells, database, devices, records, rounds, tables
from make10web.store.database import Unavailable
from make10web.web import downloads, spreadsheets
from make10web.web.serving import address_limit, server
from make10web.web.visitor import player as visitor
from tests.helpers import empty_postgresql, eventually, missing, words
from tests.player import DATA, Player
from tests.store.room import Room


@contextmanager
def own_postgresql():
    """A server for one test, since stopping the shared one would stop the others."""
    programs = sorted(Path("/usr/lib/postgresql").glob("*/bin")) or missing("Debian’s PostgreSQL")
    user, port = "postgres" if os.geteuid() == 0 else None, server.claim("127.0.0.1", 0)[1]
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        options = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL}
        start = ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run([programs[-1] / "initdb", "--locale=C", *start], check=True, **options)
        line = [
            programs[-1] / "postgres",
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(port),
            "-k",
            "",
        ]
        with subprocess.Popen(line, stderr=subprocess.DEVNULL, **options) as process:
            try:
                yield (
                    psutil.Process(process.pid),
                    f"postgresql://postgres@127.0.0.1:{port}/postgres",
                )
            finally:
                process.send_signal(signal.SIGQUIT)


@contextmanager
def stopped(parent):
    processes = [parent, *parent.children()]
    for each in processes:
        each.suspend()
    try:
        yield
    finally:
        for each in processes:
            each.resume()


def test_the_solver_goes_on_while_postgresql_is_stopped_and_nothing_is_lost(caplog):
    with own_postgresql() as (process, url):
        app = create_app({"TESTING": True, "DATABASE_URL": url})
        health = app.test_client()
        assert eventually(lambda: health.get("/health").json["database"] == "ok")
        players = [Player(app.test_client()) for _ in range(6)]
        for player in players:
            player.win("/play/1234")
            player.open("/play/6140")
        caplog.clear()
        with stopped(process), ThreadPoolExecutor(6) as pool:
            wins = [pool.submit(player.send, guess="6*1+4+0") for player in players]
            assert "7−5+4+4" in app.test_client().get("/solve/7544").text
            assert all("isn’t saved yet" in words(win.result(60)) for win in wins)
            reply = health.get("/health")
            assert (reply.status_code, reply.json["database"]) == (200, "down")
        assert caplog.text.count("can’t be read") == 1
        for player in players:
            player.send(guess="6*1+4+0")
            assert player.progress()["solved"]["10"] == ["1234", "6140"]
        app.extensions["database"].engine.dispose()


@pytest.mark.parametrize(
    "mistake",
    [
        lambda c: c.exec_driver_sql("SELECT plyer FROM devices"),
        lambda c: c.exec_driver_sql("SELEC 1"),
        lambda c: c.execute(tables.devices.insert(), {"id": "hush", "player": "hush", "seen": 0}),
        lambda c: c.execute(tables.devices.update().values(plyer="hush")),
    ],
)
def test_a_mistake_in_our_sql_is_an_error_with_a_traceback_and_no_outage(
    app, player, caplog, monkeypatch, mistake
):
    player.win("/play/1234")
    monkeypatch.setitem(app.config, "TESTING", False)
    monkeypatch.setattr(records, "streak_days", lambda connection, *_: mistake(connection))
    assert "can’t reach our records" not in words(player.open("/progress"))
    assert player.response.status_code == 500
    (record,) = caplog.records
    assert ("in streak" in caplog.text, "can’t be" in caplog.text) == (True, False)
    assert "hush" not in str(record.exc_info[1])
    assert player.client.get("/health").json["database"] == "ok"


def test_a_database_that_comes_back_empty_is_set_up_again(app, player):
    def wipe(connection):
        tables.metadata.drop_all(connection)
        connection.exec_driver_sql("DROP TABLE alembic_version")

    player.win("/play/1234")
    app.extensions["database"].write(wipe)
    assert "saved yet" not in words(player.win("/play/6140"))


@pytest.mark.slow
def test_health_is_down_while_there_is_no_room_to_write(app, url, player, count):
    def is_up():
        return player.client.get("/health").json["database"] == "ok"

    store, is_full = app.extensions["database"], [False]
    if url.startswith("sqlite"):
        limit = lambda: f"PRAGMA max_page_count = {1 if is_full[0] else 99_999}"  # noqa: E731
    else:  # As PostgreSQL refuses any new row on a full disk.
        trigger = """
            CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                IF current_setting('disk.is_full')::bool THEN RAISE disk_full; END IF;
                RETURN NEW;
            END $$;
            CREATE TRIGGER t BEFORE INSERT ON rounds FOR EACH ROW EXECUTE FUNCTION no_room();
            CREATE TRIGGER t BEFORE INSERT ON probes FOR EACH ROW EXECUTE FUNCTION no_room()"""
        store.write(lambda connection: connection.exec_driver_sql(trigger))
        limit = lambda: f"SET disk.is_full = {is_full[0]}"  # noqa: E731
    event.listen(store.engine, "checkout", lambda driver, *_: driver.execute(limit()))
    assert (is_up(), count("probes")) == (True, 0)
    is_full[0] = True
    assert any("isn’t saved yet" in words(player.win("/play")) for _ in range(400))
    assert not is_up()
    is_full[0] = False
    assert is_up()


def test_joining_two_places_reads_each_shared_round_once(app, clock, monkeypatch):
    def rows_read(races):
        room, read = Room(app, clock, "Ann", "Bo"), []
        for _ in range(races):
            room.start(number="6140")
            for member in (room.host, *room.members):
                room.post(member, f"/race/{room.data()['race']}/1", guess="6*1+4+0")
        room.ask("give", member="Ann", to="Bo")
        with monkeypatch.context() as patch:
            patch.setattr(rounds, "_read_row", lambda row: read.append(row) or read_row(row))
            room.host.send(action="give")
        assert [row["solved"] for row in room.rows("?race=all")] == ["1"] * 2 * races
        return len(read)

    read_row = rounds._read_row
    assert rows_read(12) <= 4 * rows_read(3)


@pytest.mark.parametrize("address", ["/progress.json", "{}.csv?race=all", "{}/term.csv"])
def test_a_download_has_its_length_or_fails(app, clock, monkeypatch, address):
    def fail(*_, **__):
        raise Unavailable

    room = Room(app, clock, "Ann", teacher="1")
    room.start()
    room.host.win("/play/6140")
    monkeypatch.setattr(downloads, "_IN_MEMORY", 10)
    address, packed = address.format(room.address), {"Accept-Encoding": "gzip, br"}
    with room.host.client.get(address, headers=packed) as whole:
        assert whole.content_length == len(whole.data) > 10
    monkeypatch.setattr(rounds, "_read_row", fail)
    monkeypatch.setattr(spreadsheets, "name_as_text", fail)
    assert room.host.client.get(address).status_code == 503


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_postgresql_that_is_not_utf_8_is_refused_at_the_start(encoding):
    with empty_postgresql(f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0") as url:
        result = CliRunner().invoke(
            main, ["serve", "--port", "0"], env={"MAKE10_DATABASE_URL": url}
        )
        assert (result.exit_code, f"is in {encoding}, and" in result.output) == (1, True)
        with pytest.raises(database.BadSetting, match="needs UTF-8"):
            create_app({"DATABASE_URL": url})


def test_a_database_from_a_newer_release_is_named_and_the_solver_goes_on(app, new_app, caplog):
    newer = "UPDATE alembic_version SET version_num = '99'"
    app.extensions["database"].write(lambda connection: connection.exec_driver_sql(newer))
    assert new_app().test_client().get("/solve/6140").status_code == 200
    assert "format 99, from a newer release" in caplog.text


def test_saving_resumes_although_connections_were_opened_read_only(tmp_path):
    app, state = create_app({"TESTING": True, "DATA_DIR": tmp_path}), ["on"]
    engine, player = app.extensions["database"].engine, Player(app.test_client())
    event.listen(engine, "connect", lambda own, _: own.execute(f"PRAGMA query_only = {state[0]}"))
    engine.dispose()
    assert "isn’t saved yet" in words(player.win("/play/1234"))
    state[0] = "off"
    assert eventually(lambda: "saved yet" not in words(player.send(guess="1+2+3+4")))


@pytest.mark.parametrize("column", ["hints", "wrong_tries", "answers"])
def test_a_damaged_cell_spoils_no_page_and_is_logged(app, url, player, caplog, column):
    cells._report.cache_clear()
    for number in ("1234", "6140"):
        player.win(f"/play/{number}")
    junk = "[[1," if url.startswith("sqlite") else "7"
    damage = f"UPDATE rounds SET {column} = '{junk}' WHERE numbers = '1234'"
    app.extensions["database"].write(lambda connection: connection.exec_driver_sql(damage))
    assert "6*1+4+0" in words(player.open("/progress"))
    assert len(player.progress()["rounds"]) == 2
    assert player.win("/play/1234").select_one(".win")
    assert caplog.text.count(f"rounds.{column} is damaged") == 1


def test_a_player_at_the_limit_keeps_their_rounds_and_is_told(player, monkeypatch):
    monkeypatch.setattr(rounds, "MAX_ROUNDS", 1)
    player.win("/play/1234")
    assert "That’s right. You have the 20,000 rounds" in words(player.win("/play/6140"))
    player.open("/play/1234")
    player.send(guess="1*2*3+4")
    assert [round["answers"] for round in player.progress()["rounds"]] == [["1*2*3+4", "1+2+3+4"]]


def test_padding_is_not_stored(player, clock):
    player.open("/play/1234")
    address, form = player.form()
    for n in range(40):
        clock.advance(1)
        for guess in ("1+2+3" + "\u200b" * n + "+4", "(" * (n + 40) + "1+2+3+4" + ")" * (n + 40)):
            player.client.post(address, data=form | {"guess": guess}, headers=DATA)
    answers = player.progress()["rounds"][0]["answers"]
    assert "\u200b" not in "".join(answers)
    assert len("".join(answers)) < round_rules.MAX_WRITTEN + 200


def test_new_players_are_limited_by_address_and_their_wins_wait(app, player, clock, monkeypatch):
    monkeypatch.setattr(visitor, "NEW_PLAYERS", address_limit.Limit("new players", 1))
    player.win("/play/1234")
    late = Player(app.test_client())
    assert "isn’t saved yet" in words(late.win("/play/1234"))
    assert "saved yet" not in words(player.win("/play/6140"))
    clock.advance(600)
    assert "saved yet" not in words(late.send(guess="1+2+3+4"))


def test_a_long_merge_and_a_long_download_go_in_parts(player, other, monkeypatch):
    monkeypatch.setattr(devices, "ROUNDS_AT_ONCE", 2)
    monkeypatch.setattr(visitor, "_RESULTS_AT_ONCE", 2)
    numbers = ["1234", "2468", "6140", "7544", "9022"]
    for number in numbers:
        other.win(f"/play/{number}")
    player.win("/play/2468")
    other.link_to(player, merge="1")
    assert sorted(round["puzzle"] for round in player.progress()["rounds"]) == numbers


def test_a_commit_on_sqlite_waits_for_the_disk(tmp_path):
    store = create_app({"DATA_DIR": tmp_path}).extensions["database"]
    assert store.read(lambda c: c.exec_driver_sql("PRAGMA synchronous").scalar()) == 2
