import os
import re
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener

import pytest

from tests.benchmarks.client import hidden_fields
from tests.helpers import serving, words
from tests.player import SCRIPT, Player

DAY = 24 * 3600


def test_a_visit_with_no_move_writes_nothing(player, count):
    for address in ("/", "/play", "/daily", "/play/6140?beat=9", "/progress", "/link", "/numbers"):
        player.open(address)
    assert [count(name) for name in ("players", "devices", "rounds")] == [0, 0, 0]


def test_overlapping_moves_from_two_workers_all_count(new_app, player):
    player.open("/play/1234")
    (address, form), id = player.form(), player.client.get_cookie("make10_player").value
    workers = [new_app(), new_app()]
    guesses = ["1+2+3+4", "1*2*3+4", *(f"1+2+3+{n}" for n in range(5, 19))]

    def post(place):
        client = workers[place % 2].test_client()
        client.set_cookie("make10_player", id)
        return client.post(address, data=form | {"guess": guesses[place % 16]}, headers=SCRIPT)

    with ThreadPoolExecutor(8) as pool:
        assert {reply.headers["Make10-Saved"] for reply in pool.map(post, range(32))} == {"yes"}
    (round,) = player.progress()["rounds"]
    assert (round["wrong_tries"], sorted(round["answers"])) == (14, ["1*2*3+4", "1+2+3+4"])


@pytest.mark.slow
def test_an_acknowledged_win_survives_kill_9(url):
    env = os.environ | {"MAKE10_DATABASE_URL": url}
    browser = build_opener(HTTPCookieProcessor(CookieJar()))

    def fetch(site, address, form=None):
        with browser.open(site.address + address, form and urlencode(form).encode()) as response:
            return response.read().decode()

    with serving("--workers", "2", "--port", "0", env=env, start_new_session=True) as site:
        form = hidden_fields(fetch(site, "/play/1234"))
        assert "You made 10" in fetch(site, "/play/1234", form | {"guess": "1+2+3+4"})
        os.killpg(site.pid, 9)
    with serving(env=env) as site:
        assert '"10":["1234"]' in fetch(site, "/progress.json")


def test_a_request_without_its_cookies_costs_nobody_their_id(app, player):
    player.open("/play/1234")
    address, form = player.form()
    bare = app.test_client(use_cookies=False)
    for response in (
        bare.post(address, data=form | {"guess": "1+2+3+4"}),
        bare.post(address, data=form | {"guess": "1+2+3+4"}, headers=SCRIPT),
        bare.get("/play/6140", headers=SCRIPT),
        bare.get("/progress.json", headers={"Sec-Fetch-Mode": "cors"}),
        bare.get("/token"),
    ):
        assert not re.search("make10(_player|_token)?=", str(response.headers))
    assert bare.post(address, data=form).headers["Make10-Saved"] == "later"


def test_a_move_is_never_credited_to_another_player(player, other):
    player.open("/play/1234")
    other.open("/play/1234")
    address, form = player.form()
    reply = other.client.post(address, data=form | {"guess": "1+2+3+4"}, headers=SCRIPT)
    assert (reply.headers["Make10-Saved"], other.progress()["rounds"]) == ("never", [])


def test_a_round_keeps_its_hints_however_many_follow_it(player):
    player.open("/play/1234")
    player.send(action="give-up")
    for _ in range(17):
        player.open("/play")
    assert "with the answer shown" in words(player.win("/play/1234").select_one(".win"))


def test_a_best_time_needs_a_clean_first_round_of_a_dealt_number(player, clock):
    def play(address, seconds, hint=False):
        player.open(address)
        clock.advance(seconds)
        if hint:
            player.send(action="hint")
        return "a new best" in words(player.send(guess=player.answer()))

    deal = "/play?level=hard"
    assert [play(deal, 9), play(deal, 12), play(deal, 2, hint=True)] == [True, False, False]
    assert not play("/play/1234", 1)  # It was asked about.
    assert not play("/play?level=easy", 4000)
    assert play(deal, 7.5)
    assert player.progress()["best"] == {"10": {"hard": 7.5}, "24": {}}


def test_a_daily_that_was_already_played_in_practice_sets_no_best_time(player, clock):
    player.win("/play/3559")
    clock.advance(60)
    assert "solved this one before" in words(player.open("/daily").select_one(".found"))
    player.win("/daily")
    assert player.progress()["best"]["10"] == {}


def test_a_practice_round_left_for_an_hour_starts_afresh_with_its_hints(player, clock):
    address = player.client.get("/play").location
    player.open(address)
    player.send(action="hint")
    clock.advance(3 * DAY)
    player.open(address)
    clock.advance(5)
    assert "5.0 s with 1 hint" in words(player.send(guess=player.answer()))


@pytest.mark.parametrize("days", [(24, 25), (25, 24)])
def test_the_order_of_wins_makes_no_difference_to_the_streak(player, clock, days):
    clock.set("2026-12-23T12:00+11:00")
    player.win("/daily")
    clock.set("2026-12-25T00:30+11:00")  # 21:30 on the 24th in Perth.
    assert "yesterday’s to keep your 1 day" in words(player.open("/progress"))
    for day in days:
        player.win(f"/daily/2026-12-{day}")
    assert player.progress()["streak"] == {"10": 3, "24": 0}


def test_a_win_that_arrives_days_late_counts_for_when_it_was_played(player, clock):
    player.open("/daily")
    clock.advance(3 * DAY)
    player.send(guess=player.answer(), elapsed=91)
    (round,) = player.progress()["rounds"]
    assert (round["won"], round["seconds"]) == ("2026-12-24T21:00:09.100+00:00", 9.1)


def test_a_player_unseen_for_400_days_is_deleted(app, player, other, clock, count):
    player.win("/play/1234")
    other.win("/play/1234")
    for days, left in [(399, 2), (3, 1)]:
        clock.advance(days * DAY)
        other.win("/play/6140")
        assert count("players") == left
    assert (count("devices"), count("rounds")) == (1, 2)
    assert Player(app.test_client()).progress()["rounds"] == []
