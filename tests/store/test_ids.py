"""A device has one id from its first page on, and nothing destroys it."""

import json
from urllib.parse import urlencode

import pytest

from make10web.store import devices
from make10web.store.database import Unavailable
from make10web.web.pages import moves
from tests.helpers import OWN_DATA, words
from tests.player import Player
from tests.store.test_devices import solved

WINS = {"1234": "1+2+3+4", "6140": "6*1+4+0", "7544": "7-5+4+4"}


def token(player):
    return player.client.get_cookie("make10_token").value


def win(number, under):
    return [f"/play/{number}", urlencode({"guess": WINS[number], "csrf_token": under})]


def send(player, *batch):
    return [word["saved"] for word in player.client.post("/moves", json=batch).json]


def take_cookies(player, response):
    for cookie in response.headers.getlist("Set-Cookie"):
        name, _, value = cookie.partition(";")[0].partition("=")
        player.client.set_cookie(name, value)


@pytest.mark.parametrize(
    "address", ["/", "/solve/6140", "/6140", "/instructions", "/calculator", "/nowhere", "/24/link"]
)
def test_any_first_page_gives_an_id_and_stores_nothing(client, count, address):
    client.get(address)
    first = client.get_cookie("make10_player").value
    client.get("/token?new")
    client.get("/progress")
    assert client.get_cookie("make10_player").value == first
    assert (count("devices"), count("players")) == (0, 0)


@pytest.mark.parametrize(
    ("address", "headers"),
    [
        ("/progress.json", {}),
        ("/solve/6140.json", {}),
        ("/numbers.csv", {}),
        ("/picture.png", {}),
        ("/favicon.ico", {}),
        ("/health", {}),
        ("/offline", {"Make10-Script": "yes"}),
        ("/instructions", {"Sec-Fetch-Mode": "cors"}),
        ("/progress", {"HX-Request": "true"}),
    ],
)
def test_data_pictures_and_scripts_never_get_an_id(client, address, headers):
    assert "Set-Cookie" not in client.get(address, headers=headers).headers


@pytest.mark.parametrize("late", ["/progress", "/token?new"])
@pytest.mark.parametrize("stored_first", [True, False])
def test_first_replies_that_cross_lose_no_win(app, player, count, late, stored_first):
    crossing = app.test_client().get(late)
    player.open("/")
    first = token(player)
    if stored_first:
        assert send(player, win("1234", first)) == ["yes"]
    take_cookies(player, crossing)
    second = token(player)
    assert first != second
    assert send(player, win("6140", second), win("1234", first)) == ["yes", "yes"]
    assert solved(player) == ["1234", "6140"]
    assert (count("players"), player.progress()["devices"]) == (1, 1)


def test_two_ids_of_one_browser_that_have_both_played_become_one(player, other, count):
    take_cookies(player, other.client.get("/"))
    other.win("/play/6140")
    crossing = Player(player.client.application.test_client())
    take_cookies(player, crossing.client.get("/"))
    crossing.win("/play/1234")
    assert solved(player) == ["1234", "6140"]
    assert (count("players"), player.progress()["devices"]) == (1, 1)


def test_forgetting_leaves_no_id_of_the_last_player_behind(app, player):
    player.open("/")
    first = token(player)
    take_cookies(player, app.test_client().get("/"))
    second = token(player)
    player.do("forget")
    assert send(player, win("1234", first), win("6140", second)) == ["never", "never"]


@pytest.mark.parametrize("wrong_keys", [1, 6])
def test_an_id_that_cannot_be_verified_works_again_once_its_key_is_back(app, player, wrong_keys):
    player.win("/play/1234")
    own = token(player)
    for attempt in range(wrong_keys):
        app.config["SECRET_KEY"] = f"another key {attempt}"
        player.open("/")
        assert solved(player) == []
    meanwhile = token(player)
    (word,) = player.client.post("/moves", json=[win("6140", own)]).json
    assert (word["saved"], word["reply"]["isAside"]) == ("later", True)
    app.config["SECRET_KEY"] = "sample"
    assert send(player, win("6140", own), win("7544", meanwhile)) == ["yes", "yes"]
    assert solved(player) == list(WINS)
    assert "afresh" not in words(player.open("/"))


