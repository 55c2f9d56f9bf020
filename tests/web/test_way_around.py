"""The tabs, the two states of Home, ranks, and what a stranger or a search engine is told."""

from xml.etree import ElementTree

import pytest

from make10web.play.ranks import rank_at
from tests.helpers import soup, words


def links(page, selector="main"):
    return {link["href"].partition("?")[0] for link in page.select(f"{selector} a[href]")}


def test_five_tabs_lead_to_everything_that_the_menu_and_footer_did(client):
    tabs = soup(client.get("/")).select(".tabs a")
    assert [words(tab) for tab in tabs] == ["Home", "Play", "Friends", "You", "More"]
    reached = set().union(*(links(soup(client.get(tab["href"]))) for tab in tabs))
    wanted = "/play /rush /today /learn /24/ /calculator /join /link /worksheet /numbers /qr"
    assert {*wanted.split(), "/instructions", "/privacy"} <= reached


def test_home_explains_the_game_only_to_a_newcomer(player):
    page = player.open("/")
    assert "The Sydney train game" in words(page.main)
    assert "/more#teachers" in links(page)
    player.win("/day/2026-12-25/1")
    text = words(player.open("/").main)
    assert "The Sydney train game" not in text
    assert text.index("Carriage number") < text.index("Today’s five 1 of 5")
    assert "1-day streak" in text


@pytest.mark.parametrize(
    ("high", "name"),
    [
        (0, "Passenger"),
        (899, "Passenger"),
        (900, "Commuter"),
        (1099, "Commuter"),
        (1100, "Guard"),
        (1300, "Driver"),
        (1500, "Stationmaster"),
        (1700, "Controller"),
        (2500, "Controller"),
    ],
)
def test_each_rank_starts_where_the_rules_say(high, name):
    assert rank_at(high).name == name


def rank_shown(player, address="/"):
    return words(player.open(address).select_one(".rank"))


def test_pages_count_towards_a_rating_until_the_fifth_round_and_the_json_does_not_wait(
    player, clock
):
    for count in range(1, 5):
        clock.advance(1)
        assert f"{count} of 5 to your rating" in words(player.win("/play"))
        assert rank_shown(player) == f"{count} of 5 rounds of Play to your rating"
        assert player.progress()["rating"]["10"]
    clock.advance(1)
    won = words(player.win("/play"))
    rating = f"{player.progress()['rating']['10']:,}"
    assert f"rating {rating}" in won
    assert rank_shown(player).startswith(rating)


def test_misses_lower_the_rating_and_leave_the_rank(player, clock):
    while len(player.progress()["rounds"]) < 5 or player.progress()["rating"]["10"] < 1100:
        clock.advance(1)
        player.win("/play")
    rank = rank_at(player.progress()["rating"]["10"])
    while player.progress()["rating"]["10"] >= rank.starts:
        clock.advance(1)
        player.open("/play")
        player.send(action="give-up")
    rating = player.progress()["rating"]["10"]
    way = rank.following.starts - rating
    assert rank_shown(player) == f"{rating:,} {rank.name} {way} to {rank.following.name}"
    assert rank.name in words(player.open("/progress").select_one(".finale"))


@pytest.mark.parametrize("address", ["/choose", "/more", "/progress"])
def test_a_tab_names_the_rules_in_force_and_offers_to_leave_them(client, address):
    notice = soup(client.get(f"{address}?target=7&with=factorial")).select_one(".in-force")
    assert (words(notice.b), notice.a["href"]) == ("Make 7 with factorials", address)
    assert not soup(client.get(address)).select(".in-force")


def test_an_error_page_leads_back_to_the_same_rules(client):
    page = soup(client.get("/nowhere?target=7"))
    assert page.select_one("main .primary")["href"] == "/?target=7"


def test_an_impossible_number_leads_with_that(client):
    verdict = words(soup(client.get("/solve/0123")).select_one(".verdict"))
    assert verdict.startswith("0123 is impossible No solutions have been found")


def test_a_numbers_page_says_what_the_signs_may_be_and_shares_it_with_or_without_its_answer(client):
    page = soup(client.get("/solve/2468"))
    assert "+ − × ÷, joins and powers" in words(page.select_one(".verdict"))
    assert [box["value"] for box in page.select(".to-copy")] == [
        "http://localhost/solve/2468",
        "http://localhost/play/2468",
    ]


@pytest.mark.parametrize(
    ("number", "start"), [("2468", "Yes, 2468 can make 10"), ("0123", "No, 0123 can’t make 10")]
)
def test_a_description_gives_the_verdict_and_no_answer(client, number, start):
    description = soup(client.get(f"/solve/{number}")).select_one("[name=description]")["content"]
    assert description.startswith(start)
    assert not set(description) & set("+−×÷^=")


def test_the_sitemap_has_the_main_pages_and_every_carriage_number(client):
    response = client.get("/sitemap.xml")
    entries = ElementTree.fromstring(response.data).iterfind(".//{*}loc")
    paths = [entry.text.removeprefix("http://localhost") for entry in entries]
    numbers = [path for path in paths if path.startswith("/solve/")]
    assert numbers == [f"/solve/{number:04}" for number in range(10_000)]
    assert {client.get(path).status_code for path in {*paths} - {*numbers}} == {200}
    assert ("/" in paths, "Set-Cookie" in response.headers) == (True, False)
    assert "Sitemap: http://localhost/sitemap.xml" in client.get("/robots.txt").text
