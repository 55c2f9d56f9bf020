"""A screen claims only what is so."""

import json
import re
from base64 import b64decode

import pytest

from make10web.play.occasions import ROWS
from tests.helpers import names, words
from tests.player import DATA, SCRIPT, Player
from tests.store.room import Room

HOUR = 3600
DAY = "/day/2026-12-25"


def card(page):
    return words(page.select_one(".win"))


def shared(page):
    share = page.select_one(".share")
    return words(share.p), share.input["value"]


def test_a_challenge_never_restarts_its_clock(player, clock):
    player.open("/play/6140?beat=30")
    player.send(action="go")
    clock.advance(2 * HOUR)
    player.client.delete_cookie("make10_starts")
    player.open("/play/6140?beat=30")
    clock.advance(1.5)
    assert "2 h 0 min 1.5 s with no hints" in card(player.send(guess="6*1+4+0"))
    assert "Your friend was quicker" in card(player.page)
    assert player.progress()["rounds"][0]["occasion"] == "challenge"


def test_a_friend_who_had_looked_the_number_up_starts_from_go(player, clock):
    player.open("/play/6140")
    player.open("/solve/6140")
    clock.advance(600)
    assert "You’ve been challenged" in words(player.open("/play/6140?beat=30"))
    player.send(action="go")
    clock.advance(4)
    assert "You beat your friend" in card(player.send(guess="6*1+4+0"))


def test_a_day_with_a_time_to_beat_stays_a_day_and_its_restarted_clock_beats_nothing(player, clock):
    player.open(f"{DAY}/1?beat=30")
    player.send(action="go")
    clock.advance(2 * HOUR)
    assert "doesn’t count" in card(player.win(f"{DAY}/1?beat=30"))
    assert player.progress()["rounds"][0]["occasion"] == DAY[1:]


@pytest.mark.parametrize("address", ["/play/6140", "/play/6140?beat=20", f"{DAY}/1"])
def test_ones_own_link_is_no_dead_heat(player, clock, address):
    player.open(address)
    if "beat" in address:
        player.send(action="go")
    clock.advance(20)
    page = player.send(guess=player.answer())
    assert ("dead heat" in card(page)) == ("beat" in address)
    duel = words(player.open(shared(page)[1]).select_one(".duel"))
    assert duel.startswith("This link has your own time")


def test_an_answer_seen_on_another_occasion_is_named_and_sets_nothing(player, clock):
    number = player.open(f"{DAY}/1").select_one(".round")["data-puzzle"]
    player.send(guess="1")
    clock.advance(1)
    player.open(f"/play/{number}")
    player.send(action="give-up")
    clock.advance(1)
    page = player.win(f"{DAY}/1")
    assert "you had met this one" in card(page)
    assert not re.search("no hints|new best|beat", card(page) + str(shared(page)))
    progress = player.progress()
    assert (progress["best"]["10"], progress["rounds"][0]["mark"]) == ({}, "clean")
    assert "you had met this one" in words(player.open("/progress").select_one(".rounds"))
    assert "You had met 1 of these" in words(player.open(DAY))


def test_a_further_way_has_no_time_of_its_own_and_share_keeps_the_first_wins(player, clock):
    player.open("/play/1234")
    address, second_tab = player.form()
    player.send(action="hint")
    clock.advance(5)
    player.send(guess="1+2+3+4")
    clock.advance(5)
    reply = player.client.post(address, data=second_tab | {"guess": "1*2*3+4"}, headers=DATA).json
    assert "another way" in reply["win"]
    assert not re.search("Solved|hint|5.0", reply["win"])
    assert "in 5.0 s, with 1 hint" in reply["puzzle"]["share"]


def test_a_shown_answer_and_a_right_it_cannot_be_done_set_no_challenge(player):
    player.open("/play/6140")
    player.send(action="give-up")
    shown = shared(player.send(guess="6*1+4+0"))
    player.open("/worksheet/0123/play/1?own=1")
    assert not re.search("I made|beat", str([shown, shared(player.send(action="impossible"))]))


@pytest.mark.parametrize(
    ("fields", "ahead", "counts"),
    [
        ({"jumped": "back"}, 0, False),
        ({"jumped": "forward"}, 600, False),
        ({"jumped": "forward"}, 0, True),  # The phone was asleep.
        ({"elapsed": 0}, -600, False),  # From the script of an earlier release.
    ],
)
def test_a_changed_clock_gives_no_time(player, clock, fields, ahead, counts):
    player.open("/play")
    clock.advance(10)
    timing = {"elapsed": 30, "sent": int(10 * (clock.seconds + ahead))} | fields
    page = player.send(guess=player.answer(), **timing)
    assert ("a new best" in card(page), "beat=" in shared(page)[1]) == (counts, counts)
    assert player.progress()["rounds"][0]["seconds"] == (3 if counts else None)


