import random
import stat
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from flask import Response, session

from make10web import create_app
from make10web.numbergame import tally
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.rules import GAME_24, MAKE_10
from make10web.play import clock as game_clock
from make10web.user_input import BadSetting
from make10web.web import progress_cookie as progress
from make10web.web.serving.signing_key import kept_key
from tests.helpers import OWN_DATA, soup, words
from tests.web.conftest import Player


def progress_table(client, address="/numbers"):
    return [words(cell) for cell in soup(client.get(address)).select(".figures td")]


def test_a_cookie_saved_in_format_1_opens_whole(clock):
    app = create_app({"SECRET_KEY": "sample"})
    cookie = (OWN_DATA / "progress-1.txt").read_text().strip()
    with app.test_request_context(headers={"Cookie": f"make10={cookie}"}):
        saved = progress.load()
    ten, twenty_four = saved.records[MAKE_10], saved.records[GAME_24]
    assert ten.solved_numbers() == {(1, 2, 3, 4), (3, 5, 5, 9)}
    assert (ten.best["easy"], ten.last_day, ten.run) == (125, date(2026, 12, 25), 1)
    assert (twenty_four.solved_numbers(), twenty_four.best) == ({(3, 3, 8, 8)}, {})
    played = saved.round_at("/24/play/3-3-8-8")
    assert (played.hints, played.time, played.ways) == (1, 600, [0])


def test_a_win_shows_in_the_table_and_on_the_map_for_a_year(player, client, clock):
    player.open("/play/1234")
    clock.advance(5)
    player.send(guess="1+2+3+4")
    clock.advance(365 * 24 * 3600)
    solved, best = progress_table(client)[:2]
    assert (solved.split()[0], best) == ("1", "5.0 s")
    assert soup(client.get("/numbers")).select_one("a[href='/numbers/12'] .solved")["d"] == "M4 3h1"
    assert [a["href"] for a in soup(client.get("/numbers/12")).select("a.solved")] == ["/play/1234"]


def test_a_win_with_hints_sets_no_best_time(player, client):
    player.open("/play/1234")
    player.send(action="hint")
    player.send(guess="1+2+3+4")
    assert progress_table(client)[1] == "–"


def largest_cookie(app, share):
    """Its size with a share of all numbers solved, and everything else as large as it can be."""
    dice, full = random.Random(0), progress.Progress()
    for game, record in full.records.items():
        for numbers in tally.at_level(game, None):
            if dice.random() < share:
                record.add_win(game.usual.puzzle(numbers), "easy", progress.SavedRound(0, 0))
        record.best = {level: dice.randrange(game_clock.LONGEST) for level in LEVELS}
        record.last_day, record.run = date(2099, 12, 31), 26_000
    with app.test_request_context():
        session["csrf_token"] = dice.randbytes(20).hex()
        for address in range(100):
            played = full.start(str(address), dice.randrange(10**10, 10**11))
            played.hints, played.time = 4, dice.randrange(game_clock.LONGEST)
            played.ways = dice.sample(range(5000), progress.MAX_WAYS // progress.MAX_ROUNDS)
            full.save(played)
        app.session_interface.save_session(app, session, response := Response())
    return len(response.headers["Set-Cookie"])


@pytest.mark.parametrize("share", [0.5, 0.7, 1])  # A random part compresses worse than the whole.
def test_the_cookie_stays_within_its_size(app, share):
    assert 2000 < largest_cookie(app, share) < 4093


@pytest.mark.parametrize(
    "damage", [lambda c: c[:-9], lambda c: c[::-1], lambda c: "é.%.", str.upper]
)
def test_a_damaged_cookie_starts_afresh(player, client, damage):
    player.win("/play/1234")
    client.set_cookie("make10", damage(client.get_cookie("make10").value))
    assert progress_table(client)[0].startswith("0 of")
    assert player.win("/play/1234").select_one(".win")


def test_a_restart_or_a_second_worker_keeps_progress(tmp_path):
    first, second = (create_app({"DATA_DIR": tmp_path}).test_client() for _ in range(2))
    Player(first).win("/play/1234")
    second.set_cookie("make10", first.get_cookie("make10").value)
    assert progress_table(second)[0].startswith("1 of")
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_workers_starting_together_agree_on_a_key_that_no_other_site_has(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(kept_key, [tmp_path / "one"] * 8))
    assert key != kept_key(tmp_path / "other")


def test_a_key_from_the_environment_is_used_as_written(monkeypatch, tmp_path):
    monkeypatch.setenv("MAKE10_SECRET_KEY", "12345")
    assert create_app({"DATA_DIR": tmp_path}).secret_key == "12345"
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_cannot_hold_the_key_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadSetting, match="Set MAKE10_SECRET_KEY"):
        kept_key(tmp_path / "file" / "folder")
