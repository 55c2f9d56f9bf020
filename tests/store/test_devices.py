from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from make10web.web.serving.address_limit import WRONG_CODES
from tests.helpers import words
from tests.player import DATA, SCRIPT, Player
from tests.store.room import Room


def solved(player):
    return player.progress()["solved"]["10"]


@pytest.mark.parametrize(("merge", "both"), [("1", ["1234", "6140"]), ("", ["1234"])])
def test_a_linked_device_is_the_same_player_and_brings_its_rounds_if_told(
    player, other, merge, both
):
    player.win("/play/1234")
    other.win("/play/6140")
    assert "has 1 round of its own" in words(other.open(player.link_address()))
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


def together(*posts):
    """Send each player's form at the same moment. Gives the statuses."""
    start = Barrier(len(posts))

    def post(each):
        client, address, fields = each
        start.wait()
        return client.post(address, data=fields).status_code

    with ThreadPoolExecutor(len(posts)) as pool:
        return list(pool.map(post, posts))


def tap(player, **fields):
    address, hidden = player.form()
    return player.client, address, hidden | fields


def twin_of(app, player):
    """The same browser, whose cookies a reply has yet to reach."""
    twin = Player(app.test_client())
    for name in ("make10_player", "make10_token"):
        twin.client.set_cookie(name, player.client.get_cookie(name).value)
    return twin


@pytest.mark.parametrize("had_rounds", [False, True])
def test_rounds_that_came_after_the_link_page_was_drawn_are_asked_about(player, other, had_rounds):
    if had_rounds:
        other.win("/play/7544")
    other.open(player.link_address())
    _, address, fields = tap(other)
    other.win("/play/6140")
    asked = other.client.post(address, data=fields)
    assert "Nothing is linked yet" in asked.text
    assert f"This device has {1 + had_rounds} round" in asked.text
    assert "6140" in solved(other)


def test_a_move_still_waiting_as_an_empty_device_links_is_kept(player, other):
    other.open("/play/6140")
    address, waiting = other.form()
    other.link_to(player)
    other.client.post(address, data=waiting | {"guess": "6*1+4+0"}, headers=SCRIPT)
    assert solved(player) == ["6140"]


@pytest.mark.parametrize("merge", ["1", "", None], ids=["bring", "leave", "empty"])
@pytest.mark.parametrize("mishap", ["second tap", "lost reply", "at once", "walks away"])
def test_linking_is_safe_to_repeat(app, player, other, merge, mishap):
    player.win("/play/1234")
    if merge is not None:
        other.win("/play/6140")
    other.open(player.link_address())
    client, address, fields = tap(other, merge=merge or "")
    first = client if mishap == "second tap" else twin_of(app, other).client
    if mishap == "at once":
        assert together((first, address, fields), (client, address, fields)) == [303, 303]
    else:
        first.post(address, data=fields)
    if mishap != "walks away":
        assert "This device is linked" in words(other.send(merge=merge or ""))
    assert solved(other) == ["1234", "6140"][: 1 + bool(merge)]
    assert "started afresh" not in words(other.open("/"))


@pytest.mark.parametrize("action", ["forget", "delete"])
def test_forgetting_and_deleting_are_safe_to_repeat(app, player, action):
    player.win("/play/1234")
    player.open("/progress")
    _, address, fields = tap(player, action=action)
    twin = twin_of(app, player)
    assert "Your progress is deleted" in words(player.send(action=action))
    assert "started afresh" in twin.client.post(address, data=fields, follow_redirects=True).text
    player.win("/play/6140")
    assert "that tap did nothing" in player.client.post(address, data=fields).text
    assert solved(player) == ["6140"]
    assert "is deleted." not in words(player.open("/progress?done=delete"))


def test_a_signed_out_device_starts_afresh_on_any_page_and_says_so_once(player, other):
    other.link_to(player)
    player.do("delete")
    assert ["started afresh" in words(other.open(page)) for page in ("/", "/")] == [True, False]
    other.win("/play/6140")
    assert solved(other) == ["6140"]


def test_what_a_device_played_since_it_was_signed_out_is_its_new_players(player, other, clock):
    other.link_to(player)
    waiting = []
    for number, guess in [("1234", "1+2+3+4"), ("6140", "6*1+4+0"), ("7544", "7-5+4+4")]:
        other.open(f"/play/{number}")
        waiting.append(tap(other, guess=guess, elapsed=20 if number == "1234" else 200))
    clock.advance(10)
    player.do("delete")
    clock.advance(60)
    replies = [client.post(to, data=fields, headers=DATA) for client, to, fields in waiting]
    assert [reply.headers["Make10-Saved"] for reply in replies] == ["never", "yes", "yes"]
    assert "started afresh" in replies[0].json["notice"]
    assert solved(other) == ["6140", "7544"]


def test_two_forgets_at_once_leave_no_rounds_that_nobody_can_reach_and_lose_none_unasked(
    player, other, count
):
    player.win("/play/1234")
    other.link_to(player)
    for device in (player, other):
        assert "stays on your other devices" in words(device.open("/progress"))
    statuses = together(tap(player, action="forget"), tap(other, action="forget"))
    assert sorted(statuses) == [303, 409]
    last = (player, other)[statuses.index(409)]
    assert "lost for good: 1 round" in words(last.open("/progress"))
    last.send(action="forget")
    assert (count("players"), count("rounds")) == (0, 0)


def test_two_devices_that_accept_each_others_codes_become_one_player(app, count):
    for _ in range(5):
        one, two = Player(app.test_client()), Player(app.test_client())
        one.win("/play/1234")
        two.win("/play/6140")
        codes = one.link_address(), two.link_address()
        two.open(codes[0])
        one.open(codes[1])
        assert together(tap(one, merge="1"), tap(two, merge="1")) == [303, 303]
        assert solved(one) == solved(two) == ["1234", "6140"]
    assert count("players") == 5


def test_a_merge_beside_a_host_link_keeps_the_room(app, clock):
    for _ in range(5):
        room, phone, laptop = Room(app, clock), Player(app.test_client()), Player(app.test_client())
        laptop.open(room.host.open(f"{room.address}/manage").select_one(".to-copy")["value"])
        room.host.open(phone.link_address())
        assert together(tap(room.host, merge="1"), tap(laptop)) == [303, 303]
        assert laptop.client.get(f"{room.address}/manage").status_code == 200
