"""One table of who may see and do what, held against every address of a room."""

import re

import pytest
from flask import template_rendered

from make10web.web.pages.room.changes import CHANGES
from tests.player import Player
from tests.store.room import Room

EVERYONE = "outsider removed pupil friend host projector"
MEMBERS, FRIENDS, HOSTS = "pupil friend host projector", "friend host projector", "host projector"
# Who gets anything but a refusal, or the door.
MAY_OPEN = {
    "": MEMBERS,
    ".json": MEMBERS,
    ".csv": HOSTS,
    "/news": MEMBERS,
    "/play": MEMBERS,
    "/race/<race_number>/<nth>": MEMBERS,
    "/races": MEMBERS,
    "/races/<race_number>": MEMBERS,
    "/not-me": f"removed {MEMBERS}",
    "/ask": HOSTS,
    "/manage": HOSTS,
    "/projector": HOSTS,
    "/projector/choose": HOSTS,
    "/projector/player": HOSTS,
    "/projector/<nth>": HOSTS,
    "/week.json": "friend",  # A class has none.
    "/homework": "pupil host",  # A friends' room has none, and the projector shows none.
    "/homework/<number>": "pupil host",
    "/homework/<number>/<nth>": "pupil host",
    "/term": "host",
    "/term.csv": "host",
    "/host/<secret>": "",  # With the wrong key.
}
MAY_DO = dict.fromkeys(CHANGES, HOSTS) | {"end": FRIENDS, "nickname": FRIENDS, "leave": MEMBERS}
# Whose pages may name each: the winner after a race, whoever came last, and the host link.
MAY_SEE = {"First": "pupil friend host", "Last": "friend host", "/host/[0-9a-f]{32}": "host"}


@pytest.fixture(params=EVERYONE.split())
def who(request):
    return request.param


@pytest.fixture(params=["before", "during", "after"])
def when(request):
    return request.param


@pytest.fixture
def room(app, clock, who, when):
    kind = {} if who == "friend" else {"teacher": "1"}
    room = Room(app, clock, "First", "Second", "Third", "Last", "Me", **kind)
    room.post(room.host, "/homework", number="7544", due="2027-01-01")
    if when != "before":
        room.start()
        for member in room.members[:-1]:
            room.solve(member)
    if when == "after":
        room.manage("end")
    if who == "removed":
        room.manage("remove", member="Me")
    visitors = {"outsider": Player(app.test_client()), "host": room.host, "projector": room.host}
    room.visitor = visitors.get(who, room.members[-1])
    return room


def test_the_table_has_every_address(app):
    rules = {rule.rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/room/")}
    assert rules == {f"/room/<room_code>{ending}" for ending in MAY_OPEN}


def test_each_sees_and_does_only_what_the_table_allows(room, who, when):
    client, seen = room.visitor.client, ""
    query = {"wall": 1, "view": "wall"} if who == "projector" else {"view": "room"}
    query["phase"] = {"before": "0", "during": "1-open", "after": "1"}[when]
    for ending, allowed in MAY_OPEN.items():
        address = room.address + re.sub(r"<\w+>", "1", ending)
        response = client.get(address, query_string=query, follow_redirects=True)
        is_turned_away = response.status_code == 403 or re.search("<title>Join", response.text)
        is_missing = response.status_code == 404
        if is_missing:
            is_no_race_yet = when == "before" and "/race" in ending
            assert is_no_race_yet or (
                ending in ("/host/<secret>", "/week.json") and who not in allowed
            )
        else:
            assert bool(is_turned_away) == (who not in allowed.split()), ending
        if who != "projector" or re.match("/projector|/news|/races$", ending):
            seen += response.text
    for secret, allowed in MAY_SEE.items():
        may_see = who in allowed.split() and (who, when) != ("pupil", "before")
        assert bool(re.search(rf"{secret}\b", seen)) == may_see, secret
    assert when == "after" or not re.search("6[*×]1", seen)

    assert (room.post(room.visitor, action="start").status_code < 400) == (who in FRIENDS.split())
    for ending in ("/homework", "/homework/1"):
        status = room.post(room.visitor, ending, due="2027-01-02", **query).status_code
        assert status == (303 if who == "host" else 403), ending
    for action, allowed in sorted(MAY_DO.items(), key=lambda row: row[0] == "delete"):
        status = room.post(room.visitor, "/manage", action=action, name="New").status_code
        is_too_soon = (who, action) == ("friend", "end")  # They haven't finished.
        is_no_op = (who, action) == ("outsider", "leave")
        may = is_no_op or (who in allowed.split() and not is_too_soon)
        assert (status != 403) == may, action
        assert status < 500


@pytest.mark.parametrize("who", ["pupil", "projector"])
def test_a_template_is_given_nothing_that_its_role_may_not_see(app, room, who):
    given = []

    def note(sender, template, context):
        given.append(repr({k: v for k, v in context.items() if k not in ("g", "request")}))

    endings = ["/projector", "/projector/1"] if who == "projector" else ["", "/play", "/races/1"]
    with template_rendered.connected_to(note, app):
        for ending in endings:
            room.visitor.open(room.address + ending)
    assert given
    assert not re.search(r"Last\b|[0-9a-f]{32}", " ".join(given))
