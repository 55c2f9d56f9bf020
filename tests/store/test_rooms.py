import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from make10web.play import places
from make10web.play.work import Race
from make10web.store.database import Unavailable
from make10web.web.playing import board
from make10web.web.serving.address_limit import NEW_ROOMS, WRONG_CODES
from tests.helpers import names, soup, words
from tests.player import DATA, SCRIPT, Player
from tests.store.room import RIGHT, Room

DAY = 24 * 3600


@pytest.fixture
def room(app, clock):
    return Room(app, clock, "Ann", "Bo")


def test_most_solved_wins_then_the_clock_and_ties_share_a_place(room):
    ann, bo = room.members
    room.start()
    room.solve(room.host)
    room.solve(ann)
    room.solve(bo, 0)
    room.solve(room.host, 7)
    assert room.table() == [("Host", 2, 9), ("Ann", 1, 2), ("Bo", 1, 2)]
    assert [p["place"] for p in room.data()["players"]] == [1, 2, 2]
    for player in (ann, bo):
        assert room.data()["open"]
        player.open(f"{room.address}/play")
        player.send(action="done")
    assert not room.data()["open"]
    assert "Host 1+2+3+4 7.0 s Ann not solved" in words(bo.page)
    assert "Host 1 Ann 0" in words(bo.page)


def test_no_number_shows_before_its_player_starts_and_no_answer_while_it_is_open(room, clock):
    ann, _ = room.members
    ann.win("/play/6140")
    room.post(room.host, action="start", number="6140")
    late = room.join("Late")
    clock.advance(1)
    for address in ("", "/play", "/race/1/1", ".json"):
        assert not names(ann.open(room.address + address), "6140")
    clock.advance(60)
    room.solve(room.host)
    last = room.join("Last")
    for address in ("/play", "/race/1/1", ""):
        assert not names(last.open(room.address + address), "6140")
    last.send(action="go")
    room.solve(last, 3)
    assert room.table()[0] == ("Last", 1, 3)
    for player in (room.host, ann, late):
        for address in ("", "/play", ".csv", "/projector/1"):
            assert not re.search(
                r"/solve/|6[*×]1|Yes, it", str(player.open(room.address + address))
            )


def test_it_cannot_be_done_is_an_answer_with_one_try(room):
    ann, bo = room.members
    room.start(number="0123 6140")
    for _ in range(2):
        ann.open(f"{room.address}/play")
        ann.send(action="impossible")
    room.post(ann, "/race/1/2", guess=RIGHT["6140"])
    room.post(bo, "/race/1/2", guess=RIGHT["6140"], action="hint")
    assert {name: solved for name, solved, _ in room.table()} == {"Ann": 1, "Bo": 1, "Host": 0}


def test_an_answer_made_in_time_counts_for_a_day_even_after_a_rematch(room, clock):
    forms = []
    room.start(number="6140", minutes="2")
    for player in (*room.members, room.host):
        player.open(f"{room.address}/play")
        forms.append(player.form())

    def arrive(player, form, elapsed):
        data = form[1] | {"guess": RIGHT["6140"], "elapsed": elapsed}
        return player.client.post(form[0], data=data, headers=SCRIPT).status_code

    clock.advance(600)
    assert "Ann hasn’t reported yet" in words(room.host.open(room.address))
    room.post(room.host, action="rematch")
    assert (room.data()["race"], arrive(room.members[0], forms[0], 50)) == (2, 200)
    assert arrive(room.host, forms[2], 1201) == 422
    clock.advance(DAY)
    assert arrive(room.members[1], forms[1], 10) == 410
    assert "Ann 1 Host you 0 Bo 0" in words(room.host.open(room.address))


def test_two_people_pressing_start_make_one_race_and_two_with_one_name_are_told_apart(room):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(room.join, ["Sam", "sam"]))
        list(
            pool.map(lambda p: room.post(p, action="start", count="3"), [room.host, *room.members])
        )
    assert room.data()["race"] == 1
    assert "Ann\ufe0f 2" in words(room.join("Ann\ufe0f").page)
    assert {"sam", "sam 2"} < {name.lower() for name, *_ in room.table()}


