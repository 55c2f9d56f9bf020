import re

import pytest

from make10web.play import challenges
from tests.helpers import names, soup, words
from tests.player import Player


@pytest.mark.parametrize(
    ("address", "pattern"),
    [
        ("/play?level=hard", r"/play/\d{4}"),
        ("/24/play", r"/24/play/(\d+-){3}\d+"),
        ("/play?level=easy&target=7&with=sqrt", r"/play/\d{4}\?target=7&with=sqrt"),
        ("/play?number=N5807", "/play/5807"),
        ("/24/play?numbers=K 1 2 A", "/24/play/1-1-2-13"),
        ("/daily", "/daily/2026-12-25"),
    ],
)
def test_a_round_has_an_address_of_its_own(client, clock, address, pattern):
    assert re.fullmatch(pattern, client.get(address).location)


@pytest.mark.parametrize("address", ["/play?level=silly", "/play/6140?beat=soon", "/play/61"])
def test_a_bad_link_gets_a_sentence(client, address):
    response = client.get(address)
    assert response.status_code == 422
    assert words(soup(response).select_one("[data-announce]")).endswith(".")


def test_no_solution_is_in_the_page_until_it_is_asked_for(player):
    player.open("/24/play/3-3-8-8")
    for seen in range(1, 5):
        assert "8÷(3−8÷3)" not in player.response.text
        assert len(player.send(action="hint").select(".hints li")) == seen
    assert "8÷(3−8÷3)" in player.response.text


def test_a_hint_asked_for_twice_from_one_page_counts_once(player):
    player.open("/play/6140")
    player.send(action="hint")
    assert len(player.send(action="hint", hints_seen="0").select(".hints li")) == 1


def test_an_impossible_number_names_its_rescues_and_offers_another(player):
    page = player.open("/play/0123")
    assert words(page.h1) == "0123 is impossible"
    assert page.find("a", string="Allow factorials")["href"] == "/play/0123?with=factorial"
    assert page.find("a", string="Try one that works")["href"] == "/play"


def test_a_wrong_guess_gets_the_judges_sentence_and_stays_in_the_box(player):
    player.open("/play/6140")
    page = player.send(guess="6+1+4+0")
    assert words(page.select_one(".error")) == "That makes 11, not 10. Try again."
    assert page.select_one("#guess")["value"] == "6+1+4+0"


def test_a_win_counts_each_way_once(player, clock):
    for guess, count in [("1+2+3+4", "1 of 2"), ("(1+2)+3+4", "1 of 2"), ("1*2*3+4", "2 of 2")]:
        player.open("/play/1234?without=join,power")
        assert f"{count} ways" in words(player.send(guess=guess).select_one(".win"))
        clock.advance(1)
    found = player.open("/play/1234?without=join,power").select(".found li")
    assert list(map(words, found)) == ["1+2+3+4", "1*2*3+4"]


def test_hints_go_on_to_another_way_and_leave_the_mark_alone(player, clock):
    player.win("/play/1234")
    clock.advance(1)
    player.open("/play/1234")
    player.send(action="hint")
    assert words(player.send(action="hint").select(".hints li")[-1]) == "Make 6 from 1, 2 and 3."
    assert player.progress()["rounds"][0]["mark"] == "clean"


@pytest.mark.parametrize(("address", "is_asked"), [("/play/6140", True), ("/play", False)])
def test_the_way_to_an_unfinished_rounds_solutions_is_give_up(player, address, is_asked):
    page = player.open(address)
    assert ("Yes, it’s possible" in words(page), page.select("a[href^='/solve/']")) == (
        is_asked,
        [],
    )
    assert player.send(action="give-up").select("a[href^='/solve/']")
    assert player.progress()["rounds"][0]["mark"] == "shown"


@pytest.mark.parametrize(
    ("fields", "seconds"),
    [({"elapsed": 9999}, 30), ({"elapsed": 50, "started": 10**11, "sent": 10**11 + 50}, 5)],
)
def test_a_move_is_never_later_than_now_even_from_a_phone_that_runs_fast(
    player, clock, fields, seconds
):
    player.open("/play/6140")
    clock.advance(30)
    player.send(guess="6*1+4+0", **fields)
    (round,) = player.progress()["rounds"]
    assert (round["seconds"], round["won"]) == (seconds, "2026-12-24T21:00:30.000+00:00")


def test_the_clock_runs_from_the_first_showing_through_a_reload(player, clock):
    player.open("/play/6140")
    clock.advance(30)
    player.open("/play/6140")
    clock.advance(12.5)
    assert "42.5 s, with no hints" in words(player.send(guess="6*1+4+0"))


def test_the_clock_stops_at_the_tap_rather_than_when_the_guess_arrives(player, clock):
    player.open("/play/6140")
    clock.advance(300)
    assert "9.1 s" in words(player.send(guess="6*1+4+0", elapsed="91"))


