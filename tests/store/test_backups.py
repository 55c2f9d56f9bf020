import gzip
import json
import re
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event

import psycopg
import pytest
from click.testing import CliRunner
from sqlalchemy import select

from make10web import create_app
from make10web.cli import main
from make10web.store import backups, tables
from tests.helpers import OWN_DATA, empty_postgresql, eventually
from tests.player import Player
from tests.store.room import Room


def run(*arguments, folder, url="", key="sample", **options):
    env = {"MAKE10_DATA_DIR": str(folder), "MAKE10_DATABASE_URL": url, "MAKE10_SECRET_KEY": key}
    return CliRunner().invoke(main, list(map(str, arguments)), env=env, **options)


def every_row(app):
    def read(connection):
        found = {name: connection.execute(select(t)) for name, t in tables.metadata.tables.items()}
        return {name: sorted(map(repr, rows)) for name, rows in found.items()}

    return app.extensions["database"].read(read)


@pytest.fixture(params=["to sqlite", "to postgresql"])
def new_place(request, tmp_path):
    if request.param == "to sqlite":
        yield {"folder": tmp_path / "new"}
    else:
        with empty_postgresql() as url:
            yield {"folder": tmp_path / "new", "url": url}


def app_at(folder, url="", key="sample"):
    return create_app({"DATA_DIR": folder, "DATABASE_URL": url, "SECRET_KEY": key})


@pytest.mark.slow
def test_a_backup_under_a_stream_of_wins_comes_back_row_by_row(
    app, url, clock, new_place, tmp_path, monkeypatch
):
    monkeypatch.setattr(backups, "_ROWS_AT_ONCE", 2)
    room = Room(app, clock, "小明")
    room.start()
    room.solve(room.members[0])
    room.host.take_format_1().link_address()
    file, stop, wins = tmp_path / "saved", Event(), []

    def keep_winning():
        while not stop.is_set():
            wins.append(Player(app.test_client()).win("/play"))

    with ThreadPoolExecutor(1) as pool:
        stream = pool.submit(keep_winning)
        assert eventually(lambda: len(wins) > 2)
        before = len(wins)
        result = run("backup", file, folder=tmp_path, url=url)
        stop.set()
        stream.result()
    assert (result.exit_code, stat.S_IMODE(file.stat().st_mode)) == (0, 0o600), result.output
    assert run("restore", file, **new_place).exit_code == 0
    original, restored = every_row(app), every_row(app_at(**new_place))
    assert len(restored["rounds"]) > before
    for name, rows in restored.items():
        is_growing = name in ("players", "devices", "rounds")
        assert rows or name == "probes"
        assert set(rows) <= set(original[name]) if is_growing else rows == original[name]


@pytest.mark.parametrize("version", range(1, int(tables.FORMAT) + 1))
def test_each_saved_database_is_backed_up_restored_and_opened(tmp_path, clock, new_place, version):
    with closing(sqlite3.connect(tmp_path / "make10.sqlite3")) as saved:
        saved.executescript((OWN_DATA / f"database-{version}.sql").read_text("utf-8"))
    assert run("backup", tmp_path / "saved", folder=tmp_path).exit_code == 0
    assert backups.check(tmp_path / "saved").format == str(version)
    assert run("restore", tmp_path / "saved", **new_place).exit_code == 0
    assert every_row(app_at(**new_place)) == every_row(app_at(tmp_path))


def test_the_saved_backup_opens_for_its_player(clock, new_place):
    assert run("restore", OWN_DATA / "backup-1.jsonl.gz", **new_place).exit_code == 0
    player = Player(app_at(**new_place).test_client())
    for line in (OWN_DATA / "cookies-1.txt").read_text().split():
        player.client.set_cookie(*line.split("=", 1))
    assert "9022" in player.progress()["solved"]["10"]


def test_a_backup_of_format_6_gives_the_replies_that_its_own_release_gave(clock, new_place):
    assert run("restore", OWN_DATA / "backup-of-6.jsonl.gz", **new_place).exit_code == 0
    client = app_at(**new_place).test_client()
    saved = json.loads((OWN_DATA / "backup-of-6.json").read_text("utf-8"))
    for player in saved.values():
        client.set_cookie("make10_player", player["cookie"])
        for address, expected in player["replies"].items():
            reply = client.get(address)
            assert (reply.json or reply.text) == expected, address
    client.set_cookie("make10_player", saved["Ann"]["cookie"])
    (room,) = saved["Ann"]["replies"]["/progress.json"]["rooms"]
    week = client.get(f"/room/{room['code']}/week.json").json["players"]
    assert [(each["name"], each["points"]) for each in week] == [("Ann", 3), ("Bo", 2), ("Host", 0)]


def test_the_key_comes_back_on_an_empty_machine(tmp_path):
    old, new = ({"folder": tmp_path / name, "key": ""} for name in ("old", "new"))
    first = Player(app_at(**old).test_client())
    first.win("/play/1234")
    run("backup", tmp_path / "saved", **old)
    assert "isn’t this backup’s key" in run("restore", tmp_path / "saved", folder=tmp_path).output
    assert "Restored 1 player, 1 round" in run("restore", tmp_path / "saved", **new).output
    again = Player(app_at(**new).test_client())
    again.client.set_cookie("make10_player", first.client.get_cookie("make10_player").value)
    assert again.progress()["solved"]["10"] == ["1234"]