def test_a_pupil_sees_only_themselves_and_the_leaders_and_has_no_powers(app, clock):
    room = Room(app, clock, "P-one", "P-two", "P-three", "P-four", "P-five", teacher="1")
    last = room.members[-1]
    assert "P-one" not in str(last.open(room.address))
    assert room.post(last, action="start").status_code == 403
    room.start()
    for pupil in room.members:
        room.solve(pupil)
    assert not names(room.host.open(f"{room.address}/projector"), "P-(one|two|three|four|five)")
    pages = [str(last.open(room.address + end)) for end in ("/play", "", ".json")]
    room.manage("end")
    for page in [*pages, str(last.open(room.address))]:
        assert "P-three" in page
        assert "P-four" not in page
    for end in (".csv", "/manage", "/projector", "/projector/1", "/news?view=wall"):
        assert last.client.get(room.address + end).status_code == 403
    assert room.post(last, "/manage", action="delete").status_code == 403
    stranger = app.test_client()
    for end in ("", ".json", "/play", "/news", "/race/1/1"):
        response = stranger.get(room.address + end, follow_redirects=True)
        assert not names(response.text, "P-(one|two|three|four|five)")
        assert response.headers["X-Robots-Tag"] == "noindex"


def test_a_nickname_stays_text(app, clock):
    room = Room(app, clock, "=1+1", "<b>", "\u202eمريم\u200f", teacher="1")
    for bad, cause in [("\u200f ", "Type a nickname"), ("x" * 25, "24 characters")]:
        page = room.join(bad).page
        assert (cause in words(page), page.select_one("#name")["value"]) == (True, bad)
    room.start(number="6140")
    room.manage("end")
    assert [words(name) for name in room.host.open(room.address).select(".standings bdi")] == [
        "<b>",
        "=1+1",
        "مريم",
    ]
    assert [row["name"] for row in room.rows()] == [
        "<b>",
        "'=1+1",
        "مريم",
    ]


def test_the_host_renames_removes_locks_and_deletes(room, monkeypatch):
    ann, bo = room.members
    room.manage("rename", member="Ann", name="bo")
    room.manage("remove", member="Bo")
    assert [name for name, *_ in room.table()] == ["Host", "bo 2"]
    assert "removed you" in words(bo.open(room.address))
    monkeypatch.setattr(places, "MAX_PLAYERS", 2)
    stranger = Player(room.app.test_client())
    assert "is full" in words(stranger.open(room.address))
    room.manage("lock")
    assert "is locked" in words(stranger.open(room.address))
    room.manage("delete")
    assert "no room with that code" in words(ann.open(room.address))


def test_a_place_is_given_back_with_its_races_and_nothing_else(room):
    ann, _ = room.members
    ann.win("/play/7544")
    room.start()
    room.solve(ann)
    new = room.join("Ann")
    room.manage("give", member="Ann", to="Ann 2")
    room.solve(new)
    assert (room.table()[0][:2], len(room.table())) == (("Ann", 2), 3)
    assert (new.progress()["solved"]["10"], ann.progress()["solved"]["10"]) == (
        ["1234", "6140"],
        ["7544"],
    )
    assert ann.client.get(f"{room.address}.json").status_code == 403


def test_linking_leaves_one_member_with_the_role_or_the_removal_and_deleting_leaves(room):
    (ann, bo), cy = room.members, room.join("Cy")
    room.manage("remove", member="Cy")
    room.host.link_to(ann, merge="1")
    bo.link_to(cy, merge="1")
    assert room.table(ann) == [("Host", 0, None)]
    assert ann.client.get(f"{room.address}.csv").status_code == 200
    assert "removed you" in words(bo.open(room.address))
    di = room.join("Di")
    ann.do("delete")
    assert room.table(di) == [("Di", 0, None)]


def test_a_poll_is_empty_until_there_is_news(room):
    ann, _ = room.members
    poll = ann.open(room.address).select_one("#live")["hx-get"]
    assert ann.client.get(poll, headers=SCRIPT).status_code == 204
    room.join("Cy")
    assert "Cy" in ann.client.get(poll, headers=SCRIPT).text
    room.start()
    assert ann.client.get(poll, headers=SCRIPT).headers["HX-Redirect"] == f"{room.address}/play"