def test_a_page_left_open_overnight_still_submits(player, clock):
    player.open("/play/6140")
    clock.advance(14 * 3600)
    assert "No time with no hints" in words(player.send(guess="6*1+4+0").select_one(".win"))


def test_a_guess_without_its_token_is_not_judged_but_is_kept(player):
    player.open("/play/6140")
    page = player.send(guess="6*1+4+0", csrf_token="")
    assert (player.response.status_code, page.select_one("#guess")["value"]) == (400, "6*1+4+0")
    assert player.send(guess="6*1+4+0").select_one(".win")


@pytest.mark.parametrize("address", ["/play/6140", "/play/6140?beat=9"])
def test_go_without_its_token_asks_again(client, address):
    response = client.post(address, data={"action": "go"})
    assert response.status_code == 400
    assert "Try it again" in words(soup(response).select_one(".error"))


def test_a_challenge_hides_the_number_until_go_and_ends_with_both_times(app, player, clock):
    player.open("/play/6140")
    clock.advance(20)
    invitation = player.send(guess="6*1+4+0").select_one(".share")
    assert not names(invitation, "6140")

    friend = Player(app.test_client())
    waiting = friend.open(invitation.input["value"])
    assert "20.0 s" in words(waiting)
    assert "6140" not in words(waiting).replace(" ", "")
    clock.advance(500)
    assert words(friend.send(action="go").select_one(".windows")) == "6 1 4 0"
    clock.advance(8)
    page = friend.send(guess="6/1+4+0")
    assert "You beat your friend! 8.0 s with no hints 20.0 s your friend" in words(page)
    verdict = "You beat your friend! 8.0 s you 20.0 s your friend"
    assert words(friend.open(invitation.input["value"]).select_one(".duel")) == verdict
    reply = player.open(page.select_one(".share input")["value"])
    assert (
        words(reply.select_one(".duel"))
        == "Your friend was quicker. 20.0 s your first win 8.0 s your friend"
    )


def test_a_challenge_shows_tenths_and_says_if_it_was_helped(app, player, clock):
    player.open("/24/play/3-3-8-8")
    player.send(action="hint")
    clock.advance(67.5)
    address = player.send(guess="8/(3-8/3)").select_one(".share input")["value"]
    friend = Player(app.test_client())
    assert "1 min 7.5 s is the time to beat, with hints" in words(friend.open(address))
    assert friend.send(action="go").select_one(".round")["data-puzzle"] == "3-3-8-8"


def test_a_challenge_link_never_changes_its_number():
    assert challenges.uncover("wtnkbff") == (6, 1, 4, 0)


def test_a_daily_solved_through_a_challenge_is_solved(player):
    player.open("/daily/2026-12-25?beat=30")
    player.send(action="go")
    player.send(guess=player.answer())
    assert "Solved in" in words(player.open("/daily").select_one(".found"))


def test_copying_the_answer_does_not_beat_a_friend(player):
    player.open("/play/6140?beat=30")
    for action in ("go", "hint", "hint", "hint", "hint"):
        player.send(action=action)
    text = words(player.send(guess="6*1+4+0").select_one(".win"))
    assert "with the answer shown" in text
    assert "beat" not in text


def test_past_days_can_be_played_and_future_days_open_at_midnight(client, clock):
    clock.set("2026-12-25T23:59:59+11:00")
    assert client.get("/daily/2026-03-01").status_code == 200
    assert client.get("/daily/2026-12-26").status_code == 404
    assert client.get("/daily/2026-02-30").status_code == 404
    clock.advance(1)
    assert client.get("/daily/2026-12-26").status_code == 200


@pytest.mark.parametrize(
    ("moments", "streak"),
    [
        (["2026-12-25T23:59+11:00", "2026-12-26T00:01+11:00"], 2),
        (["2026-12-25T00:01+11:00", "2026-12-25T23:59+11:00"], 1),
        (["2026-12-25T23:59+11:00", "2026-12-27T00:01+11:00"], 1),
        (["2027-04-03T00:01+11:00", "2027-04-04T23:59+10:00", "2027-04-05T00:01+10:00"], 3),
        (["2027-10-02T23:59+10:00", "2027-10-03T23:59+11:00", "2027-10-04T00:01+11:00"], 3),
    ],
)
def test_a_streak_counts_sydney_days_in_a_row(player, clock, moments, streak):
    for moment in moments:
        clock.set(moment)
        player.win("/daily")
    assert re.search(f"{streak} days? streak", words(player.open("/today")))


def test_catching_up_on_a_past_day_makes_no_streak(player):
    assert "0 days streak" in words(player.win("/daily/2026-12-23"))


@pytest.mark.parametrize(
    ("guess", "value"),
    [("2×(3+1−", "8"), ("8÷3", "8/3"), ("1÷0", None), ("9^9^9^9", None), ("", None)],
)
def test_the_value_so_far(client, guess, value):
    assert client.get("/value", query_string={"guess": guess}).json == {"value": value}
