import re

import pytest

from make10web.numbergame.answer import solve
from make10web.numbergame.judge import judge
from make10web.play import worksheets
from tests.helpers import puzzle, soup, words


def numbers_on(response):
    return [words(number) for number in soup(response).select(".sheet li b")]


def test_a_dealt_sheet_is_held_in_its_address(client):
    address = client.get("/worksheet?level=hard&count=12").location
    numbers = numbers_on(client.get(address))
    assert address == f"/worksheet/{','.join(numbers)}"
    assert len(set(numbers)) == 12
    assert {solve(puzzle(number)).level for number in numbers} == {"hard"}
    assert not soup(client.get(address)).select(".sum")


def test_the_answers_are_right_under_the_sheets_rules(client):
    sheet = client.get("/24/worksheet?count=8&target=50&with=power", follow_redirects=True)
    answers = soup(client.get(soup(sheet).find("a", string="Answers")["href"])).select(".sum")
    for hand, answer in zip(numbers_on(sheet), answers, strict=True):
        assert judge(puzzle(hand, 50, "power"), words(answer)).correct


@pytest.mark.parametrize(
    ("game", "typed", "held"),
    [
        ("", "6140, N5807;0123\r\n\r\n6 1 4 1", "6140,5807,0123,6141"),
        ("", "6140 ONL 5971\t７５４４,", "6140,5971,7544"),
        ("/24", "8 3 8 3\nA,5,5,5", "3-3-8-8,1-5-5-5"),
        ("/24", "1 2 3 4, K Q J 10", "1-2-3-4,10-11-12-13"),
        ("", "1. 6140\n2) 7544\n• 5555", "6140,7544,5555"),
        ("", "- 6140\n1. N.5807\n2) 7544.", "6140,5807,7544"),
        ("/24", "1. 2. 3. 4.\n2. 3 3 8 8", "1-2-3-4,3-3-8-8"),
        ("/24", "3388 1555", "3-3-8-8,1-5-5-5"),
    ],
)
def test_a_teachers_own_numbers(client, game, typed, held):
    response = client.get(f"{game}/worksheet", query_string={"numbers": typed, "level": "easy"})
    assert response.location.partition("&")[0] == f"{game}/worksheet/{held}?own=1"


def addresses_in(page):
    return str([tag.attrs for tag in page.select("a, img, form, meta, input[readonly]")])


def test_only_the_teacher_is_told_what_was_mended_and_no_name_is_in_any_address(player):
    player.open("/worksheet")
    sheet = player.send(numbers="Pupil\tNumber\nPriya\t6140\nMateo\t127")
    assert list(map(words, sheet.select(".notice.unprinted"))) == [
        "We left out 1 row with no puzzle and 1 other column.",
        "A spreadsheet drops leading zeros, so we read 127 as 0127.",
    ]
    visited = [each.request.url for each in (*player.response.history, player.response)]
    assert not re.search("Priya|Mateo|Pupil", str(visited) + str(sheet))
    assert sheet.select_one(".to-copy")["value"].endswith("/6140,0127/play?own=1")
    form = player.open(sheet.find("a", string="Edit the list")["href"])
    assert words(form.textarea) == "6140, 0127"


@pytest.mark.parametrize("typed", ["Priya%096140%0AMateo%090127", "A%09B%0A6140%090127%0A1%092"])
def test_a_link_with_its_paste_in_it_still_opens_and_passes_it_on_nowhere(client, typed):
    response = client.get(f"/worksheet/6140,0127?own=1&typed={typed}")
    assert numbers_on(response) == ["6140", "0127"]
    assert "typed" not in addresses_in(soup(response))
    assert "Priya" not in response.text


def test_an_unclear_table_is_asked_about_and_stays_in_its_box(player):
    typed = "Name\tId\tMonday\nPriya\t4021\t6140\nMateo\t4022\t7544"
    player.open("/worksheet")
    page = player.send(numbers=typed)
    assert (player.response.status_code, page.textarea.text.strip()) == (422, typed)
    assert [words(label) for label in page.select("label:has([name=column])")] == [
        "“Id, 4021, 4022”",
        "“Monday, 6140, 7544”",
        "All of them",
    ]
    assert "Priya" not in addresses_in(page)
    player.send(numbers=typed, column="3")
    assert player.response.request.path == "/worksheet/6140,7544"


def test_the_posted_form_deals_as_the_link_does(player):
    player.open("/worksheet")
    assert len(player.send(numbers="", level="", count="", target="12").select(".sheet li")) == 20


def test_a_sheet_that_fell_short_is_mixed_and_only_its_teacher_is_told(client):
    page = soup(client.get("/worksheet/6140,7544?level=easy&short=2"))
    assert "We found none that is easy" in words(page.select_one(".unprinted.notice"))
    assert "Mixed" in words(page.select_one(".sheet"))
    assert "easy" not in words(page.select_one(".sheet")).lower()


