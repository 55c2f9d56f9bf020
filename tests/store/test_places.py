"""A place belongs to a player, and nothing moves or loses one unasked."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from make10web.play import places
from make10web.store import tables
from make10web.web.playing import board
from tests.helpers import soup, words
from tests.player import DATA, Player
from tests.store.room import Room


@pytest.fixture
def room(app, clock):
    """A class, after a race that Ann won."""
    room = Room(app, clock, "Ann", "Bo", teacher="1", title="8B")
    room.start(number="6140")
    room.solve(room.members[0])
    room.manage("end")
    return room


def status(player, room, ending=".json"):
    return player.client.get(room.address + ending).status_code


@pytest.mark.parametrize("has_own_place", [False, True])
def test_linking_without_them_takes_nobodys_place_or_role(room, other, has_own_place):
    (ann, bo), teacher = room.members, room.host
    room.host = room.add_host()
    phone, before = bo if has_own_place else other, room.table()
    for laptop in (ann, teacher):
        laptop.open(phone.link_address())
        assert re.search("Places in rooms stay as they are|stays with the card", words(laptop.page))
        laptop.send()
        assert status(laptop, room, ".csv") == 403
    assert (room.table(), phone.progress()["solved"]["10"]) == (before, [])


@pytest.mark.parametrize("action", ["forget", "delete"])
def test_forgetting_says_what_a_room_will_lose_and_leaves_a_count(room, action):
    ann, _ = room.members
    room.app.extensions["database"].write(
        lambda c: c.execute(tables.players.update(), {"card": None})
    )
    form = ann.open("/progress").select_one(f"[value={action}]").parent
    assert "the name Ann and its results in 1 race go from the standings" in words(form)
    ann.do(action)
    assert [row["name"] for row in room.rows()] == ["Bo"]
    assert "1 player has left" in words(room.host.open(room.address))


@pytest.mark.parametrize("action", ["forget", "delete"])
def test_a_room_is_never_left_without_a_host_unawares(room, action):
    second = room.add_host()
    assert "only host" not in words(room.host.open("/progress"))
    second.do("delete")
    assert "only host of 8B" in words(room.host.send(action=action))
    assert status(room.host, room, ".csv") == 200


def test_a_friend_who_opens_the_host_link_is_just_a_host_too(app, clock):
    room = Room(app, clock, "Ann")
    room.start(number="6140")
    room.solve(ann := room.members[0])
    before = room.table()
    room.add_host(ann)
    assert (room.table(), status(ann, room, ".csv"), len(room.rows())) == (before, 200, 2)


def test_a_pupil_who_becomes_a_host_keeps_their_results(room):
    room.add_host(room.members[0])
    assert room.table()[0][:2] == ("Ann", 1)


@pytest.mark.parametrize(("action", "then"), [("remove", 403), ("demote", 200)])
def test_a_host_is_listed_and_can_be_put_out_for_good(room, action, then):
    link, second = room.host_link(), room.add_host(name="Mr X")
    assert "2 hosts Host you Mr X" in words(room.host.open(f"{room.address}/manage"))
    assert "The host link has been replaced" in room.manage(action, member="Mr X")
    assert (status(second, room, ".csv"), status(second, room)) == (403, then)
    assert second.client.get(link).status_code == 404
    assert "your own place" in room.manage(action, member="Host")


def test_the_host_link_can_be_replaced_and_never_overfills_a_room(room, monkeypatch):
    old = room.host_link()
    room.manage("new-link")
    assert room.host.client.get(old).status_code == 404
    monkeypatch.setattr(places, "MAX_PLAYERS", 2)
    assert "is full" in words(room.add_host().page)
    assert status(room.add_host(room.members[0]), room, ".csv") == 200


def test_a_removal_asks_says_what_it_did_and_can_be_undone(room):
    (ann, _), before = room.members, room.table()
    assert "their results in 1 race leave the standings" in room.ask("remove", member="Ann")
    assert room.table() == before
    assert "Ann has been removed" in words(room.host.send(action="remove"))
    assert status(ann, room) == 403
    assert "Ann is back" in words(room.host.send(action="restore"))
    assert (status(ann, room), room.table()) == (200, before)


def test_a_merge_asks_and_asks_again_if_more_is_at_stake(room):
    room.join("Cy")
    assert "Ann has results in 1 race, and Cy in 0 races" in room.ask("give", member="Ann", to="Cy")
    room.start(number="1234")
    assert "Ann has results in 2 races, and Cy in 1" in words(room.host.send(action="give"))
    address, form = room.host.form()
    assert "The two places are now one, as Ann" in words(room.host.send(action="give"))
    again = room.host.client.post(address, data=form | {"action": "give"})
    assert ("already done" in again.text, len(room.table())) == (True, 2)


def test_a_maker_on_a_new_device_gets_their_own_place_back(app, clock):
    room = Room(app, clock)
    room.start(number="6140")
    room.solve(room.host)
    room.host = room.add_host()
    room.manage("give", member="Host", to="Host 2")
    assert (room.table(), len(room.rows())) == ([("Host", 1, 1)], 1)


def test_leaving_asks_and_coming_back_gains_no_time(app, clock):
    room = Room(app, clock, "Ann")
    (ann,) = room.members
    room.start()
    room.solve(ann, 30)
    assert "The name Ann and its results in 1 race will go" in words(
        ann.open(f"{room.address}/ask?action=leave")
    )
    assert "You’ve left the room" in words(ann.send(action="leave"))
    assert (len(room.table()), ann.progress()["solved"]["10"]) == (1, ["6140"])
    ann.open(room.address)
    ann.send(name="Ann")
    ann.send(action="go")
    assert room.table()[0] == ("Ann", 1, 30)


@pytest.mark.parametrize("is_removed", [False, True])
def test_not_me_leaves_the_last_user_as_they_are(room, is_removed):
    (laptop, _), before = room.members, room.rows()
    if is_removed:
        room.manage("remove", member="Ann")
    laptop.open(laptop.open(room.address).find("a", string="Not me")["href"])
    assert "This browser has started afresh" in words(laptop.send())
    assert laptop.progress()["rounds"] == []
    if is_removed:
        room.host.send(action="restore")
    assert room.rows() == before
    assert "You’re in, as Cy" in words(laptop.send(name="Cy"))


def test_only_a_friend_changes_their_own_nickname(room, app, clock):
    assert room.post(room.members[0], "/manage", action="nickname", name="X").status_code == 403
    friends = Room(app, clock, "Ann")
    (ann,) = friends.members
    refused = soup(friends.post(ann, "/manage", action="nickname", name="x" * 30))
    assert refused.select_one("#name")["value"] == "x" * 30
    friends.post(ann, "/manage", action="nickname", name="host")
    assert {name for name, *_ in friends.table()} == {"Host", "host 2"}


def test_a_pupil_whose_name_is_taken_is_asked_for_an_initial(room, app):
    pupil = Player(app.test_client())
    pupil.open(room.address)
    assert "Add an initial" in words(pupil.send(name="ann"))
    assert (pupil.page.select_one("#name")["value"], len(room.table())) == ("ann", 2)
    assert "You’re in, as ann 2" in words(room.join("ann", taken="ann").page)


def test_a_spreadsheet_changes_no_nickname(app, clock):
    changed = ["007", "1e3", "Mar 5", "5 March", "May 2", "TRUE", "5%", "$5", "1/2", "3pm", "#N/A"]
    kept = ["Sam 2", "May", "R2D2", "Eve", "小明2"]
    room = Room(app, clock, *changed, *kept, teacher="1")
    room.start(number="6140")
    assert {row["name"] for row in room.rows()} == {*kept, *(f"'{name}" for name in changed)}


def test_a_removed_pupils_screen_keeps_asking_so_that_an_undo_brings_it_back(app, clock):
    room = Room(app, clock, "Kay", teacher="1")
    (kay,) = room.members
    poll = kay.open(room.address).select_one("#live")["hx-get"]
    room.manage("remove", member="Kay")
    kay.open(poll)
    assert kay.response.status_code == 403
    assert kay.response.headers["Refresh"] == f"10; url={room.address}"


def test_every_page_of_a_room_says_whom_the_player_is(app, clock):
    room = Room(app, clock, "Ann")
    room.post(room.host, action="start", number="6140")
    assert "Playing as Ann" in words(room.members[0].open(f"{room.address}/play"))
    clock.advance(60)
    late = room.join("Late")
    assert "You’ll race as Late" in words(late.page)
    assert "as \u2068Late\u2069" in words(late.send(action="go").select_one(".label"))
    for ending in ("", "/races", "/races/1", "/manage", "/ask?action=leave"):
        assert "Playing as Host Not me" in words(room.host.open(room.address + ending))


def test_a_page_left_open_never_goes_on_as_the_last_player(app, clock):
    room = Room(app, clock, "Ann", "Bo")
    ann, bo = room.members
    ann.card()
    poll = ann.open(room.address).select_one("#live")["hx-get"]
    ann.use_card(bo.card())
    assert ann.client.get(poll).location == room.address


def test_undoing_a_removal_restores_the_waiting_answer_and_the_race(app, clock):
    room = Room(app, clock, "Ann", "Bo", teacher="1")
    ann, bo = room.members
    room.start()
    for _ in range(2):
        room.solve(bo)
    ann.open(f"{room.address}/play")
    address, form = ann.form()
    room.manage("remove", member="Ann")
    sent = ann.client.post(address, data=form | {"guess": "6*1+4+0"}, headers=DATA)
    assert (sent.headers["Make10-Saved"], room.data()["open"]) == ("yes", True)
    assert room.table() == [("Bo", 2, 2)]
    room.host.send(action="restore")
    room.solve(ann)
    assert room.table() == [("Bo", 2, 2), ("Ann", 2, 3)]


def test_a_win_that_lands_as_its_place_is_given_back_is_not_acknowledged(app, clock, monkeypatch):
    def give_first(*arguments):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(room.manage, "give", member="Ann", to="New").result()
        return decide(*arguments)

    room, decide = Room(app, clock, "Ann"), board.decide
    room.start()
    room.join("New")
    monkeypatch.setattr(board, "decide", give_first)
    reply = room.post(room.members[0], "/race/1/1", guess="6*1+4+0")
    assert (reply.status_code, reply.headers["Make10-Saved"]) == (410, "never")
    assert room.members[0].progress()["rounds"] == []


@pytest.mark.parametrize("ending", ["/races", "/races/1", "/ask?action=leave", "/not-me"])
def test_someone_on_another_page_is_not_started_in_a_race(app, clock, ending):
    room = Room(app, clock, "Ann", "Bo")
    room.start()
    room.manage("end")
    for member in room.members:
        member.open(room.address + ending)
    room.members[1].open(room.address)
    room.start()
    raced = {each["name"]: each["raced"] for each in room.data()["players"]}
    assert raced == {"Host": True, "Ann": False, "Bo": True}


def test_a_poll_brings_the_top_of_the_page_up_to_date(app, clock):
    room = Room(app, clock, "Ann", teacher="1")
    (ann,) = room.members
    poll = ann.open(room.address).select_one("#live")["hx-get"]
    room.manage("title", title="9C")
    assert "9C" in words(ann.open(poll).select_one("#room-title"))
