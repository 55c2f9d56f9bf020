import pytest

from make10web.web.serving.address_limit import WRONG_CODES
from tests.helpers import words
from tests.player import SCRIPT, Player


def solved(player):
    return player.progress()["solved"]["10"]


@pytest.mark.parametrize(("merge", "both"), [("1", ["1234", "6140"]), ("", ["1234"])])
def test_a_linked_device_is_the_same_player_and_brings_its_rounds_if_told(
    player, other, merge, both
):
    player.win("/play/1234")
    other.win("/play/6140")
    assert "rounds of its own" in words(other.open(player.link_address()))
    assert solved(other) == ["6140"]
    other.send(merge=merge)
    other.win("/play/7544")
    assert solved(player) == solved(other) == [*both, "7544"]


def test_two_copies_of_a_round_merge(player, other, clock):
    other.open("/play/1234")
    other.send(action="hint")
    clock.advance(5)
    player.win("/play/1234")
    clock.advance(5)
    other.send(guess="1*2*3+4")
    other.link_to(player, merge="1")
    (round,) = player.progress()["rounds"]
    assert (round["mark"], round["answers"]) == ("clean", ["1+2+3+4", "1*2*3+4"])


def test_a_code_works_once_for_ten_minutes_however_it_is_typed(app, player, other, clock):
    address = player.link_address()
    code = address.rpartition("/")[2]
    clock.advance(599)
    other.open(f"/link?code= {code[:5].lower()} – {code[5:]}")
    assert "This device is linked" in words(other.send())
    assert app.test_client().get(address).status_code == 404
    address = player.link_address()
    clock.advance(601)
    assert other.open(address).select_one("#code")["value"] in address


def test_wrong_codes_are_limited_by_address(client, player, clock):
    for _ in range(WRONG_CODES.most):
        assert client.get("/link/WRONG").status_code == 404
    address = player.link_address()
    assert client.get(address).status_code == 429
    assert client.get(address, environ_base={"REMOTE_ADDR": "192.0.2.1"}).status_code == 200
    clock.advance(600)
    assert client.get("/link/WRONG").status_code == 404


@pytest.mark.parametrize(
    ("action", "mine", "others"), [("forget", 0, 1), ("sign-out", 1, 0), ("delete", 0, 0)]
)
def test_what_each_device_keeps(player, other, action, mine, others):
    player.take_format_1().win("/play/6140")
    other.take_format_1().link_to(player, merge="1")
    other.open("/play/7544")
    address, waiting = other.form()
    player.do(action)
    reply = other.client.post(address, data=waiting | {"guess": "7-5+4+4"}, headers=SCRIPT)
    assert reply.headers["Make10-Saved"] == ("yes" if others else "never")
    for device, keeps in [(player, mine), (other, others)] * 2:
        assert ({"1234", "6140"} <= set(solved(device))) if keeps else solved(device) == []
        assert bool(device.client.get_cookie("make10")) == bool(keeps)


def test_forgetting_the_only_device_warns_and_keeps_nothing(player, count):
    player.win("/play/1234")
    assert "lost for good" in words(player.open("/progress"))
    player.do("forget")
    assert (count("players"), count("rounds")) == (0, 0)


def test_nothing_is_changed_without_a_token(app, player):
    player.win("/play/1234")
    address = Player(app.test_client()).link_address()
    for to in ("/progress", "/link", address):
        assert player.client.post(to, data={"action": "delete"}).status_code == 400
    assert solved(player) == ["1234"]
