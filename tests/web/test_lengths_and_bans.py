"""Other lengths and bans, wherever a puzzle is typed or dealt."""

import json
import re

import pytest
from click.testing import CliRunner

from make10web.cli import main
from make10web.numbergame.bans import BANS
from make10web.numbergame.rules import GAME_24, MAKE_10, Terms
from make10web.play import challenges
from tests.helpers import puzzle, soup, words
from tests.store.room import Room


def number(page):
    return page.select_one(".round")["data-puzzle"]


@pytest.mark.parametrize(
    ("address", "to"),
    [
        ("/solve?number=523M&digits=3", "/solve/523"),
        ("/solve?number=6.1.4.0.5.2&digits=six&target=100", "/solve/614052?target=100"),
        ("/play?number=No.+91234&digits=5&without=minus", "/play/91234?without=minus"),
        ("/solve/523M", "/solve/523"),
        ("/solve?number=6140&digits=4", "/solve/6140"),
    ],
)
def test_a_chosen_length_leads_to_a_path_that_speaks_for_itself(client, address, to):
    assert client.get(address).location == to
    assert client.get(to).status_code == 200


@pytest.mark.parametrize(
    ("query", "said", "link"),
    [
        ("number=614", "A carriage number has four", "/play/614"),
        ("number=523M&target=7", "A carriage number has four", "/play/523?target=7"),
        ("number=61405&with=sqrt,negate", "has 5 digits", "/play/61405?with=negate"),
        ("number=6140&digits=3", "You are playing with three", "/play/6140"),
        ("number=61", "has 2 digits", None),
    ],
)
def test_the_box_takes_another_length_for_a_slip_and_offers_to_play_it(client, query, said, link):
    response = client.get(f"/solve?{query}")
    page = soup(response)
    assert (response.status_code, said in words(page.select_one(".error"))) == (422, True)
    offers = [link, link.replace("play", "solve")] if link else []
    assert [each["href"] for each in page.select(".as-typed a")] == offers
    assert ("without √" in words(page)) == ("sqrt" in query)


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("/solve/61405.json?with=reorder", "Turn off any order"),
        ("/check/614052.json?with=sqrt,factorial", "Turn off factorials and square roots"),
        ("/play?digits=6&with=sqrt", "Six digits go in order"),
        ("/24/play?digits=3", "A hand always has four cards"),
        ("/worksheet?digits=7&count=3", "from 3 to 6"),
        ("/worksheet/523,6140", "has 4 digits"),
        ("/solve/6140523", "has 7 digits"),
        ("/numbers.csv?digits=3", "for the usual rules"),
        ("/solve/6140?without=minsu", "negatives or fractions"),
    ],
)
def test_asking_for_more_gets_a_sentence(client, address, said):
    response = client.get(address)
    assert response.status_code == 422
    assert said in (response.json["error"] if response.is_json else words(soup(response)))


def test_json_names_the_bans_and_which_to_lift_and_keeps_its_old_fields(client):
    data = client.get("/24/solve/3-3-8-8.json?without=fractions,plus").json
    assert (data["rules"], data["banned"]) == (["reorder"], ["plus", "fractions"])
    assert (data["solvable"], data["rescued_by_lifting"]) == (False, ["fractions"])
    assert not set(data["rescued_by"]) & set(BANS)
    page = soup(client.get("/24/solve/3-3-8-8?without=fractions,plus"))
    assert page.find("a", string="Allow fractions")["href"] == "/24/solve/3-3-8-8?without=plus"
    assert client.get("/solve/6140.json").json["banned"] == []


@pytest.mark.parametrize("query", ["digits=3", "digits=5&without=minus", "digits=6&target=100"])
def test_a_deal_its_hints_its_challenge_and_next_keep_to_the_terms(app, player, clock, query):
    dealt = number(player.open(f"/play?{query}"))
    assert len(dealt) == int(query[7])
    hint = words([player.send(action="hint") for _ in range(2)][-1].select(".hints li")[-1])
    assert hint.startswith("Make ")
    clock.advance(5)
    page = player.send(guess=player.answer())
    assert sorted(page.select_one("a.onward")["href"][6:].split("&")) == sorted(query.split("&"))
    (round,) = player.progress()["rounds"]
    assert (round["puzzle"], round["banned"]) == (dealt, ["minus"] * ("minus" in query))
    assert player.progress()["solved"]["10"] == []

    friend = type(player)(app.test_client())
    assert "?" * len(dealt) in words(friend.open(page.select_one(".to-copy")["value"])).replace(
        " ", ""
    )
    picture = friend.page.select_one("[property='og:image']")["content"]
    assert friend.client.get(picture).mimetype == "image/png"
    assert number(friend.send(action="go")) == dealt


