import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from make10web import create_app
from make10web.user_input import BadSetting
from make10web.web.serving.signing_key import kept_key
from tests.helpers import soup, words
from tests.player import Player


def progress_table(client):
    return [words(cell) for cell in soup(client.get("/progress")).select(".figures td")]


def test_a_win_shows_in_the_table_in_the_list_and_on_the_map(player, client, clock):
    player.open("/play/1234")
    clock.advance(5)
    player.send(guess="1 + 2+3+4")
    assert progress_table(client)[0].startswith("1 of")
    recent = words(player.open("/progress").select_one(".rounds"))
    assert recent == "1234 1 + 2+3+4 Solved in 5.0 s, with no hints"
    assert soup(client.get("/numbers")).select_one("a[href='/numbers/12'] .solved")["d"] == "M4 3h1"
    assert [a["href"] for a in soup(client.get("/numbers/12")).select("a.solved")] == ["/play/1234"]


@pytest.mark.parametrize("name", ["make10", "make10_player", "make10_starts", "make10_token"])
@pytest.mark.parametrize("damage", [lambda c: c[:-9], lambda c: c[::-1], lambda c: "é.%."])
def test_a_damaged_cookie_never_stops_play(player, client, name, damage):
    player.take_format_1().win("/play/1234")
    client.set_cookie(name, damage(client.get_cookie(name).value))
    player.win("/play/6140")
    assert "6140" in player.progress()["solved"]["10"]


def test_a_restart_or_a_second_worker_keeps_progress(tmp_path):
    first, second = (create_app({"DATA_DIR": tmp_path}).test_client() for _ in range(2))
    Player(first).win("/play/1234")
    second.set_cookie("make10_player", first.get_cookie("make10_player").value)
    assert progress_table(second)[0].startswith("1 of")
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_workers_starting_together_agree_on_a_key_that_no_other_site_has(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(kept_key, [tmp_path / "one"] * 8))
    assert key != kept_key(tmp_path / "other")


def test_a_key_from_the_environment_is_used_as_written(monkeypatch, tmp_path):
    monkeypatch.setenv("MAKE10_SECRET_KEY", "12345")
    assert create_app({"DATA_DIR": tmp_path}).secret_key == "12345"
    assert not (tmp_path / "secret-key").exists()


def test_a_folder_that_cannot_hold_the_key_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadSetting, match="Set MAKE10_SECRET_KEY"):
        kept_key(tmp_path / "file" / "folder")