def test_a_copied_answer_says_where_it_counts(player):
    player.open(f"{DAY}/1")
    player.send(action="give-up")
    assert "isn’t solved here" in card(player.send(guess=player.answer()))
    assert re.search("1-day streak.*Today’s five 0 of 5", words(player.open("/")))
    text = words(player.open(DAY))
    assert "0 of 5 solved 1 day streak" in text
    assert "counts in your progress and your streak, but not as solved here" in text
    assert "counts even after it was shown" in words(player.open("/progress"))


@pytest.mark.parametrize("reloads", [True, False])
def test_a_set_that_was_left_for_hours_has_no_total_time(player, clock, reloads):
    for place in range(1, 6):
        player.open(f"{DAY}/{place}")
        if place == 2:
            clock.advance(9 * HOUR)
            if reloads:
                player.open(f"{DAY}/{place}")
        clock.advance(3)
        player.send(guess=player.answer())
    assert words(player.open(DAY).select_one(".share p")).endswith("🟩🟩🟩🟩🟩 5/5")
    assert "no total time" in words(player.page)


def test_a_station_can_always_be_passed(player, clock):
    for place in range(2, 6):
        player.win(f"/learn/zero/{place}")
    address = "/learn/zero/1"
    for _ in range(3):
        player.open(address)
        assert player.send(action="give-up").select_one(".onward")["href"] == "/learn/zero"
        address = player.open("/learn/zero").select_one("main .primary")["href"]
        clock.advance(1)
    assert not player.open(address).select(".hints li")
    player.send(guess=player.answer())
    assert re.search("Station passed.*on another try", words(player.open("/learn/zero")))


@pytest.mark.parametrize(("place", "answer"), [(1, "6×1+4+0"), (2, "that it can’t be done")])
def test_give_up_on_a_typed_sheet_shows_the_answer_and_ends_the_round(player, place, answer):
    assert answer not in str(player.open(f"/worksheet/6140,0123/play/{place}?own=1"))
    page = player.send(action="give-up")
    assert f"The answer is {answer}" in words(page.select_one(".record"))
    assert page.select_one("fieldset").has_attr("disabled")


def test_each_way_is_listed_once_and_a_move_sent_twice_is_no_repeat(player, clock):
    player.open("/play/6184")
    address, form = player.form()
    replies = []
    for elapsed, guess in [(9, "6*1+8-4"), (9, "6*1+8-4"), (20, "6+1*8-4"), (30, "(6-1)*8/4")]:
        clock.advance(5)
        fields = form | {"guess": guess, "elapsed": elapsed}
        replies.append(player.client.post(address, data=fields, headers=DATA).json)
    assert ["same idea" in reply["win"] for reply in replies] == [False, False, True, False]
    assert [reply["puzzle"]["record"].count("<li") for reply in replies] == [1, 1, 1, 2]


def test_a_page_of_an_earlier_release_gets_the_card_that_it_reads(player):
    player.open("/play/1234")
    fields = {"guess": "1+2+3+4", "started": player.form()[1]["started"], "elapsed": 1}
    fields |= {
        "dealt": "",
        "hints_seen": 0,
        "move": "a",
        "csrf_token": player.form()[1]["csrf_token"],
    }
    reply = player.client.post("/play/1234", data=fields, headers=SCRIPT)
    (hints,) = re.findall(r'class="win"[^>]*data-hints="([^"]*)"', reply.text)
    assert json.loads(b64decode(hints))[-1] == "The answer is 1×2×3+4"