def test_a_challenges_code_keeps_its_length_and_old_codes_their_meaning(client):
    every = [(5, 2, 3), (0, 5, 2, 3), (0, 0, 5, 2, 3), (9,) * 6]
    codes = list(map(challenges.hide, every))
    assert list(map(challenges.uncover, codes)) == every
    assert [len(code) for code in codes] == [8, 7, 9, 10]
    assert client.get(f"/challenge/{challenges.hide((12, 3, 4, 5))}").status_code == 422


@pytest.mark.parametrize(
    ("terms", "key"),
    [
        (MAKE_10.usual, "10"),
        (puzzle("6140", 24).terms, "10 24 join,power"),
        (puzzle("6140", off="times,minus").terms, "10 10 join,power minus,times"),
        (puzzle("1 2 3 4", off="reorder,plus").terms, "24 24  plus"),
        (Terms(GAME_24, 24, frozenset()), "24 24 "),
    ],
)
def test_a_ban_adds_a_word_to_a_stored_key(terms, key):
    assert (terms.key, Terms.from_key(key)) == (key, terms)


def test_a_sheet_of_a_hundred_tickets_has_every_answer_and_can_be_played(client, player):
    address = client.get("/worksheet?digits=6&target=100&count=100&without=fractions").location
    path, query = address.split("?")
    assert "No fractions on the way" in words(player.open(address))
    items = player.open(f"{path}/answers?{query}").select(".sheet li")
    assert len({words(item.b) for item in items}) == 100
    for item in items[::10]:
        check = client.get(
            f"/check/{words(item.b)}.json",
            query_string={"target": 100, "without": "fractions", "guess": words(item.span)},
        )
        assert check.json["correct"]
    assert "You made 100" in words(player.win(f"{path}/play/2?{query}"))


def test_a_pasted_list_is_padded_to_the_chosen_length(player):
    page = player.open("/worksheet?digits=3&numbers=Q1.+523%0A46%0A614")
    assert [words(each) for each in page.select(".sheet li b")] == ["523", "046", "614"]


def test_a_race_and_its_rematch_keep_to_the_terms(app, clock):
    room = Room(app, clock)
    room.start(digits="3", number="523, 614", without="minus")
    plan = json.loads(room.host.open(f"{room.address}/play").select_one("#board")["data-plan"])
    assert [ban["sign"] for ban in plan["terms"]["bans"]] == ["−"]
    assert "is banned here" in words(room.host.send(guess="5*2-3"))
    room.host.send(guess="5+2+3")
    assert room.table()[0][1] == 1
    room.manage("end")
    assert "10 without subtracting from three digits" in words(room.host.open(room.address))
    room.post(room.host, action="rematch")
    clock.advance(4)
    assert len(number(room.host.open(f"{room.address}/play"))) == 3


@pytest.mark.parametrize("page", ["/", "/worksheet", "/24/"])
def test_each_named_set_is_one_tap_and_travels_in_the_address(player, page):
    links = {words(a): a["href"] for a in player.open(page).select(".named-sets a")}
    assert len(links) == (3 if "24" in page else 4)
    assert re.search("without=(join,power,)?negatives,fractions$", links["Primary school"])
    for name, address in links.items():
        assert words(player.open(address).select_one(".named-sets [aria-current=true]")) == name


def test_the_command_takes_digits_and_bans():
    def run(line):
        return CliRunner().invoke(main, line).output

    rows = run("tally --digits 3").splitlines()[1:]
    assert (len(rows), sum(not row.endswith(",,") for row in rows)) == (1000, 306)
    assert "523 makes 10" in run("solve 523M --digits 3")
    assert "use --digits 3" in run("solve 523")
    assert "three or four digits" in run("tally --digits 5")
    assert "without the ban on fractions" in run("solve 3 3 8 8 --game 24 --without fractions")


def test_race_it_carries_a_sheets_length_and_terms_to_the_rooms_form(player):
    sheet = player.open("/worksheet/351771,920314?target=100&without=minus")
    player.open(sheet.find("a", string="Race it")["href"])
    page = player.send(name="Ann")
    assert page.select_one("#digits [selected]")["value"] == "6"
    assert words(page.select_one(".terms-chosen")) == "Make 100 from six digits without subtracting"