def test_a_pupil_can_go_to_any_number_as_it_is_on_paper(client):
    links = soup(client.get("/worksheet/6140,6140,7544/play")).select(".train a")
    assert [words(link.b) for link in links] == ["1", "3"]
    board = soup(client.get(links[1]["href"])).select_one(".round")
    assert (board["data-puzzle"], "No. 3" in words(board.select_one(".label"))) == ("7544", True)


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("/worksheet?numbers=6140, 754, 5555", "Check “754”. That has 3 digits."),
        ("/24/worksheet?numbers=1 2 3 4, 1 2 3 4 5", "Check “1 2 3 4 5”. That has 5 numbers."),
        ("/worksheet?numbers=" + "6140 " * 101, "from 1 to 100"),
        ("/worksheet?count=101", "from 1 to 100"),
        ("/worksheet?level=silly", "no level called “silly”"),
        ("/24/worksheet?count=20&target=997", "only 4 hands"),
    ],
)
def test_a_fault_is_named_and_the_form_is_kept(client, address, cause):
    response = client.get(address)
    assert response.status_code == 422
    assert cause in words(soup(response).select_one(".error"))
    assert soup(response).textarea.text.strip() == address.partition("numbers=")[2].strip()


def test_an_impossible_number_is_marked_only_in_the_answers(client):
    assert "Some may be impossible" in client.get("/worksheet/6140,0123?own=1").text
    answers = soup(client.get("/worksheet/6140,0123/answers?own=1")).select(".sum")
    assert list(map(words, answers)) == ["6×1+4+0", "Impossible"]


def test_answers_past_the_budget_link_to_their_own_pages(client, monkeypatch):
    monkeypatch.setattr(worksheets, "_MAX_STEPS", 1)
    page = soup(client.get("/worksheet/1234,4321/answers"))
    assert [link["href"] for link in page.select(".sheet li a")] == ["/solve/4321"]


def test_pupils_get_a_link_of_their_own_where_impossible_is_an_answer(client, player):
    sheet = "/worksheet/0123,6140"
    shared = soup(client.get(f"{sheet}?own=1")).select_one(".share input")["value"]
    codes = {soup(client.get(f"{sheet}/show/{n}?own=1")).select_one(".qr")["src"] for n in (1, 2)}
    assert codes == {"/qr.svg?to=%2Fworksheet%2F0123,6140%2Fplay%3Fown%3D1"}
    assert "/answers" not in str(player.open(shared))
    assert words(player.open(f"{sheet}/play/1?own=1").h1) == "Make 10"
    assert "You’re right!" in words(player.send(action="impossible"))
    player.open(f"{sheet}/play/2?own=1")
    assert "your one try" in words(player.send(action="impossible"))
    assert "1 of 2 solved" in words(player.open(shared))


def test_the_projector_shows_working_and_stops_at_its_end(client):
    page = soup(client.get("/worksheet/7544,6140/show/2?reveal=1"))
    assert "6×1 = 6, then 6+4 = 10" in words(page)
    assert not page.select("a[href*=answers], #onward[href]")


def test_a_sheet_names_its_level_and_trick_and_says_when_it_fell_short(player):
    assert words(player.open("/worksheet?level=hard").h1) == "Make 10 Hard"
    page = player.open("/worksheet?level=easy&trick=fraction&count=4")
    assert words(page.h1) == "Make 10 Mixed, Fractions"
    assert "We found none that is easy" in words(page)
    page = player.open("/worksheet?level=expert&with=reorder,factorial,sqrt")
    numbers = [words(b) for b in page.select(".sheet li b")]
    levels = [solve(puzzle(n, on="reorder,factorial,sqrt")).level for n in numbers]
    # The search is random, and may run out before it has 20. With no count asked for, that will do.
    assert 0 < len(levels) <= 20
    short = re.search(r"only (\d+) expert .* last (\d+) may be from other levels", words(page))
    said = (0, len(levels)) if "none that is" in words(page) else (len(levels), 0)
    promised, others = map(int, short.groups()) if short else said
    assert promised + others == len(levels)
    # The others may never have been rated, so any of them can be expert too.
    assert levels[:promised] == ["expert"] * promised


def test_a_sheet_has_a_worked_example_and_a_typed_list_can_be_edited(player):
    page = player.open("/24/worksheet?numbers=3 3 8 8, 1 2 3 4&target=10")
    hand = words(page.select_one(".example")).removeprefix("For example, ").partition(" makes")[0]
    assert judge(puzzle(hand, 10), words(page.select_one(".example b"))).correct
    form = player.open(page.find("a", string="Edit the list")["href"])
    assert (words(form.textarea), form.select_one("#target")["value"]) == ("3 3 8 8, 1 2 3 4", "10")
