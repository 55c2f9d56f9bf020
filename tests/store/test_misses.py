"""Misses come back when asked for, after a day, unrated, and as a fresh round each time."""

import pytest

from tests.helpers import words

DAY = 24 * 3600


def miss(player, clock, address):
    player.open(address)
    player.send(action="give-up")
    clock.advance(1)


def offered(player, prefix=""):
    location = player.client.get(f"{prefix}/again").location
    return location.split("/")[-2].split(",") if location else []


def test_the_five_oldest_come_back_after_a_day_and_home_offers_them(player, clock):
    numbers = ["7544", "1234", "6140", "9022", "3956", "2468"]
    for number in numbers:
        miss(player, clock, f"/play/{number}")
    miss(player, clock, "/play/1234?target=24")
    clock.advance(DAY - 60)
    assert (offered(player), "try again" in words(player.open("/"))) == ([], False)
    assert "No misses to try" in words(player.open("/again"))
    clock.advance(60)
    assert (offered(player), offered(player, "/24")) == (numbers[:5], [])
    assert words(player.open("/").select_one("a[href='/again']")).startswith("5 misses to try")


@pytest.mark.parametrize(("prefix", "slug"), [("", "6140"), ("/24", "3-3-8-8")])
def test_each_go_is_fresh_and_unrated_and_only_solving_it_ends_a_miss(player, clock, prefix, slug):
    miss(player, clock, f"{prefix}/play/{slug}")
    player.send(guess=player.answer())
    for _ in range(2):
        clock.advance(DAY)
        assert not player.open(f"{prefix}/again").select(".hints li")
        player.send(action="give-up")
        assert offered(player, prefix) == []
    clock.advance(DAY + 1)
    won = player.win(f"{prefix}/again")
    assert "with no hints" in words(won.select_one(".win"))
    assert "Solved!" in words(player.open(won.select_one(".onward")["href"]))
    clock.advance(2 * DAY)
    assert offered(player, prefix) == []
    assert player.progress()["rating"] == {"10": None, "24": None}
    assert player.progress()["rounds"][0]["occasion"].startswith("again/")


def test_one_that_was_solved_and_later_shown_is_a_miss_but_hints_after_a_win_are_not(player, clock):
    player.win("/play/1234")
    for _ in range(4):
        clock.advance(1)
        player.open("/play/1234")
        player.send(action="give-up")
    player.win("/play/6140")
    clock.advance(1)
    miss(player, clock, "/worksheet/6140/play/1")
    clock.advance(DAY)
    assert offered(player) == ["6140"]


@pytest.mark.parametrize("slugs", ["0123", "614", "x", "1234,6140,7544,9022,3956,2468"])
def test_an_address_that_names_no_set_of_misses_is_not_found(client, slugs):
    assert client.get(f"/again/1/{slugs}/1").status_code == 404


def test_a_helped_win_never_lowers_the_rating(player, clock):
    ratings = [850]
    for _ in range(6):
        player.open("/play")
        player.send(action="hint")
        clock.advance(100)
        player.send(guess=player.answer())
        ratings.append(player.progress()["rating"]["10"])
    assert ratings == sorted(ratings)
