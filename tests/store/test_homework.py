"""The clock starts on Friday 25 December 2026, at 8 in the morning in Sydney."""

import csv
import re

import pytest

from make10web.numbergame.difficulty import LEVELS
from make10web.web.pages.room import term
from tests.helpers import names, soup, words
from tests.player import DATA, Player
from tests.store.room import RIGHT, Room

DAY = 24 * 3600


@pytest.fixture
def room(app, clock):
    return Room(app, clock, "Bo", "ann", "Cy", teacher="1", title="8B")


def set_homework(room, due="2026-12-28", **fields):
    response = room.post(room.host, "/homework", due=due, **(fields or {"number": "6140, 1234"}))
    return response.location or words(soup(response))


def do(pupil, address, hints=0):
    pupil.open(address)
    for _ in range(hints):
        pupil.send(action="hint")
    return pupil.send(guess=pupil.answer())


def table(room):
    rows = room.host.open(f"{room.address}/term").select(".term tbody tr")
    return [(words(row.th), [words(cell) for cell in row.select("td")]) for row in rows]


def sheet(room):
    text = room.host.client.get(f"{room.address}/term.csv").data.decode("utf-8-sig")
    return list(csv.reader(text.splitlines()))


def dealt(room, address):
    return [words(cell) for cell in room.host.open(address).select("thead th")][2:]


def test_absent_late_and_helped_are_told_apart_from_0(room, clock):
    bo, ann, cy = room.members
    room.start(number="6140")
    room.solve(ann)
    room.manage("end")
    homework = set_homework(room)
    do(ann, f"{homework}/1", hints=1)
    bo.open(f"{homework}/1")
    bo.send(action="give-up")
    bo.send(guess=RIGHT["6140"])
    clock.set("2026-12-29T00:00+11:00")
    do(ann, f"{homework}/2")
    room.join("=Di")
    assert table(room) == [
        ("=Di", ["–", "–"]),
        ("ann", ["1", "2 1 helped, 1 late"]),
        ("Bo", ["0", "0"]),
        ("Cy", ["0", "–"]),
    ]
    assert sheet(room) == [
        [
            "name",
            "Race 1 (2026-12-25, of 1)",
            "Homework 1 (due 2026-12-28, of 2)",
            "Homework 1 helped",
            "Homework 1 late",
        ],
        ["'=Di", "", "", "", ""],
        ["ann", "1", "2", "1", "1"],
        ["Bo", "0", "0", "0", "0"],
        ["Cy", "0", "", "", ""],
    ]
    assert "1 is marked late" in words(ann.open(homework))
    assert not names(cy.open(homework), "ann")


def test_late_goes_by_the_tap_and_follows_the_date(room, clock):
    bo, ann, _ = room.members
    homework = set_homework(room)
    clock.set("2026-12-28T23:59:50+11:00")
    ann.open(f"{homework}/1")
    address, form = ann.form()
    clock.advance(9 * DAY)
    ann.client.post(address, data=form | {"guess": RIGHT["6140"], "elapsed": 99}, headers=DATA)
    do(bo, f"{homework}/1")
    assert table(room)[:2] == [("ann", ["1"]), ("Bo", ["1 1 late"])]
    for due, cells in [("8/1/27", [["1"], ["1"]]), ("2026-12-27", [["1 1 late"]] * 2)]:
        room.post(room.host, "/homework/1", action="move", due=due)
        assert [row[1] for row in table(room)[:2]] == cells


def test_homework_has_hints_and_give_up_and_no_clock_or_places(room, clock):
    bo, *_ = room.members
    homework = set_homework(room)
    page = bo.open(f"{homework}/1")
    assert {each["value"] for each in page.select("[name=action]")} == {"hint", "give-up", "skip"}
    clock.advance(7)
    pages = [page, bo.send(guess=RIGHT["6140"]), do(bo, f"{homework}/2"), bo.open(homework)]
    assert not [each for each in pages if re.search(r"\d s\b|left|[Tt]ime|1st", words(each.main))]
    assert "All 2!" in words(pages[-1])


def test_a_list_with_an_impossible_number_has_no_hint_to_give_that_away(room):
    bo, *_ = room.members
    homework = set_homework(room, number="0123 6140")
    assert not bo.open(f"{homework}/1").select("[value=hint]")
    bo.send(action="impossible")
    assert table(room)[1] == ("Bo", ["1"])


