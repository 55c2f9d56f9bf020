import pytest

from make10web import create_app
from make10web.numbergame.rules import GAMES, named_sets
from make10web.web.addresses import link
from tests.helpers import soup, words
from tests.player import SCRIPT, Player


def dealt(client, address):
    response = client.get(address)
    assert response.status_code == 302
    return response.location.partition("?")[0].rpartition("/")[2]


@pytest.mark.parametrize("query", ["without=plus", "digits=5", "target=11&level=medium"])
def test_newcomers_are_dealt_different_numbers(app, query):
    assert len({dealt(app.test_client(), f"/play?{query}") for _ in range(60)}) == 60


def test_a_teachers_next_sheet_repeats_nothing(client):
    sheets = [dealt(client, "/worksheet?count=20&without=times").split(",") for _ in range(3)]
    assert len({number for sheet in sheets for number in sheet}) == 60


def test_a_player_is_not_dealt_what_they_have_met_while_there_are_others(player):
    terms = "target=729&without=join,power"  # Of three digits, only 999 makes it.
    player.open(f"/play/999?{terms}")
    player.send(guess="9*9*9")
    assert dealt(player.client, f"/play?digits=3&{terms}") == "999"
    terms = "target=648&without=join,power"
    for number in ("899", "989"):
        player.open(f"/play/{number}?{terms}")
        player.send(action="hint")
    player.client.delete_cookie("make10_starts")
    for _ in range(3):  # Whatever others were dealt, and on any worker.
        dealt(Player(player.client.application.test_client()).client, f"/play?digits=3&{terms}")
    assert dealt(player.client, f"/play?digits=3&{terms}") == "998"


@pytest.mark.parametrize("page", ["/solve/0135", "/solve/899?target=648&without=join,power"])
def test_try_one_like_it_never_deals_the_one_on_screen(app, client, page):
    address = soup(client.get(page)).find("a", string="Try one like it")["href"]
    assert page.partition("?")[0][7:] not in {dealt(app.test_client(), address) for _ in range(15)}


EVERY_SET = [each.terms for game in GAMES.values() for each in named_sets(game).values()]


@pytest.mark.slow
@pytest.mark.parametrize("terms", EVERY_SET, ids=lambda terms: terms.key)
def test_every_trick_that_is_offered_can_be_dealt_by_any_worker(client, terms, monkeypatch):
    links = soup(client.get(link(terms, "/choose"))).select("main a[href*='trick=']")
    assert links or "sqrt" in terms.rules  # With every rule on, there is always another way.
    monkeypatch.setattr("make10web.play.dealing._STEPS_TO_FIND_ANY", 1000)
    another = create_app({"TESTING": True}).test_client()
    assert {another.get(each["href"]).status_code for each in links} <= {302}


@pytest.mark.parametrize("page", ["/choose", "/worksheet", "/tricks"])
def test_primary_school_is_offered_only_its_own_tricks(client, page):
    address = f"{page}?without=join,power,negatives,fractions"
    offered = soup(client.get(address, headers=SCRIPT)).select("a[href*='trick='], option[value]")
    labels = {words(each).partition(":")[0] for each in offered}
    assert labels >= {"Times", "Divide", "Brackets", "Wipe-out", "Make a 1", "Overshoot"}
    assert labels.isdisjoint({"Fractions", "Below zero", "Join up", "Power up"})
