"""Pages say things in the player's words, and don't contradict themselves."""

import re

import pytest

from tests.helpers import soup, words
from tests.player import Player
from tests.store.room import Room

FREE_HOLD = "start=1&goal=11&moves=1&buttons=store"


@pytest.mark.parametrize(
    ("address", "task"),
    [
        ("/play/6140?with=reorder", "Make 10 from every digit, in any order."),
        (
            "/24/play/1-2-3-4?without=reorder&with=sqrt",
            "Make 24 from every card, in order, with square roots.",
        ),
    ],
)
def test_the_order_is_said_once(client, address, task):
    assert words(soup(client.get(address)).select_one(".aim")) == f"{task} Yes, it’s possible."


def test_the_home_pages_example_is_for_its_own_target(client):
    assert "= 10" in words(soup(client.get("/")).main)
    assert "= 10" not in words(soup(client.get("/?target=24")).main)


def test_recent_rounds_are_those_of_the_pages_game(player):
    for address in ("/24/play/3-3-8-8", "/play/1234?target=24"):
        player.win(address)
    recent = [words(player.open(f"{root}/progress").select_one(".rounds")) for root in ("", "/24")]
    assert [("1234" in text, "3 3 8 8" in text) for text in recent] == [
        (True, False),
        (False, True),
    ]


def test_a_link_shared_from_page_2_opens_page_2(client):
    page = soup(client.get("/solve/2349?with=reorder,factorial&page=2"))
    assert "page=2" in page.select_one(".share input")["value"]


def test_a_right_sum_with_the_wrong_total_wins_and_is_put_right(player):
    player.open("/play/2580")
    assert "That makes 10, not 11." in words(player.send(guess="2*5+8*0=11").select_one(".win"))


def test_a_challenge_and_its_reply_are_called_that(app, player, clock):
    player.open("/play/6140")
    clock.advance(9)
    challenge = player.send(guess="6*1+4+0").select_one(".share")
    friend = Player(app.test_client())
    friend.open(challenge.input["value"])
    friend.send(action="go")
    reply = friend.send(guess="6*1+4+0").select_one(".share")
    assert [words(s.summary) for s in (challenge, reply)] == [
        "Challenge a friend",
        "Share your reply",
    ]
    assert "Your friend was quicker" in words(player.open(reply.input["value"]))


@pytest.mark.parametrize(
    ("sets", "last"),
    [
        (["/day/2026-12-20", "/day/2026-12-25"], "Sun 20 Dec"),
        (["/learn/zero", "/learn/one"], "Wipe-out"),
    ],
)
def test_the_end_of_a_set_is_compared_with_the_last(player, clock, sets, last):
    for address, seconds in zip(sets, (4, 3), strict=True):
        for place in range(1, 6):
            player.open(f"{address}/{place}")
            clock.advance(seconds)
            player.send(guess=player.answer())
    finale = words(player.open(sets[1]).select_one(".finale"))
    assert re.search(f"All 5! .* 15.0 s in all .*5.0 s quicker than {last}$", finale)


def test_the_end_of_a_race_is_compared_with_the_last(app, clock):
    room = Room(app, clock)
    for wins in (1, 2):
        room.start()
        for _ in range(wins):
            room.solve(room.host)
        room.manage("end")
    finale = words(room.host.open(room.address).select_one(".finale"))
    assert finale.endswith("1st Host 1 2 in 2.0 s 2 of 2 solved 2.0 s your time 1 of 2 race 1")


def test_a_calculator_level_that_needs_the_free_hold_is_played_with_it(client):
    assert client.get(f"/calculator/play?{FREE_HOLD}").location.endswith("hold=free")
    assert client.get(f"/calculator/play?{FREE_HOLD}&hold=move").status_code == 200