def test_a_pupil_finds_what_is_due_until_it_is_done_even_beside_a_race(room, clock):
    def due(address):
        return [words(each.b) for each in bo.open(address).select(".homework a")]

    bo, *_ = room.members
    later, sooner = (
        set_homework(room, "2027-01-08"),
        set_homework(room, "2026-12-26", number="6140"),
    )
    both = ["Homework 2, due tomorrow", "Homework 1, due Fri 8 Jan"]
    assert due("/") == due(room.address) == both
    room.start()
    do(bo, f"{sooner}/1")
    room.solve(bo)
    assert (room.data()["race"], room.table()[0][:2]) == (1, ("Bo", 1))
    clock.set("2027-01-09T08:00+11:00")
    assert due("/") == ["Homework 1, was due Fri 8 Jan"]
    assert "marked late" in words(bo.open(later))
    assert len(due(f"{room.address}/homework")) == 2
    assert not room.join("New").open("/").select(".homework")


def test_deleting_names_whose_results_go_and_its_number_is_never_used_again(room):
    bo, ann, _ = room.members
    homework = set_homework(room)
    ann.open(f"{homework}/1")
    address, waiting = ann.form()
    do(bo, f"{homework}/1")
    asked = room.post(room.host, "/homework/1", action="delete")
    assert (asked.status_code, "the 1 pupil who began it" in asked.text) == (409, True)
    for _ in range(2):
        done = room.post(room.host, "/homework/1", action="delete", shown=1)
        assert "Homework 1 is deleted" in words(room.host.open(done.location))
    assert set_homework(room).endswith("/homework/2")
    assert ann.client.post(address, data=waiting | {"guess": RIGHT["6140"]}).status_code == 410
    assert {cells[0] for _, cells in table(room)} == {"–"}


def test_a_second_tap_sets_nothing_more(room):
    room.host.open(f"{room.address}/homework")
    address, form = room.host.form()
    posts = [form | {"due": "2027-01-01", "count": count} for count in (5, 5, 6)]
    assert [room.host.client.post(address, data=each).location[-1] for each in posts] == list("112")


@pytest.mark.parametrize(
    ("due", "cause"),
    [
        ("", "must be a date"),
        ("Friday", "must be a date"),
        ("24/12/2026", "too early"),
        ("2062-01-01", "a year"),
    ],
)
def test_a_bad_date_is_explained_and_the_numbers_stay(room, due, cause):
    assert re.search(f"{cause}.*6140, 1234", set_homework(room, due))


def test_a_worksheet_becomes_homework(room):
    link = room.host.open("/worksheet/7544,6140?target=12").find("a", string="Set as homework")
    page = room.host.open(room.host.open(link["href"]).select_one("main .rows a")["href"])
    fields = {
        "number": page.select_one("#number").text,
        "target": page.select_one("#target")["value"],
    }
    room.host.send(due=page.select_one("#due")["value"], **fields)
    assert re.search("due Fri 1 Jan.*Make 12.*7544 6140", words(room.host.page))


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"count": 2},
        {"count": 20},
        {"without": "join,power"},
        {"trick": "zero"},
        {"level": "hard"},
    ],
)
def test_dealt_work_runs_from_easy_to_hard(room, fields):
    fields = {"count": 5} | fields
    homework = dealt(room, set_homework(room, **fields))
    room.start(**fields)
    room.manage("end")
    for numbers in (homework, list(dict.fromkeys(row["puzzle"] for row in room.rows()))):
        solved = [
            room.host.client.get(f"/solve/{n}.json", query_string=fields).json for n in numbers
        ]
        assert len(set(numbers)) == fields["count"]
        assert [each["difficulty"] for each in solved] == sorted(s["difficulty"] for s in solved)
        assert solved[0]["level"] == fields.get("level", "easy")
        assert solved[-1]["level"] in LEVELS[1 if "trick" in fields else 2 :]


def test_a_waiting_pupil_has_the_rules_and_a_worked_example(room):
    assert re.search(
        r"Use each digit once.*For example, \d{4} makes 10: .*, since", words(room.members[0].page)
    )


def test_the_hardest_tricks_need_enough_rounds_and_can_be_set(room):
    def named():
        return room.host.open(f"{room.address}/term").select(".hardest li")

    homework = set_homework(room, trick="fraction", count=4)
    for pupil in room.members:
        assert not named()
        for nth in range(1, 5):
            do(pupil, f"{homework}/{nth}", hints=nth > 1)
    row = named()[0]  # Every such number needs division too, which ties with it.
    assert "3 of 12 rounds solved with no hints" in words(row)
    assert room.host.open(row.a["href"]).select_one("#trick [selected]")["value"] == "fraction"


def test_a_long_term_goes_on_in_blocks_and_the_csv_has_all_of_it(room, monkeypatch):
    for _ in range(13):
        set_homework(room)
    monkeypatch.setattr(term, "MOST_CELLS", 4 * 12)
    page = room.host.open(f"{room.address}/term")
    assert [len(each.select("thead a")) for each in page.select(".term")] == [10, 2]
    assert ("leaves out the first 1 piece" in words(page), len(sheet(room)[0])) == (True, 40)