def test_a_missing_database_and_an_existing_file_are_refused(url, new_app, tmp_path):
    file = tmp_path / "saved"
    assert "There is no Make 10 database" in run("backup", file, folder=tmp_path, url=url).output
    assert list(tmp_path.iterdir()) == []
    new_app()
    file.write_text("mine")
    assert "already exists" in run("backup", file, folder=tmp_path, url=url).output
    assert file.read_text() == "mine"


def rewritten(old, new):
    return lambda data: gzip.compress(gzip.decompress(data).replace(old, new))


@pytest.mark.parametrize(
    ("change", "flags", "refusal"),
    [
        (bytes, [], "--overwrite replaces them"),
        (lambda data: data[:-9], ["--overwrite"], "damaged"),
        (lambda data: data[:300] + b"!" + data[301:], ["--overwrite"], "damaged"),
        (lambda data: b"", ["--overwrite"], "damaged"),
        (rewritten(b'"version": 1', b'"version": 2'), ["--overwrite"], "newer release"),
        (rewritten(b'"format": "3"', b'"format": "99"'), ["--overwrite"], "newer release"),
        (rewritten(b'"table": "races"', b'"table": "none"'), ["--overwrite"], "can’t be used"),
    ],
)
def test_a_restore_that_is_refused_changes_nothing(
    app, url, player, tmp_path, change, flags, refusal
):
    player.win("/play/1234")
    before, file = every_row(app), tmp_path / "saved"
    file.write_bytes(change((OWN_DATA / "backup-1.jsonl.gz").read_bytes()))
    result = run("restore", file, *flags, folder=tmp_path, url=url)
    assert (result.exit_code, refusal in result.output, every_row(app)) == (1, True, before)
    assert not (tmp_path / "secret-key").exists()


@pytest.mark.parametrize("junk", ["'[[1,'", "''", "'NaN'", "x'ff00fe'"])
def test_a_damaged_cell_is_counted_and_comes_back_empty(tmp_path, clock, new_place, junk):
    room = Room(app_at(tmp_path), clock)
    room.start()
    room.solve(room.host)
    with closing(sqlite3.connect(tmp_path / "make10.sqlite3")) as file, file:
        file.execute(f"UPDATE rounds SET wrong_tries = {junk}")
        file.execute(f"UPDATE work SET settings = {junk}")
    for command, place in [("backup", {"folder": tmp_path}), ("restore", new_place)]:
        assert "2 damaged cells come back empty" in run(command, tmp_path / "saved", **place).output
    client = app_at(**new_place).test_client()
    client.set_cookie("make10_player", room.host.client.get_cookie("make10_player").value)
    assert client.get("/progress.json").json["rounds"][0]["answers"] == ["6*1+4+0"]


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: b"not a database" * 99,
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + b"\xff" * (len(data) - 8192),
        lambda data: data[:-4096] + bytes(4096),
    ],
)
def test_a_damaged_file_is_set_aside(tmp_path, harm):
    saved, file = OWN_DATA / "backup-1.jsonl.gz", tmp_path / "make10.sqlite3"
    run("restore", saved, folder=tmp_path)
    file.write_bytes(damaged := harm(file.read_bytes()))
    assert "--overwrite sets it aside" in run("restore", saved, folder=tmp_path).output
    said = run("restore", saved, "--overwrite", folder=tmp_path).output
    assert Path(re.search(r"set aside in (\S+)\. Restored", said)[1]).read_bytes() == damaged
    assert "1 room." in run("stats", folder=tmp_path).output


@pytest.mark.parametrize("harm", ["lose a file", "come from a newer release"])
def test_a_postgresql_that_cannot_be_read_is_set_aside(tmp_path, harm):
    saved = OWN_DATA / "backup-1.jsonl.gz"
    with empty_postgresql() as url:
        run("restore", saved, folder=tmp_path, url=url)
        with psycopg.connect(url, autocommit=True) as admin:
            if harm == "lose a file":
                admin.execute("UPDATE pg_class SET relfilenode = 1 WHERE relname = 'rounds'")
            else:
                admin.execute("UPDATE alembic_version SET version_num = '99'")
            said = run("restore", saved, "--overwrite", folder=tmp_path, url=url).output
            schema = re.search(r"set aside in the schema (\w+)\. Restored", said)[1]
            assert admin.execute(f"SELECT code FROM {schema}.rooms").fetchall() == [("SJZX6W",)]
        assert "1 room." in run("stats", folder=tmp_path, url=url).output


def test_a_restore_beside_a_running_site_says_to_restart_it(app, url, tmp_path):
    said = run("restore", OWN_DATA / "backup-1.jsonl.gz", folder=tmp_path, url=url).output
    assert "If it is running, restart it" in said


def test_the_host_can_count_overwrite_and_delete_a_room(app, url, player, tmp_path):
    place = {"folder": tmp_path, "url": url}
    player.win("/play/1234")
    assert run("stats", **place).output == "1 player, 1 round and 0 rooms.\n"
    assert run("restore", OWN_DATA / "backup-1.jsonl.gz", "--overwrite", **place).exit_code == 0
    assert "with 2 members and 1 race?" in run("delete-room", "sjz-x6w", input="n", **place).output
    assert "1 room." in run("stats", **place).output
    assert run("delete-room", "SJZX6W", "--yes", **place).exit_code == 0
    assert "There is no room" in run("delete-room", "SJZX6W", "--yes", **place).output
