"""A friends' week. The clock starts on Friday 25 December 2026, at 8 in the morning in Sydney."""

import re

import pytest

from make10web.numbergame.rules import MAKE_10
from make10web.play import clock as game_clock
from make10web.play import daily
from tests.helpers import names, soup, words
from tests.player import DATA, Player
from tests.store.room import Room

DAY = 24 * 3600


@pytest.fixture
def room(app, clock):
    return Room(app, clock, "Ann", "Bo", title="The 7:42")


def play(player, clock, count=1, hints=0, seconds=1, day=None, root=""):
    for nth in range(1, count + 1):
        player.open(f"{root}/day/{day or game_clock.today()}/{nth}")
        for _ in range(hints):
            player.send(action="hint")
        clock.advance(seconds)
        player.send(guess=player.answer())


def tap_in_a_tunnel(player, nth=1, after=1):
    """Gives a function that sends the win."""
    player.open(f"/day/{game_clock.today()}/{nth}")
    address, form = player.form()
    move = form | {"guess": player.answer(), "elapsed": 10 * after}
    return lambda: player.client.post(address, data=move, headers=DATA).headers["Make10-Saved"]


def week(room, query="", root=""):
    players = room.host.client.get(f"{root}{room.address}/week.json{query}").json["players"]
    return {each["name"]: (each["points"], each["place"]) for each in players}


def day_winners(page):
    rows = page.select(".days tbody tr")
    marked = {words(r.bdi): [n for n, c in enumerate(r.select("td")) if c.mark] for r in rows}
    return {name: days for name, days in marked.items() if days}


def test_a_clean_win_is_worth_two_a_helped_one_one_and_a_shown_one_nothing(room, clock):
    ann, bo = room.members
    play(ann, clock, 2)
    play(bo, clock, 3, hints=3)
    play(room.host, clock, hints=4)
    blank = [None] * 4
    assert room.host.client.get(f"{room.address}/week.json").json == {
        "week": "2026-12-21",
        "players": [
            {"name": "Ann", "days": [*blank, 4, None, None], "points": 4, "place": 1},
            {"name": "Bo", "days": [*blank, 3, None, None], "points": 3, "place": 2},
            {"name": "Host", "days": [*blank, 0, None, None], "points": 0, "place": None},
        ],
    }
    assert words(bo.open(room.address).select_one(".standing")) == (
        "Two to go today, and you’re 1 behind."
    )
    assert "and you lead by 1." in words(ann.open(room.address))


def test_time_wins_a_level_day_a_missing_time_loses_and_a_level_week_is_shared(room, clock):
    ann, bo = room.members
    play(ann, clock, seconds=9)
    play(bo, clock, seconds=8)
    room.host.open("/day/2026-12-25/1")
    room.host.send(guess=room.host.answer(), elapsed=5, jumped="back")
    assert day_winners(ann.open(room.address)) == {"Bo": [4]}
    assert set(week(room).values()) == {(2, 1)}
    rows = [words(row) for row in ann.open("/today").select(".friends tbody tr")]
    assert rows == ["1 Bo 2 8.0 s", "2 Ann you 2 9.0 s", "3 Host 2 –"]


def test_the_best_five_days_count_and_new_year_splits_no_week(room, clock):
    ann, _ = room.members
    clock.set("2026-12-28T08:00+11:00")
    for count in (1, 3, 2, 1, 2, 2, 4):
        play(ann, clock, count)
        clock.advance(DAY)
    assert week(room, "?week=2026-12-28")["Ann"] == week(room, "?week=3/1/2027")["Ann"] == (26, 1)
    assert week(room)["Ann"] == (0, None)
    link = room.host.open(room.address).select_one(".week .apart a")
    assert words(link) == "Last week: Ann"
    assert "Ann won this week." in words(room.host.open(link["href"]))


@pytest.mark.parametrize(
    ("sunday", "monday"),
    [
        ("2026-12-27T23:59:50+11:00", "2026-12-21"),
        ("2027-04-04T23:59:50+10:00", "2027-03-29"),  # A day of 25 hours.
        ("2027-10-03T23:59:50+11:00", "2027-09-27"),  # And of 23.
    ],
)
def test_a_win_counts_only_on_its_own_day_in_sydney(app, clock, sunday, monday):
    clock.set(sunday)
    room = Room(app, clock, "Ann")
    (ann,) = room.members
    before, after = tap_in_a_tunnel(ann, 1, after=9), tap_in_a_tunnel(ann, 2, after=10)
    assert room.host.client.get(f"{room.address}/week.json").json["week"] == monday
    clock.advance(20)
    assert (before(), after()) == ("yes", "yes")
    assert (week(room, f"?week={monday}")["Ann"], week(room)["Ann"]) == ((2, 1), (0, None))


def test_a_win_from_a_tunnel_counts_until_the_next_monday_ends(room, clock):
    ann, bo = room.members
    in_time, too_late = tap_in_a_tunnel(ann), tap_in_a_tunnel(bo)
    clock.set("2026-12-28T23:59:59+11:00")
    assert in_time() == "yes"
    clock.advance(1)
    assert (too_late(), in_time()) == ("yes", "yes")
    play(ann, clock, day="2026-12-25")
    assert week(room, "?week=2026-12-21") == {"Ann": (2, 1), "Bo": (0, None), "Host": (0, None)}
    assert len(bo.progress()["solved"]["10"]) == 1


