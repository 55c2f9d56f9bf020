"""A win says what help it had on other occasions."""

import pytest

from make10web.play import rushes
from tests.helpers import words
from tests.store.room import Room
from tests.web.test_claims import card, shared

DAY = 24 * 3600


def challenge(player, clock, number):
    player.open(f"/play/{number}?beat=30")
    player.send(action="go")
    clock.advance(2)
    return card(player.send(guess=player.answer()))


def test_hints_in_practice_win_no_challenge(player, clock):
    player.open("/play/6140")
    for _ in range(3):
        player.send(action="hint")
    said = challenge(player, clock, "6140")
    assert "2.0 s you had met this one" in said
    assert "This one doesn’t count" in said
    assert "beat=" not in shared(player.page)[1]
    latest = player.progress()["rounds"][0]
    assert (latest["mark"], latest["seen_answer"]) == ("clean", False)


@pytest.mark.parametrize(("wait", "had_met"), [(0, True), (DAY, False)])
def test_the_answers_at_the_end_of_a_rush_are_a_head_start(player, clock, wait, had_met):
    run = player.open("/rush").select_one("form[method=post]")["action"].removesuffix("/1")
    player.send(action="go")
    player.send(action="skip")
    clock.advance(181)
    left = [words(number) for number in player.open(run).select(".rounds b")]
    assert len(left) == 2
    clock.advance(wait)
    for number in left:
        said = challenge(player, clock, number)
        assert ("you had met this one" in said, "with no hints" in said) == (had_met, not had_met)
    clock.advance(9 * DAY)
    assert words(player.open("/progress")).count("you had met this one") == 2 * had_met


def test_the_rushes_between_two_wins_are_not_read(player, clock, monkeypatch):
    player.win("/play/1234")
    clock.advance(2 * DAY)
    player.open("/rush")
    player.send(action="go")
    clock.advance(2 * DAY)
    looked_at = []
    monkeypatch.setattr(rushes, "is_in_run", lambda *asked: looked_at.append(asked))
    player.win("/worksheet/1234/play/1")
    player.open("/progress")
    assert (len(player.progress()["rounds"]), looked_at) == (3, [])
    player.open("/rush")
    player.send(action="go")
    player.win("/play/6140")
    assert looked_at


def test_a_first_win_that_was_offered_decides_no_challenge_later(app, clock):
    room = Room(app, clock)
    room.start(number="6140")
    room.manage("end")
    room.host.win("/play/6140")
    clock.advance(9 * DAY)
    assert "doesn’t count" in words(room.host.open("/play/6140?beat=30"))


def test_a_finished_race_is_a_head_start_for_those_who_were_in_it(app, clock):
    room = Room(app, clock, "Bo")
    room.start(number="1234, 6140")
    room.solve(room.host)
    room.manage("end")
    clock.advance(60)
    for player in (room.host, *room.members):
        assert "you had met this one" in challenge(player, clock, "6140")
    assert "You beat your friend" in challenge(room.join("Cy"), clock, "6140")
    assert "You beat your friend" in words(room.host.open("/play/1234?beat=30"))


def test_a_rush_and_a_race_score_a_number_that_was_met(app, clock):
    room = Room(app, clock)
    room.host.win("/play/1234")
    room.start(number="1234")
    room.solve(room.host)
    assert room.table() == [("Host", 1, 1.0)]
    assert "you had met this one" in words(room.host.open("/progress").select_one(".rounds li"))


@pytest.mark.parametrize("wait", [60, 3 * DAY])
def test_a_second_win_shares_no_time(player, other, clock, wait):
    player.open("/play/1234")
    clock.advance(20)
    _, first = shared(player.send(guess="1+2+3+4"))
    clock.advance(wait)
    player.open("/worksheet/1234/play/1")
    clock.advance(2)
    text, second = shared(player.send(guess="1+2+3+4"))
    assert (text, first) == ("Can you make 10 from this one?", f"{second}?beat=20")


def test_a_rush_that_is_running_is_led_back_to(player, clock):
    run = player.open("/rush").select_one("form[method=post]")["action"].removesuffix("/1")
    player.send(action="go")
    clock.advance(179)
    assert "Back to your rush" in words(player.open("/").select_one("a[href='/rush']"))
    assert player.client.get("/rush").location == run
    clock.advance(2)
    assert player.client.get("/rush").location != run