def test_the_saved_spare_ids_open(app, player):
    saved = dict(line.split("=", 1) for line in (OWN_DATA / "spare-ids-1.txt").read_text().split())
    for name, value in saved.items():
        player.client.set_cookie(name, value)
    app.config["SECRET_KEY"] = "rebuilt"
    tokens = [value for name, value in saved.items() if name.startswith("make10_token_")]
    assert sorted(send(player, *(win("1234", each) for each in tokens))) == ["later", "yes", "yes"]
    app.config["SECRET_KEY"] = "sample"
    player.open("/")
    assert player.client.get_cookie("make10_player").value == saved["make10_aside"]


def test_a_batch_is_played_in_order_and_each_move_has_its_own_verdict(player, clock):
    run = player.open("/rush").select_one("form[method=post]")["action"]
    own = token(player)
    go = [run, urlencode({"action": "go", "csrf_token": own})]
    batch = [go, ["/play/0123", f"csrf_token={own}"], ["/moves", ""], win("1234", own)]
    assert send(player, *batch) == ["yes", "never", "never", "yes"]
    assert len(player.progress()["rounds"]) == 2


def test_a_batch_that_takes_long_answers_for_its_first_moves(player, monkeypatch):
    player.open("/")
    monkeypatch.setattr(moves, "_SECONDS", -1)
    assert send(player, *(win(number, token(player)) for number in WINS)) == ["yes"]


@pytest.mark.parametrize(
    "body", ["", "{}", "[1]", '[["/play/1234"]]', '[["é", ""]]', json.dumps([["/", ""]] * 51)]
)
def test_a_bad_batch_gets_a_sentence(client, body):
    headers = {"Accept": "application/json"}
    reply = client.post("/moves", data=body, content_type="application/json", headers=headers)
    assert (reply.status_code, "up to 50 moves" in reply.json["error"]) == (422, True)


def test_a_page_says_which_write_it_was_made_after(player):
    def is_behind(page):
        cookie = player.client.get_cookie("make10_moved")
        return page.main["data-moved"] != (cookie.value if cookie else "")

    before = player.open("/progress")
    assert not is_behind(before)
    send(player, win("1234", token(player)))
    assert (is_behind(before), is_behind(player.open("/progress"))) == (True, False)
    assert not player.open("/solve/1234").main.has_attr("data-moved")


@pytest.mark.parametrize("has_outage", [False, True])
def test_a_merge_claims_its_code_before_it_moves_a_round(
    app, player, other, clock, monkeypatch, has_outage
):
    for number in WINS:
        other.win(f"/play/{number}")
    address, third = player.link_address(), Player(app.test_client())
    third.open(address)
    other.open(address)
    form, bring, steps = other.form(), devices.bring_some_ahead, []

    def slowly(*arguments):
        steps.append(arguments)
        if has_outage and len(steps) == 2:
            raise Unavailable
        is_going_on = bring(*arguments)
        clock.advance(0 if has_outage else 601)
        return is_going_on

    monkeypatch.setattr(devices, "ROUNDS_AT_ONCE", 1)
    monkeypatch.setattr(devices, "bring_some_ahead", slowly)
    if has_outage:
        other.send(merge="1")
        assert other.response.status_code == 503
        assert "That code is wrong, used" in words(third.send())
        clock.advance(3600)
    linked = other.client.post(form[0], data=form[1] | {"merge": "1"}, follow_redirects=True)
    assert "This device is linked" in linked.text
    assert solved(player) == solved(other) == list(WINS)


def test_bringing_progress_names_the_other_devices_that_come_too(app, player, other):
    other.win("/play/6140")
    assert "also link" not in words(other.open(player.link_address()))
    address, form = other.form()
    Player(app.test_client()).link_to(other)
    asked = other.client.post(address, data=form | {"merge": "1"}).text
    assert "That would also link the 1 other device" in asked
    assert solved(player) == []


def test_linking_without_waiting_moves_leaves_them_behind(player, other):
    other.open(player.link_address())
    own = token(other)
    other.send(waiting="1")
    assert send(other, win("1234", own)) == ["never"]
    assert other.progress()["devices"] == 2


def test_a_codes_page_can_be_opened_again_until_the_code_is_spent(player, clock):
    address = player.link_address()
    page = player.response.request.url
    clock.advance(130)
    assert player.open(page).select_one(".to-copy")["value"] == address
    assert "for 8 minutes" in words(player.page)
    clock.advance(600)
    assert "Make a code" in words(player.open(page))