@pytest.mark.parametrize("days_later", [0, 30])
def test_a_merge_counts_each_puzzle_once_from_the_earlier_joining(room, clock, other, days_later):
    ann, _ = room.members
    play(ann, clock, 2)
    other.open("/day/2026-12-25/2")
    other.send(guess="1")
    play(other, clock)
    clock.advance(days_later * DAY)
    other.open(room.address)
    other.send(name="Laptop")
    ann.link_to(other, merge="1")
    assert week(room, "?week=2026-12-21") == {"Ann": (4, 1), "Bo": (0, None), "Host": (0, None)}


def test_a_member_counts_from_the_week_that_they_joined_until_they_leave(room, clock, other):
    play(other, clock)
    clock.set("2026-12-28T08:00+11:00")
    play(other, clock, 2)
    clock.advance(2 * DAY)
    other.open(room.address)
    other.send(name="Cy")
    assert (week(room)["Cy"], "Cy" in week(room, "?week=2026-12-21")) == ((4, 1), False)
    room.manage("remove", member="Cy")
    assert "Cy" not in week(room)
    room.host.send(action="restore")
    assert week(room)["Cy"] == (4, 1)
    other.open(f"{room.address}/ask?action=leave")
    other.send(action="leave")
    assert "Cy" not in week(room)


def test_a_week_is_for_its_pages_game_ignores_other_occasions_and_spoils_nothing(room, clock):
    ann, bo = room.members
    five = daily.five_for(MAKE_10, game_clock.today())
    ann.open(f"/play/{five[0]}")
    ann.send(action="give-up")
    play(ann, clock, 5)
    play(bo, clock, root="/24")
    assert (week(room)["Ann"], week(room)["Bo"]) == ((10, 1), (0, None))
    assert (week(room, root="/24")["Ann"], week(room, root="/24")["Bo"]) == ((0, None), (2, 1))
    for address in (room.address, f"{room.address}/week.json", "/today", "/"):
        assert not any(names(bo.open(address), puzzle.slug) for puzzle in five)


def test_home_and_the_end_of_the_day_speak_of_the_room_last_opened(room, app, clock):
    ann, bo = room.members
    second = Room(app, clock, "Di", title="Bus")
    clock.advance(60)
    ann.open(second.address)
    ann.send(name="Annie")
    play(bo, clock, 5)
    play(ann, clock, 5, seconds=2)
    assert "1st in your room, so far" in words(ann.open("/today").select_one(".finale"))
    assert "5 of 5 · You lead" in words(ann.open("/"))
    ann.open(room.address)
    assert "2nd in your room" in words(ann.open("/today"))
    assert re.search("5 of 5 · Bo leads.*As Ann · You and Bo lead the week", words(ann.open("/")))


def test_nobody_who_has_played_is_hidden_from_the_day(app, clock):
    room = Room(app, clock, *(f"P{n}" for n in range(15)))
    for member in room.members[:14]:
        play(member, clock)
    card = room.host.open("/today").select_one(".friends")
    assert (len(card.select("tbody tr")), "1 other hasn’t played" in words(card)) == (15, True)
    everyone = room.host.open(room.address).find("a", string="See all 16")["href"]
    assert len(room.host.open(everyone).select(".days tbody tr")) == 16


def test_a_class_has_no_week(app, clock):
    school = Room(app, clock, "Ann", "Bo", teacher="1")
    ann, bo = school.members
    play(ann, clock)
    assert school.host.client.get(f"{school.address}/week.json").status_code == 404
    for viewer in (bo, school.host):
        assert not viewer.open(school.address).select(".days, .mark")
        assert not names(viewer.open("/today"), "Ann")


def test_sharing_the_day_starts_a_table_that_one_link_joins(app, player, clock):
    play(player, clock, 5)
    player.open("/today")
    offer = player.send(name="Ann").select_one(".offer")
    assert "🟩🟩🟩🟩🟩 5/5" in words(offer)
    friend = Player(app.test_client())
    friend.open(offer.input["value"])
    assert "Five to go today, and you’re 10 behind." in words(friend.send(name="Bo"))


def test_an_open_page_hears_of_a_friends_win(room, clock):
    ann, bo = room.members
    poll = ann.open(room.address).select_one("#live")["hx-get"]
    play(bo, clock, seconds=31)
    assert day_winners(soup(ann.client.get(poll))) == {"Bo": [4]}


@pytest.mark.parametrize("typed", ["soon", "2026-12-28", "2026-02-30", "0001-01-01", "9" * 50])
def test_a_week_that_cannot_be_is_explained(room, typed):
    for ending in ("", "/week.json"):
        assert room.host.client.get(f"{room.address}{ending}?week={typed}").status_code == 422


def test_home_links_to_the_week_that_it_speaks_of(room, clock):
    room.post(room.host, "", action="start")
    room.manage("end")
    play(room.members[0], clock, root="/24")
    link = room.host.open("/24/").select_one("main .rows a")
    assert ("Ann leads the week" in words(link), link["href"]) == (True, f"/24{room.address}")