def test_a_room_is_on_the_home_page_and_goes_after_90_days_unused(room, clock, count):
    code = room.address.rpartition("/")[2]
    assert room.host.open("/").select_one(f"a[href='{room.address}']")
    for days, rooms in [(89, 1), (89, 1), (91, 0)]:
        clock.advance(days * DAY)
        room.host.open(f"/join?code={code[:3].lower()} - {code[3:]}")
        assert count("rooms") == rooms


def test_wrong_codes_and_new_rooms_are_limited_but_never_keep_a_member_out(room, client):
    for _ in range(WRONG_CODES.most):
        client.get("/room/AAAAAA.json")
    assert client.get(room.address).status_code == 429
    assert room.data()
    room.address = "/room"
    statuses = [room.post(room.host, name="Host").status_code for _ in range(NEW_ROOMS.most)]
    assert statuses[-2:] == [303, 429]


def test_linking_a_laptop_that_was_in_the_same_race_costs_no_win_and_gains_no_time(room, clock):
    ann, _ = room.members
    room.start()
    room.solve(ann, 40)
    clock.advance(20)
    laptop = room.join("Laptop")
    laptop.send(action="go")
    laptop.send(guess="6+1+4+0")
    laptop.send(action="done")
    laptop.link_to(ann, merge="1")
    clock.advance(1)
    room.solve(ann)
    assert (room.table()[0], len(room.table())) == (("Ann", 2, 62), 3)


def test_a_race_that_everyone_finished_never_opens_again(app, clock):
    room = Room(app, clock, "Ann", teacher="1")
    room.start(number="6140")
    room.solve(room.members[0])
    room.manage("remove", member="Ann")
    assert not room.data()["open"]


def test_an_earlier_races_csv_leaves_out_an_answer_made_after_done(room, clock):
    ann, _ = room.members
    room.start(number="6140")
    room.post(ann, "/race/1/1", action="done")
    clock.advance(1)
    room.post(ann, "/race/1/1", guess=RIGHT["6140"])
    room.manage("end")
    room.post(room.host, action="rematch")
    assert {(r["race"], r["solved"], r["place"]) for r in room.rows("?race=1")} == {("1", "0", "")}


def test_a_rematch_that_cannot_be_dealt_shows_the_form(room):
    room.start(number="6140", target="9973", without="join,power")
    room.manage("end")
    response = room.post(room.host, action="rematch")
    assert (response.status_code, "Try another target" in response.text) == (422, True)
    assert 'value="start"' in response.text


def test_a_move_and_its_score_are_stored_together_or_not_at_all(room, monkeypatch):
    def fail(*_):
        raise Unavailable

    ann, _ = room.members
    room.start()
    with monkeypatch.context() as patch:
        patch.setattr(Race, "showing", fail)
        room.solve(ann)
    assert (ann.response.headers["Make10-Saved"], ann.progress()["rounds"]) == ("later", [])
    ann.send(guess=RIGHT["6140"])
    assert room.table()[0][:2] == ("Ann", 1)


def test_a_right_answer_after_the_host_ended_the_race_is_called_right_and_late(room, clock):
    ann, _ = room.members
    room.start()
    ann.open(f"{room.address}/play")
    address, form = ann.form()
    room.manage("end")
    clock.advance(9)
    late = form | {"guess": RIGHT["6140"], "elapsed": 50}
    assert ann.client.post(address, data=late, headers=DATA).json["notice"] == (
        "6140: Your answer, 6*1+4+0, was right, but doesn’t count: "
        "Race 1 had ended for you by then."
    )


def test_among_friends_only_one_who_has_finished_can_end_a_race(room, clock):
    ann, bo = room.members
    room.start(number="6140")
    room.solve(ann)
    assert room.post(bo, "/manage", action="end").status_code == 403
    poll = ann.open(room.address).select_one("#live")["hx-get"]
    assert "2 still racing. " in words(ann.page)
    clock.advance(30)
    room.host.open(room.address)
    news = words(soup(ann.client.get(poll, headers=SCRIPT)))
    assert re.search("1 out of signal or away.*Bo out of signal", news)
    room.post(ann, "/manage", action="end")
    assert not room.data()["open"]


