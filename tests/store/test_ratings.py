"""The rating, as pages and the store give it."""

import re

import pytest

from make10web.numbergame import tally
from make10web.numbergame.rules import GAMES
from make10web.play.ratings import Rating
from tests.helpers import words
from tests.player import DATA


def rating(player, game="10"):
    return player.progress()["rating"][game]


def number(player):
    return player.page.select_one(".round")["data-puzzle"]


def win_next(player, clock, seconds=5):
    clock.advance(seconds)
    card = words(player.send(guess=player.answer()).select_one(".win"))
    player.open(player.page.select_one(".onward")["href"])
    return card


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_next_climbs_from_easy_and_each_win_says_what_it_did(player, clock, game):
    assert player.progress()["rating"] == {"10": None, "24": None}
    player.open(f"{game.prefix}/play")
    levels, before = [], 850
    for _ in range(12):
        levels.append(tally.levels(game)[number(player)])
        card = win_next(player, clock)
        now = rating(player, game.key)
        counting = f"{len(levels)} of 5 to your rating"
        assert (counting if len(levels) < 5 else f"+{now - before} rating {now:,}") in card
        before = now
    assert (levels[0], levels[-1] in ("hard", "expert")) == ("easy", True)
    assert list(player.progress()["rating"].values()).count(None) == 1


def test_a_chosen_level_or_trick_stays_chosen(player, clock):
    player.open("/play?level=expert")
    for _ in range(2):
        win_next(player, clock)
        assert words(player.page.select_one(".label")) == "Expert"
    assert "trick=zero" in player.win("/play?trick=zero").select_one(".onward")["href"]
    assert player.win("/play").select_one(".onward")["href"] == "/play"


def test_new_is_a_miss_only_after_15_seconds_and_closing_the_page_is_nothing(player, clock):
    player.open("/play")
    clock.advance(600)
    first = number(player)
    player.open("/play")
    clock.advance(14.9)
    assert not player.send(action="skip").select(".rating")
    assert (rating(player), number(player) != first) == (None, True)
    clock.advance(15)
    left = number(player)
    player.send(action="skip")
    clock.advance(1)
    player.win(f"/play/{left}")
    assert rating(player) == 600
    player.open("/play")
    for _ in range(4):
        win_next(player, clock)
    clock.advance(15)
    left = number(player)
    said = words(player.send(action="skip").select_one(".rating"))
    assert said.startswith(f"Leaving the last one took your rating to {rating(player):,}")
    clock.advance(1)
    assert "Leaving this earlier" in words(player.win(f"/play/{left}").select_one(".win"))


def test_a_miss_says_what_it_cost_and_copying_the_answer_changes_nothing(player, clock):
    player.open("/play")
    for _ in range(5):
        win_next(player, clock)
    high = rating(player)
    clock.advance(1)
    said = words(player.send(action="give-up"))
    after = rating(player)
    assert f"This one took your rating to {after:,} (−{high - after})" in said
    clock.advance(1)
    player.send(guess=player.answer())
    assert rating(player) == after < high
    assert f"Highest: {high:,}" in words(player.open("/progress"))


def test_a_typed_number_other_terms_and_a_number_met_before_are_unrated(player, clock):
    for address in ("/play/6140", "/play?target=7", "/day/2026-12-25/1"):
        assert "rating" not in words(player.win(address).select_one(".win"))
    player.open("/play")
    dealt = number(player)
    clock.advance(1)
    player.open(f"/worksheet/{dealt}/play/1")
    player.send(action="give-up")
    clock.advance(1)
    assert "rating" not in words(player.win(f"/play/{dealt}").select_one(".win"))
    assert rating(player) is None


def test_the_order_of_arrival_does_not_matter_and_linked_devices_agree(player, other, clock):
    moves = []
    for action in ("", "give-up", "", "skip", ""):
        player.open("/play")
        address, form = player.form()
        moves.append((address, form | {"action": action, "guess": player.answer(), "elapsed": 200}))
        clock.advance(30)
    other.open("/play")
    token = {"csrf_token": other.form()[1]["csrf_token"]}
    for (address, form), (late_address, late) in zip(moves, reversed(moves), strict=True):
        player.client.post(address, data=form, headers=DATA)
        other.client.post(late_address, data=late | token, headers=DATA)
    alone = rating(player)
    assert alone == rating(other) is not None
    other.link_to(player, merge="1")
    assert rating(other) == alone


def test_progress_opens_on_a_chart_with_a_table_behind_it(player, clock):
    assert not player.open("/progress").select("main svg")
    player.open("/play")
    for _ in range(5):
        win_next(player, clock)
    page = player.open("/progress")
    assert len(page.select_one("main .card polyline")["points"].split()) == 6
    latest = page.select_one(".chart + details tbody tr")
    assert re.search(rf"25 Dec\s*Solved\s*{rating(player):,}", words(latest))
    assert not page.select(".tricks")


def test_a_number_whose_clock_is_running_is_not_dealt_again(player, monkeypatch):
    monkeypatch.setattr(Rating, "candidates", lambda _: ["1234", "6140", "7544"])
    assert [player.client.get("/play").location[-4:] for _ in range(3)] == ["1234", "6140", "7544"]
