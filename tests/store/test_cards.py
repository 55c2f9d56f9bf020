import re

import pytest

from make10web import create_app
from make10web.play.codes import ALPHABET
from tests.helpers import words
from tests.player import DATA, Player
from tests.store.room import Room


def solved(player):
    return player.progress()["solved"]["10"]


@pytest.fixture
def card(player):
    player.win("/play/1234")
    return player.card()


def test_a_card_has_48_bits_and_brings_its_player_to_any_number_of_devices(app, card, clock):
    assert re.fullmatch(f"[{ALPHABET}]{{12}}", card)
    for _ in range(3):
        clock.advance(200 * 24 * 3600)
        laptop = Player(app.test_client())
        assert "Link this device?" in words(laptop.open(f"/card/{card}"))
        assert solved(laptop) == []
        laptop.send()
        assert solved(laptop) == ["1234"]


@pytest.mark.parametrize("kind", ["card", "link code"])
def test_one_box_takes_either_code_however_it_is_typed_and_no_address_holds_it(
    player, other, card, kind
):
    code = card if kind == "card" else player.link_address().rpartition("/")[2]
    other.type_code(f" {code[:4].lower()} – {code[4:]}")
    assert code not in other.response.request.url + other.form()[0]
    assert not other.response.history
    other.send()
    assert solved(other) == ["1234"]


def test_a_wrong_card_stays_in_the_box(other):
    page = other.type_code("CHJL-MQRS-WXZ2")
    assert (page.select_one("#code")["value"], "No card has" in words(page)) == (
        "CHJL-MQRS-WXZ2",
        True,
    )


@pytest.mark.parametrize("typed", ["CHJL-MQRS-WX", "CHJL-MQRS-W", "CHJL-MQRS-WXZ22"])
def test_a_card_that_was_copied_short_or_long_is_told_its_length(other, typed):
    assert "12 characters" in words(other.type_code(typed))


def test_the_last_users_post_is_no_use_to_the_next(other, card):
    other.type_code(card)
    address, form = other.form()
    other.send()
    other.do("forget")
    again = other.client.post(address, data=form)
    assert (again.status_code, card in again.text, solved(other)) == (400, False, [])


def test_a_card_counts_as_a_device_so_its_player_outlives_forget(player, card):
    assert player.progress()["devices"] == 2
    assert "stays with your card" in words(player.open("/progress"))
    player.do("forget")
    assert solved(player) == []
    player.use_card(card)
    assert solved(player) == ["1234"]


def test_a_host_with_a_card_outlives_not_me(app, clock):
    room = Room(app, clock)
    card, second = room.host.card(), room.add_host()
    assert "stays with their card" in words(room.host.open(f"{room.address}/not-me"))
    room.host.send()
    assert "only host" not in words(second.open("/progress"))
    room.host.use_card(card)
    assert room.host.client.get(f"{room.address}/manage").status_code == 200


@pytest.mark.parametrize("merge", ["", "1"])
def test_where_the_present_player_has_a_card_anothers_just_switches(player, other, card, merge):
    other.win("/play/6140")
    own = other.card()
    other.open("/play/7544")
    address, waiting = other.form()
    assert "bring them" not in words(other.open(f"/card/{card}"))
    other.send(merge=merge)
    other.client.post(address, data=waiting | {"guess": "7-5+4+4"}, headers=DATA)
    assert solved(other) == solved(player) == ["1234"]
    other.use_card(own)
    assert solved(other) == ["6140"]


def test_rounds_with_no_card_are_asked_about_and_a_merge_keeps_a_card(app, player, other, card):
    other.win("/play/6140")
    assert "has 1 round of its own" in words(other.open(f"/card/{card}"))
    other.send(merge="1")
    third = Player(app.test_client())
    third.win("/play/7544")
    player.link_to(third, merge="1")
    assert (third.card(), solved(third)) == (card, ["1234", "6140", "7544"])


@pytest.mark.parametrize("action", ["make", "sign-out", "delete"])
def test_what_stops_a_card_working(player, other, card, action):
    if action == "make":
        player.open("/card")
        assert "old one no longer works" in words(player.send(action="make"))
    else:
        assert "card" in words(player.open("/progress").select_one(f"[value={action}]").parent)
        player.do(action)
    assert other.client.get(f"/card/{card}").status_code == 404
    assert player.progress()["devices"] == (1 if action == "delete" else 2)


def test_a_second_tap_on_make_replaces_nothing(player):
    player.open("/card")
    address, form = player.form()
    card = player.card()
    player.client.post(address, data=form | {"action": "make"})
    assert player.card() == card


def test_only_its_player_gets_the_picture(player, other, card):
    picture = player.client.get("/card.png")
    assert (picture.mimetype, picture.cache_control.no_store) == ("image/png", True)
    assert other.client.get("/card.png").status_code == 404


def test_home_suggests_a_card_once_after_the_tenth_win(player):
    def is_suggested(**options):
        return 'href="/card"' in player.client.get("/", **options).text

    for _ in range(9):
        player.win("/play")
    player.open("/play")
    player.send(action="give-up")
    assert not is_suggested()
    player.win("/play/1234?target=24")
    assert not is_suggested(headers={"Make10-Script": "yes"})
    assert [is_suggested(), is_suggested()] == [True, False]


def test_a_card_is_in_no_log_preview_or_other_players_page(clock, caplog):
    room = Room(create_app({"ACCESS_LOG": "on"}), clock, "Ann")
    (ann,) = room.members
    card = ann.card()
    assert not [each for each in ann.page.select("[src], [href], meta") if card in str(each)]
    for address in ("", ".json", ".csv", "/week.json", "/manage", "/projector?names=now"):
        assert card not in str(room.host.open(room.address + address)).replace("-", "")
    for address in (f"/card/{card}", f"/24/card/{card}", f"/card/{card}X"):
        assert card not in str(room.host.open(address).head)
    assert ("GET /card/<secret> 200" in caplog.text, card in caplog.text) == (True, False)
    assert "card" in words(ann.open("/privacy"))
