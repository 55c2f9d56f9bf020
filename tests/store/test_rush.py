import json
from dataclasses import replace
from hashlib import sha256
from statistics import fmean

import pytest

from make10web.numbergame.rules import GAME_24, GAMES, MAKE_10
from make10web.play import rushes
from make10web.play.ratings import puzzle_ratings
from tests.helpers import names, words
from tests.player import DATA
from tests.store.room import Room

RUN = "/rush/CHJLM"


def go(player, address=RUN):
    player.open(address)
    return player.send(action="go")


def solve(player, clock, count):
    for _ in range(count):
        clock.advance(2)
        page = player.send(guess=player.answer())
    return page


@pytest.mark.parametrize(
    ("game", "digest"), [(MAKE_10, "f49c7ab9f9a7c953"), (GAME_24, "67862590bc4a7773")], ids=GAMES
)
def test_a_link_always_means_the_same_run_and_it_climbs(game, digest):
    slugs = [[each.slug for each in rushes.run_for(game, code)] for code in ("CHJLM", "26789")]
    assert sha256(json.dumps(slugs).encode()).hexdigest()[:16] == digest
    climb = [puzzle_ratings(game)[slug] for slug in slugs[0]]
    assert len(set(slugs[0])) == 60
    assert fmean(climb[:10]) < 900 < 1500 < fmean(climb[-5:])


def test_nothing_shows_before_go_and_only_the_current_number_after(player):
    first = rushes.run_for(MAKE_10, "CHJLM")[0].slug
    assert not names(player.open(f"{RUN}/1"), first)
    assert player.progress()["rush"] == {"10": None, "24": None}
    assert go(player).select_one(".round")["data-puzzle"] == first
    player.open(f"{RUN}/3")
    assert player.response.request.path == f"{RUN}/1"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_whole_run_with_no_script(player, clock, game):
    go(player, game.prefix + RUN)
    solve(player, clock, 2)
    answers = []
    for left in (3, 2, 1):
        assert words(player.page.select_one("[value=skip]")) == f"Skip ({left} left)"
        answers.append(player.answer())
        player.send(action="skip")
    assert not player.page.select("[value=skip]")
    player.send(action="skip")
    assert player.response.request.path.endswith("/6")
    assert "3 solved" in words(solve(player, clock, 1).select_one(".task"))
    assert "answers to the rest" not in words(player.open(game.prefix + RUN))
    player.open(f"{game.prefix}{RUN}/7")
    clock.advance(175)
    assert "Time is up" in words(player.send(guess=player.answer()).select_one(".task"))
    page = player.open(f"{game.prefix}{RUN}/7")
    assert words(page.select_one(".finale h2")) == "3 solved"
    fates = [words(each) for each in page.select(".rounds small")]
    assert fates == ["Skipped"] * 3 + ["Left at the end"]
    progress = player.progress()
    assert (progress["rush"][game.key], progress["rating"][game.key]) == (3, None)
    assert progress["best"][game.key] == {}


def test_the_score_is_the_wins_tapped_in_time_whenever_they_arrive(player, clock):
    plan = json.loads(go(player).select_one("#board")["data-plan"])
    form, start = player.form()[1], plan["ends"] - 1800
    clock.advance(3600)
    for place, elapsed in [(2, 1801), (1, 1800), (0, 50)]:
        puzzle = plan["puzzles"][place]
        guess = player.client.get(f"/solve/{puzzle['name']}.json").json["methods"][0]["expression"]
        fields = form | {"guess": guess, "shown": start, "started": start, "elapsed": elapsed}
        reply = player.client.post(puzzle["address"], data=fields, headers=DATA).json
        assert ("doesn’t count" in reply["notice"]) == (place == 2)
    assert player.progress()["rush"]["10"] == 2


def test_a_player_has_one_go_and_a_friend_sees_both_scores(player, other, clock):
    player.open(RUN)
    address, second_tab = player.form()
    player.send(action="go")
    solve(player, clock, 2)
    clock.advance(200)
    again = player.client.post(address, data=second_tab | {"action": "go"}, follow_redirects=True)
    assert again.request.path == RUN
    link = player.open(RUN).select_one(".to-copy")["value"]
    assert link.endswith(f"{RUN}?beat=2")
    assert "2 to beat" in words(other.open(link))
    other.send(action="go")
    board = words(solve(other, clock, 3).select_one(".round"))
    assert ("2 to beat" in board, "3 solved" in board) == (True, True)
    clock.advance(200)
    duel = other.open(other.response.request.url).select_one(".finale")
    assert "3 solved You beat it! 2 to beat" in words(duel)

    other.link_to(player, merge="1")  # The third win was in a second go at the run.
    assert player.progress()["rush"]["10"] == 2
    go(player, "/rush")
    solve(player, clock, 1)
    clock.advance(200)
    assert "2 your best" in words(player.open(player.response.request.path))


@pytest.mark.parametrize("address", ["/rush/NOPE", f"{RUN}?beat=61", f"{RUN}?beat=x", f"{RUN}/61"])
def test_a_damaged_link_is_explained(player, address):
    assert player.client.get(address).status_code in (404, 422)


def test_a_friends_strip_says_who_is_on_what_and_when_the_lead_changes(app, clock):
    def poll(page):
        address = page.select_one("#live")["hx-get"]
        return room.host.open(address)

    room = Room(app, clock, "Bo")
    (bo,) = room.members
    room.start()
    page = room.host.open(f"{room.address}/play")
    assert words(page.select_one(".strip")) == "Bo 0 on no. 1"
    bo.open(f"{room.address}/play")
    bo.send(action="skip")
    assert words(page := poll(page)) == "Bo 0 on no. 2"
    bo.send(guess="1+2+3+4")
    assert words(page := poll(page)) == "Bo takes the lead! Bo 1 on no. 1"
    clock.advance(6)
    assert words(poll(page)) == "Bo 1 on no. 1"


def test_a_pupil_is_sent_nothing_for_a_change_that_their_strip_does_not_show(app, clock):
    room = Room(app, clock, "Bo", "Cy", teacher="1")
    bo, cy = room.members
    room.start()
    poll = cy.open(f"{room.address}/play").select_one("#live")["hx-get"]
    bo.open(f"{room.address}/play")
    bo.send(guess="6+1+4+0")
    assert cy.client.get(poll).status_code == 204
    room.solve(bo)
    assert words(cy.open(poll)) == "Bo 1"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_one_rung_tells_whether_a_puzzle_is_in_a_run(game):
    puzzles = [each.usual.puzzle(numbers) for each in GAMES.values() for numbers in each.deck]
    puzzles += [replace(p, terms=replace(p.terms, target=7)) for p in rushes.run_for(game, "CHJLM")]
    found = {puzzle for puzzle in puzzles if rushes.is_in_run(puzzle, game, "CHJLM")}
    assert found == set(rushes.run_for(game, "CHJLM"))