@pytest.mark.parametrize(
    "address", ["/play/61", "/play/0123", "/day/2099-01-01/1", "/learn/none/1", "/solve/6140"]
)
def test_every_final_refusal_says_that_it_is_the_sites_own(player, address):
    player.open("/play/1234")
    reply = player.client.post(address, data=player.form()[1], headers=DATA)
    assert (reply.status_code // 100, reply.headers["Make10-Saved"]) == (4, "never")
    assert reply.json["error"]


def open_round(name, app, clock):
    """A player on the first board of an occasion."""
    player = Player(app.test_client())
    if name.startswith("race"):
        room = Room(app, clock)
        room.start(**({"number": "6140"} if "typed" in name else {"count": "1"}))
        player, address = room.host, f"{room.address}/play"
    elif name == "homework":
        room = Room(app, clock, "Ann", teacher="1")
        room.post(room.host, "/homework", number="6140", due="2027-01-01")
        player, address = room.members[0], f"{room.address}/homework/1/1"
    else:
        address = {
            "practice": "/play",
            "challenge": "/play/6140?beat=9",
            "day": f"{DAY}/1",
            "station": "/learn/zero/1",
            "again": "/again/1/6140/1",
            "rush": "/rush",
            "sheet": "/worksheet/6140/play/1",
            "sheet, typed": "/worksheet/6140/play/1?own=1",
        }[name]
    if not player.open(address).select_one(".round"):
        player.send(action="go")
    return player


@pytest.mark.parametrize("name", [*ROWS, "sheet, typed", "race, typed"])
def test_what_a_row_forbids_is_nowhere_in_the_page_or_its_data(app, clock, name):
    row, is_typed = ROWS[name.partition(",")[0]], "typed" in name
    player = open_round(name, app, clock)
    board, (address, form), answer = player.response.request.url, player.form(), player.answer()
    number = player.page.select_one(".round")["data-puzzle"]
    player.open(f"/worksheet/{number},1234/play/1")
    player.send(guess=f"(((({answer}))))")

    def everything(text):
        encoded = re.findall(r'(?:hints|lesson)(?:":"|=")([\w+/=]+)', text)
        return text + str([json.loads(b64decode(each)) for each in encoded])

    def post(headers, **fields):
        return everything(player.client.post(address, data=form | fields, headers=headers).text)

    page = player.open(board)
    before = everything(player.response.text) + post(DATA, guess="1") + post(SCRIPT, action="hint")
    has_hints, tells = row.has_hints and not is_typed, row.shows_answers and not is_typed
    assert bool(page.select("[value=hint]")) == ("The answer is" in before) == has_hints
    assert ("steps" in before.replace('class="steps"', "")) == has_hints
    assert bool(page.select("[value=give-up]")) == row.has_give_up
    assert ("/solve/" in before) == ("solved this one before" in before) == tells
    assert bool(names(page.main, "(?i:easy|medium|hard|expert)")) != is_typed

    clock.advance(1)
    after = post(DATA, guess=answer) + post(SCRIPT, guess=answer)
    assert ("((((" in after) == ("ways found" in after) == ("/solve/" in after) == row.shows_answers
    assert ("to-copy" in after) == bool(row.shares)
    assert (">streak<" in after) == ("streak" in row.counts_for)
    assert has_hints or "The answer is" not in after


def test_a_win_from_a_phone_that_was_fast_keeps_its_time_after_the_clock_is_put_right(
    player, clock
):
    player.open("/play/6140")
    now = int(10 * clock.seconds)
    player.send(guess="6*1+4+0", shown=now + 6000, started=now + 6000, elapsed=30, sent=now)
    assert player.progress()["rounds"][0]["seconds"] == 3


def test_a_skipped_puzzle_wins_no_challenge(player, clock):
    player.open(f"{DAY}/1?beat=5")
    player.send(action="go")
    clock.advance(8)
    resumed = int(10 * clock.seconds) - 6
    assert "doesn’t count" in card(player.send(guess=player.answer(), started=resumed, elapsed=6))


def test_a_win_in_a_race_is_compared_with_a_later_challenge(app, clock):
    room = Room(app, clock)
    room.start(number="1234")
    room.solve(room.host)
    assert "You beat your friend" in words(room.host.open("/play/1234?beat=500"))


def test_without_a_script_a_repeated_answer_is_the_one_on_the_card(player, clock):
    for guess in ("6*1+8-4", "6+1*8-4", "6*1+8-4"):
        clock.advance(1)
        player.open("/play/6184")
        page = player.send(guess=guess)
    assert "6×1+8−4" in card(page)


def challenged(player, clock, address="/play/7544?beat=20&target=12", seconds=5):
    player.open(address)
    player.send(action="go")
    clock.advance(seconds)


def test_a_rematch_is_a_new_number_like_the_last_and_its_win_leads_with_sending_it(player, clock):
    level = player.client.get("/solve/7544.json?target=12").json["level"]
    challenged(player, clock)
    page = player.open(player.send(guess=player.answer()).select_one(".rematch")["href"])
    number = page.select_one(".round")["data-puzzle"]
    assert number != "7544"
    assert player.client.get(f"/solve/{number}.json?target=12").json["level"] == level
    clock.advance(7)
    first = player.send(guess=player.answer()).select_one(".round .actions .primary")
    assert words(first) == "Send it back"
    assert re.search(r"/challenge/\w+\?target=12&beat=7$", first.parent.input["value"])


def test_giving_up_a_challenge_ends_it(player, clock):
    challenged(player, clock)
    assert "your friend won" in words(player.send(action="give-up"))
    assert player.page.select_one(".rematch")
    assert "your friend won" in card(player.send(guess=player.answer()))
    assert "your friend won" in words(player.open("/play/7544?beat=20&target=12"))


def test_equal_times_are_a_dead_heat_for_both_and_stay_one(app, player, clock):
    player.open("/play/6140")
    clock.advance(5)
    link = shared(player.send(guess="6*1+4+0"))[1]
    friend = type(player)(app.test_client())
    challenged(friend, clock, link)
    reply = shared(friend.send(guess="6*1+4+0"))[1]
    for page in (friend.open(link), player.open(reply)):
        assert words(page.select_one(".duel")).startswith("It’s a dead heat!")
