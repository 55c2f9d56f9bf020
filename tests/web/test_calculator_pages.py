import pytest

from tests.calculator.examples import LEVELS, WORST
from tests.helpers import soup, words

OWN = "start=333&goal=123&moves=4&buttons=div2,1,3,inc1&portal=3-0"


def test_the_answer_as_data_has_each_label_as_it_then_reads(client):
    data = client.get("/calculator/solve.json", query_string=LEVELS[194]).json
    assert data["solvable"] is True
    assert [(step["button"], step["screen"]) for step in data["steps"]] == [
        ("3", 336),
        ("[+]1", 336),
        ("/3", 112),
        ("2", 123),
    ]
    assert client.get(f"/calculator/solve.json?{OWN}").json == data


def test_the_form_leads_to_an_address_with_plain_names(client):
    typed = LEVELS[194] | {"buttons": "÷ 2, 1, 3, [+] 1", "portal": "", "entrance": 3, "exit": 0}
    assert client.get("/calculator/solve", query_string=typed).location.endswith(f"/solve?{OWN}")


@pytest.mark.parametrize("portal", ["3-0", "3to0", "3 → 0", "３–０"])
def test_the_form_points_at_the_portal_however_it_was_written(client, portal):
    page = soup(client.get("/calculator/solve", query_string=LEVELS[194] | {"portal": portal}))
    assert [place["value"] for place in page.select("[checked]")] == ["3", "0"]


def test_a_long_press_and_a_trip_through_the_portal_are_explained(client):
    text = words(soup(client.get("/calculator/solve", query_string=LEVELS[188])).select_one("ol"))
    assert "Press and hold Store" in text
    assert "goes through the portal to the tens" in text


def test_the_answer_can_be_revealed_one_press_at_a_time(client):
    address = f"/calculator/solve?{OWN}&show=1"
    for count in range(1, 5):
        page = soup(client.get(address))
        assert len(page.select(".presses li")) == count
        address = (page.select_one("#next") or {}).get("href")
    assert address is None


def test_impossible_keeps_the_form_and_says_what_to_check(client):
    page = soup(client.get("/calculator/solve", query_string=LEVELS[42] | {"moves": 3}))
    assert words(page.h1) == "Impossible in 3 moves"
    assert "in 4 moves" in words(page.select_one(".verdict"))
    assert "Is it 3, which goes on the end, or +3?" in words(page.select_one(".verdict"))
    assert page.select_one("#buttons")["value"] == "+3, −7, +/−"


def test_giving_up_is_said_plainly(client):
    assert client.get("/calculator/solve.json", query_string=WORST[3]).json["solvable"] is None
    assert words(soup(client.get("/calculator/solve", query_string=WORST[3])).h1) == "We gave up"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"buttons": "+1,<b>"}, "“<b>”"),
        ({"portal": "0-3"}, "runs upward"),
        ({"entrance": "3"}, "two places"),
        ({"moves": "13"}, "from 0 to 12"),
        ({"goal": "1000000"}, "999,999"),
    ],
)
def test_a_fault_is_named_and_the_form_is_kept(client, change, cause):
    typed = LEVELS[42] | change
    response = client.get("/calculator/solve", query_string=typed)
    assert response.status_code == 422
    assert cause in words(soup(response).select_one(".error"))
    for name in ("start", "goal", "moves", "buttons"):
        assert soup(response).select_one(f"#{name}")["value"] == str(typed[name])
    assert cause in client.get("/calculator/solve.json", query_string=typed).json["error"]


@pytest.mark.parametrize(
    ("played", "hint"), [("", "Press 3 next."), ("23", "Press ÷3 next."), ("1", "Go back")]
)
def test_a_hint_is_from_where_the_player_stands(client, played, hint):
    page = soup(client.get(f"/calculator/play?{OWN}&played={played}&hint=1"))
    assert hint in words(page.select_one(".word"))


@pytest.mark.parametrize("played", ["0", "4", "11111", "x"])
def test_presses_that_cannot_be_made_are_refused(client, played):
    assert client.get(f"/calculator/play?{OWN}&played={played}").status_code == 422


LEVEL_142 = "start=1&goal=1111&moves=2&buttons=store"


def test_a_level_that_needs_free_holds_is_shown_with_the_reason(client):
    page = soup(client.get(f"/calculator/solve?{LEVEL_142}"))
    assert "holding Store takes no move" in words(page.select_one(".verdict"))
    assert list(map(words, page.select(".presses kbd"))) == ["Hold Store", "Store"] * 2
    assert client.get(f"/calculator/solve.json?{LEVEL_142}").json["solvable"] is False
    data = client.get(f"/calculator/solve.json?{LEVEL_142}&hold=free").json
    assert (data["solvable"], data["fewest"], len(data["steps"])) == (True, 2, 4)
    assert "You win!" in client.get(f"/calculator/play?{LEVEL_142}&hold=free&played=1010").text
    assert client.get(f"/calculator/play?{LEVEL_142}&hold=free&played=11").status_code == 422


def test_an_impossible_verdict_says_how_the_sequels_labels_were_read(client):
    typed = "start=123&goal=23&moves=1&buttons=Delete, insert 3&entrance="
    verdict = words(
        soup(client.get(f"/calculator/solve?{typed}", follow_redirects=True)).select_one(".verdict")
    )
    assert "DELETE as <<, which drops the last digit, and INSERT 3 as 3" in verdict
    assert "the sequel isn’t covered" in verdict


def test_advice_and_errors_speak_only_of_what_is_there(client):
    level = "/calculator/solve?start=1&goal=8&moves=2&buttons=mul2"
    verdict = soup(client.get(f"{level}&show=1")).select_one(".verdict")
    assert ("5" in words(verdict), verdict.a["href"].endswith("&show=1")) == (False, True)
    error = words(soup(client.get(f"{level}&entrance=1&exit=3")).select_one(".error"))
    assert error.startswith("A portal from the tens to the thousands runs upward")
    stuck = client.get("/calculator/play?start=6&goal=1&moves=3&buttons=div2&played=0")
    assert "No button works on this number" in stuck.text