def test_the_projector_has_counts_and_nothing_of_the_term(room, clock):
    set_homework(room)
    room.start()
    clock.advance(60)
    wall = room.host.open(f"{room.address}/projector?names=now")
    assert "3 still racing. 3 out of signal or away. Answers" in words(wall)
    wall.select_one(".names").extract()
    assert not re.search("ann\\b|[Hh]omework|/term", str(wall.main))


def test_a_friends_room_has_no_homework(app, clock):
    friends = Room(app, clock)
    assert friends.post(friends.host, "/homework", due="2027-01-01").status_code == 403


def test_a_pupil_is_shown_their_card_and_comes_back_with_it(room, app):
    bo, *_ = room.members
    card, homework = words(bo.page.select_one(".own-card .plate")), set_homework(room)
    do(bo, f"{homework}/1")
    for is_locked in (False, True):
        laptop = Player(app.test_client())
        laptop.open(homework)
        if not is_locked:
            assert "Is that you?" in words(laptop.send(name="bo"))
        laptop.send(code=card)
        assert "Playing as Bo" in words(laptop.send())
        room.manage("lock")
    do(laptop, f"{homework}/2")
    assert table(room) == [("ann", ["–"]), ("Bo", ["2"]), ("Cy", ["–"])]


def test_a_pupil_with_no_card_asks_and_the_teacher_starts_from_them(room, clock):
    bo, *_ = room.members
    homework = set_homework(room)
    do(bo, f"{homework}/1")
    for _ in range(2):  # The first laptop is wiped before the teacher looks.
        clock.advance(DAY)
        laptop = room.join("Bo", taken="Bo", action="ask")
    assert "give you back Bo’s place" in words(laptop.page)
    do(laptop, f"{homework}/2")
    assert "2 pupils want a place back" in words(room.host.open(room.address))
    assert "last here on Sat 26 Dec" in words(room.host.open(f"{room.address}/manage"))
    for link in room.host.page.select("a[href*='action=give']"):
        room.host.open(link["href"])
        assert "now one, as Bo" in words(room.host.send(action="give"))
    assert ("Bo", ["2"]) in table(room)
    assert "All 2!" in words(laptop.open(homework))
    assert "place back" not in words(room.host.open(room.address))


@pytest.mark.parametrize("order", [("Bo", "New"), ("New", "Bo")])
@pytest.mark.parametrize("is_back_on_first", [False, True])
def test_two_places_join_on_the_device_in_use_whichever_way_round(
    room, clock, order, is_back_on_first
):
    clock.advance(DAY)
    in_use = room.join("New")
    if is_back_on_first:
        clock.advance(DAY)
        (in_use := room.members[0]).open(room.address)
    assert "now one, as Bo" in room.manage("give", member=order[0], to=order[1])
    assert "Playing as Bo" in words(in_use.open(room.address))


def test_a_teacher_can_refuse_a_request(room):
    room.join("Bo", taken="Bo", action="ask")
    room.join("Bo", taken="Bo", action="ask")
    assert "Bo 3 stays as they are" in room.manage("refuse", member="Bo 3")
    assert re.findall(r"(Bo \d) says", words(room.host.page)) == ["Bo 2"]


def test_a_pupil_who_asks_and_then_finds_their_card_keeps_their_place(room, clock):
    card, laptop = room.members[0].card(), room.join("Bo", taken="Bo", action="ask")
    clock.advance(60)
    laptop.use_card(card)
    laptop.open(room.address)
    clock.advance(DAY)
    room.manage("give", member="Bo", to="Bo 2")
    assert ("Playing as Bo" in words(laptop.open(room.address)), laptop.card()) == (True, card)


def test_nobody_is_offered_a_request_that_the_teacher_would_not_get(room):
    room.manage("remove", member="Cy")
    offered = [bool(room.join(name).page.select("[value=ask]")) for name in ("Bo", "Cy", "Host")]
    assert offered == [True, False, False]


def test_removing_on_the_projector_says_nothing_of_a_pupils_work(room):
    do(room.members[0], f"{set_homework(room)}/1")
    roll = room.host.open(f"{room.address}/projector?names=now").select(".names a")
    asks = [room.host.open(each["href"]).find("a", string="Remove")["href"] for each in roll]
    assert len({words(room.host.open(each).select_one("main h1 + p")) for each in asks}) == 1


@pytest.mark.parametrize("is_in_a_room", [True, False])
def test_the_next_pupil_is_warned_before_joining_with_anothers_card(
    room, app, clock, player, is_in_a_room
):
    laptop, other = room.members[0] if is_in_a_room else player, Room(app, clock, teacher="1")
    card = laptop.card()
    laptop.open(laptop.open(other.address).find("a", string="That’s not me")["href"])
    laptop.send()
    assert card not in words(laptop.send(name="Ed")).replace("-", "")