def test_a_page_that_asks_by_the_clock_hears_of_a_lost_signal(app, clock):
    room = Room(app, clock, "Ann", teacher="1")
    room.start()
    poll = room.host.open(f"{room.address}/projector").select_one("#live")["hx-get"]
    assert room.host.client.get(poll).status_code == 204
    clock.advance(30)
    assert "1 out of signal or away. " in words(soup(room.host.client.get(poll)))


def test_a_rematch_deals_what_it_says_in_the_game_on_screen(room):
    room.start(count="2", level="hard", minutes="2", target="12")
    room.manage("end")
    assert "deals 2 hard numbers: make 12, in 2 minutes" in words(room.host.open(room.address))
    room.address = f"/24{room.address}"
    assert "deals 2 hard hands: make 24, in 2 minutes" in words(room.host.open(room.address))
    room.post(room.host, action="rematch")
    room.clock.advance(4)
    assert "-" in room.host.open(f"{room.address}/play").select_one(".round")["data-puzzle"]


def test_one_answer_has_one_time_and_an_absent_player_has_no_score(room, clock):
    ann, _ = room.members
    room.start(number="6140")
    clock.advance(61.5)
    room.solve(ann, 2)
    room.join("Late")
    room.manage("end")
    page = words(ann.open(room.address))
    assert set(re.findall(r"\d+ min [\d.]+ s|[\d.]+ s\b", page)) == {"1 min 3.5 s"}
    assert "Not in this race: Late." in page
    assert {row["name"]: (row["solved"], row["seconds"]) for row in room.rows()} == {
        "Ann": ("1", "63.5"),
        "Bo": ("0", ""),
        "Host": ("0", ""),
        "Late": ("", ""),
    }


def test_a_renamed_pupil_reads_the_new_name(app, clock):
    room = Room(app, clock, "Rude", teacher="1")
    (pupil,) = room.members
    poll = pupil.page.select_one("#live")["hx-get"]
    assert "That player is now Ann." in room.manage("rename", member="Rude", name="Ann")
    assert "You’re in, as Ann." in words(soup(pupil.client.get(poll, headers=SCRIPT)))


def test_any_race_can_be_gone_through_and_downloaded_later(app, clock):
    room = Room(app, clock, "Ann", "Bo", "Cy", teacher="1", title="8B Maths")
    room.start(number="6140")
    for pupil, guess in zip(room.members, ["6*1+4+0", "6/1+4-0", "6 * 1+4+0"], strict=True):
        room.post(pupil, "/race/1/1", guess=guess)
    room.start(number="1234")
    room.manage("end")
    listed = room.host.open(f"{room.address}/races?wall=1").select("main .rows a")
    review = words(room.host.open(listed[1]["href"]).select_one(".wall-ways"))
    assert re.fullmatch("6×1.4.0 found by 2 .* The same idea: 6÷1.4−0 by 1", review)
    assert [(row["race"], row["solved"]) for row in room.rows("?race=all")] == [
        *[("1", "1")] * 3,
        *[("2", "0")] * 3,
    ]
    for address in ("", "/projector", "/manage", "/races", "/races/1"):
        assert "8B Maths" in words(room.host.open(room.address + address).main)
    for page in (room.members[0].open("/"), Player(app.test_client()).open(room.address)):
        assert "8B Maths" in words(page)


def test_races_won_follow_late_answers_removals_and_their_undoing(room, clock):
    def won():
        rows = room.host.open(room.address).select(".wins tbody tr")
        return {words(row.bdi): int(words(row.td)) for row in rows}

    ann, bo = room.members
    room.start(number="6140")
    ann.open(f"{room.address}/play")
    room.solve(bo, 9)
    room.manage("end")
    room.start(number="1234")
    room.manage("end")
    assert won() == {"Host": 0, "Ann": 0, "Bo": 1}
    ann.send(guess=RIGHT["6140"], elapsed=30)
    assert won() == {"Host": 0, "Ann": 1, "Bo": 0}
    room.manage("remove", member="Ann")
    assert won() == {"Host": 0, "Bo": 1}
    room.manage("restore", member="Ann")
    assert won() == {"Host": 0, "Ann": 1, "Bo": 0}


def test_a_pasted_list_that_was_mended_is_shown_before_it_is_raced(room):
    response = room.post(room.host, action="start", number="1\t127 2\t6140")
    assert soup(response).select_one("#number").text.strip() == "0127, 6140"
    assert ("127 as 0127" in response.text, room.data()["race"]) == (True, None)


