"""Six digits to 100, as people really play them."""

import pytest

from make10web.numbergame.answer import solve
from make10web.numbergame.hints import hints
from make10web.numbergame.judge import judge
from make10web.numbergame.rules import GAMES, clash_in, named_sets
from tests.helpers import puzzle, soup, words

TICKET = "target=100&with=longjoin,negate"


def test_the_tickets_named_set_has_long_joins_and_a_leading_minus(client):
    link = soup(client.get("/")).find("a", string="A six-digit ticket to 100")
    assert link["href"] == "/?target=100&digits=6&with=longjoin,negate"


def test_no_named_set_has_rules_that_clash():
    sets = [each.terms for game in GAMES.values() for each in named_sets(game).values()]
    assert [clash_in(terms.rules) for terms in sets] == [None] * 7


@pytest.mark.parametrize(("ticket", "way"), [("878778", "878-778"), ("888788", "888-788")])
def test_a_ticket_that_needs_a_long_join(client, ticket, way):
    assert client.get(f"/solve/{ticket}.json?{TICKET}").json["methods"][0]["expression"] == way
    released = client.get(f"/solve/{ticket}.json?target=100").json
    assert (released["solvable"], "longjoin" in released["rescued_by"]) == (False, True)
    assert "Allow long joins" in words(soup(client.get(f"/solve/{ticket}?target=100")))


@pytest.mark.parametrize(
    ("ticket", "guess", "on", "said"),
    [
        ("533111", "-5-3-3+111", "longjoin,negate", "Correct"),
        ("533111", "-5-3-3+111", "negate", "joins more than two digits"),
        ("100", "100", "longjoin", "Correct"),
        ("105005", "105-005", "longjoin", "starts with a zero"),
    ],
)
def test_a_long_join_is_judged(ticket, guess, on, said):
    assert said in judge(puzzle(ticket, 100, on), guess).message


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("/solve/6140?with=longjoin&without=join", "Long joins need joins"),
        ("/solve/6140?with=longjoin,reorder", "don’t go with any order"),
        ("/24/solve/1-2-3-4?with=longjoin", "for Make 10 only"),
    ],
)
def test_long_joins_need_joins_and_digits_in_order(client, address, cause):
    assert cause in words(soup(client.get(address)).select_one(".error"))


@pytest.mark.parametrize(
    ("on", "off", "rescues"),
    [("", "", ("longjoin",)), ("reorder", "", ()), ("", "join", ()), ("longjoin", "", None)],
)
def test_a_rescue_is_always_a_rule_that_can_be_added(on, off, rescues):
    answer = solve(puzzle("9973", 9973, on, off))
    assert (None if answer.methods else answer.rescued_by) == rescues


def test_hints_name_a_whole_long_join(player):
    ticket = puzzle("878778", 100, "longjoin")
    assert hints(solve(ticket).methods[0].simplest, ticket.terms)[1] == "Make 878 from 8, 7 and 8."
    player.open(f"/play/878778?{TICKET}")
    assert "Two or more digits can join" in words(player.send(action="hint").select_one(".hints"))


def test_a_number_that_is_its_own_target_has_pages(player):
    assert "100 = 100" in words(player.open("/solve/100?target=100&with=longjoin"))
    assert "You made 100" in words(player.win("/play/100?target=100&with=longjoin"))
