import pytest

from tests.helpers import soup, words


def share_line(player, address):
    return words(player.open(address).select_one(".share p"))


def test_a_days_summary_and_its_preview_give_no_number_away(player, clock):
    numbers = [
        player.open(f"/day/2026-12-25/{n}").select_one(".round")["data-puzzle"] for n in range(1, 6)
    ]
    assert numbers[3] == player.open("/daily").select_one(".round")["data-puzzle"] == "3559"
    player.win("/day/2026-12-25/1")
    player.win("/day/2026-12-25/2")
    for place, action in [(3, "hint"), (4, "give-up")]:
        player.open(f"/day/2026-12-25/{place}")
        player.send(action=action)
    player.win("/day/2026-12-25/3")
    assert share_line(player, "/today") == "Make 10 · 25 Dec 🟩🟩🟨⬛⬜ 3/5"
    assert not any(
        number in words(player.page) + str(player.page.select("meta")) for number in numbers
    )
    assert "Tomorrow’s five come in 16 h 0 min" in words(player.page)
    assert "1-day streak" in words(player.open("/"))
    assert "3 of 5" in words(player.page.select_one(".today"))
    clock.advance(24 * 3600)
    past = player.open("/today").select_one(".calendar a[href='/day/2026-12-25']")
    assert [mark["class"][1] for mark in past.select("i")][2:] == ["helped", "shown", "unplayed"]
    assert not player.page.select("a[href='/day/2026-12-27']")


def test_with_no_script_a_skipped_number_comes_round_again_and_five_wins_show_the_time(
    player, clock
):
    address, seen = "/24/day/2026-12-25/1", ["1"]
    player.open(address)
    player.send(action="skip")
    address = player.response.request.path
    while address.count("/") == 4:
        player.open(address)
        clock.advance(2)
        seen.append(address[-1])
        address = player.send(guess=player.answer()).select_one(".onward")["href"]
    assert seen == list("123451")
    assert share_line(player, address) == "Make 24 · 25 Dec 🟩🟩🟩🟩🟩 5/5 in 18.0 s"


@pytest.mark.parametrize("address", ["/day/2026-12-26", "/day/2026-12-26/1", "/24/learn/join"])
def test_what_is_not_open_is_not_found(client, clock, address):
    assert client.get(address).status_code == 404


def test_a_station_is_passed_without_being_shown_and_has_a_second_chance(player):
    player.open("/learn/zero/5")
    player.send(action="give-up")
    for place in range(1, 6):
        player.win(f"/learn/zero/{place}")
    assert "Wipe-out: multiplying by zero 4 of 5" in words(player.open("/learn"))
    player.win(player.open("/learn/zero").select_one("main .primary")["href"])
    assert "Station passed" in words(player.open("/learn/zero"))
    assert "stations passed Wipe-out" in words(player.open("/progress"))


def test_more_like_this_and_a_sheet_keep_to_their_trick(client, player):
    address = player.open("/learn/power").find("a", string="More like this")["href"]
    numbers = [
        words(b) for b in player.open("/worksheet?trick=power&count=5").select(".sheet li b")
    ]
    for _ in range(3):
        numbers.append(player.open(address).select_one(".round")["data-puzzle"])
        address = player.send(action="give-up").select_one("a.onward")["href"]
    assert ["power" in client.get(f"/solve/{n}.json").json["tricks"] for n in numbers] == [True] * 8


def test_the_preview_for_24_describes_cards(client):
    description = soup(client.get("/24/")).select_one("[property='og:description']")["content"]
    assert description.startswith("Make 24 from four cards")