def test_in_a_crowd_a_friend_is_sent_only_what_changes_for_them(app, clock):
    room = Room(app, clock, *(f"P{n}" for n in range(15)))
    room.start()
    for member in room.members[:13]:
        room.solve(member)
    room.manage("end")
    page = room.members[0].open(room.address)
    assert len(page.select(".standings tbody tr")) == 12
    assert len(page.select_one(".answers").select("bdi")) == 3
    poll = page.select_one("#live")["hx-get"]
    room.members[-1].open(room.address)  # The last is back, but isn't on this page.
    assert room.members[0].client.get(poll).status_code == 204
    room.members[1].open(room.address)
    assert room.members[0].client.get(poll).status_code == 200
    assert len(room.members[0].open(f"{room.address}/races/1").select(".answers bdi")) == 2 * 16


def test_a_move_reads_each_thing_once_and_a_quiet_poll_makes_one_query(app, clock):
    def reads(work):
        said = []
        engine, note = app.extensions["database"].engine, lambda *each: said.append(each[2])
        event.listen(engine, "before_cursor_execute", note)
        assert work().status_code in (200, 204)
        event.remove(engine, "before_cursor_execute", note)
        return [found[1] for sql in said if (found := re.match(r"SELECT (\w+)\.", sql))]

    room = Room(app, clock, "Ann", "Bo", teacher="1")
    ann, bo = room.members
    room.start()
    poll = bo.open(f"{room.address}/play").select_one("#live")["hx-get"]
    ann.open(f"{room.address}/play")
    address, form = ann.form()
    wrong = form | {"guess": "6+1+4+0"}
    ann.client.post(address, data=wrong, headers=DATA)
    bo.client.get(poll)
    clock.advance(3)
    assert reads(lambda: bo.client.get(poll)) == ["rooms"]
    moved = reads(
        lambda: ann.client.post(address, data=form | {"guess": RIGHT["6140"]}, headers=DATA)
    )
    assert (moved.count("devices"), moved.count("rounds")) == (1, 1)


def test_one_write_notes_that_a_whole_class_is_still_there(app, clock):
    room, writes = Room(app, clock, *"ABCDEFGH", teacher="1"), []
    room.start()
    polls = [
        each.open(f"{room.address}/play").select_one("#live")["hx-get"] for each in room.members
    ]

    @event.listens_for(app.extensions["database"].engine, "before_cursor_execute")
    def note(connection, cursor, sql, *_):
        if sql.startswith("UPDATE members"):
            writes.append(sql)

    def keep_polling(pupils, seconds):
        for _ in range(seconds // 2):
            clock.advance(2)
            for pupil, poll in zip(room.members[:pupils], polls, strict=False):
                assert pupil.client.get(poll).status_code == 204

    keep_polling(8, seconds=30)
    assert len(writes) == 3  # One in each 10 s.
    keep_polling(6, seconds=16)
    assert "out of signal" not in words(room.host.open(room.address))
    keep_polling(6, seconds=6)
    assert "2 out of signal or away" in words(room.host.open(room.address))


def test_a_pupil_who_left_the_lobby_is_not_put_back_by_anothers_poll(app, clock):
    room = Room(app, clock, "Ann", "Bo", teacher="1")
    ann, bo = room.members
    clock.advance(9)
    ann.open(room.address)
    room.post(ann, "/news")
    clock.advance(2)
    bo.open(room.address)
    room.start()
    assert "1 still racing" in words(room.host.open(room.address))


def test_two_tabs_that_answer_at_once_both_count(app, clock, monkeypatch):
    def other_tab_first(*arguments):
        monkeypatch.setattr(board, "decide", decide)
        with ThreadPoolExecutor(1) as pool:
            pool.submit(room.post, room.host, "/race/1/2", guess=RIGHT["1234"]).result()
        return decide(*arguments)

    room, decide = Room(app, clock), board.decide
    room.start()
    monkeypatch.setattr(board, "decide", other_tab_first)
    room.post(room.host, "/race/1/1", guess=RIGHT["6140"])
    assert (room.table()[0][1], room.data()["open"]) == (2, False)
