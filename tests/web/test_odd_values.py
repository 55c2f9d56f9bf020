"""Odd values at every parameter of every route."""

import re
from tempfile import TemporaryDirectory
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from make10web import create_app
from make10web.play import challenges
from make10web.web.pages.room.changes import CHANGES
from make10web.web.serving.address_limit import Counts
from tests.store.room import Room

pytestmark = pytest.mark.slow

# A value that works, so that an odd one beside it gets past the first check.
GOOD_IN_PATH = {
    "numbers": "1234",
    "puzzles": "1234,6140",
    "written": "2026-01-05",
    "name": "12",
    "page": "1",
    "nth": "1",
    "code": challenges.hide((1, 2, 3, 4)),
    "stop": "one",
    "run": "CHJLM",
    "room_code": "CHJLMQ",
    "race_number": "1",
    "number": "1",
    "go": "1",
    "secret": "CHJLM26789",
    "asked": "0123456789",
}
GOOD_FOR_24 = {"numbers": "1-2-3-4", "puzzles": "1-2-3-4,3-3-8-8"}
GOOD_LEVEL = {"start": "1", "goal": "4", "moves": "3", "buttons": "add1,store,inc1"}
QUERY_NAMES = (
    "number numbers target digits with without level page guess beat count own reveal to "
    "hold labels short edit typed title names until race did member wall "
    "view phase seen minutes trick helped leader shows after hints_seen code puzzle new done "
    "week for room which rematch "
    "start goal moves buttons portal entrance exit show played hint"
)
FORM_NAMES = "guess action hints_seen elapsed csrf_token move started dealt sent merge "
FORM_NAMES += "name teacher number count level trick minutes written target digits with "
FORM_NAMES += "member to title wall shown due code form taken"
ACTIONS = [
    "start",
    "rematch",
    "go",
    "skip",
    "done",
    "impossible",
    *sorted(set(CHANGES) - {"delete"}),
]
ODD = st.one_of(
    st.sampled_from(
        [
            "",
            " ",
            "0",
            "1",
            "6",
            "-1",
            "-0",
            "1e9",
            "nan",
            "1.5",
            "²",
            "٣",
            "\0",
            "\r\nX: y",
            "%",
            "{}",
        ]
    ),
    st.sampled_from(
        ["9" * 5000, "," * 500, "/", "//x", "..", "<b>", "3-0", "hint", "go", "skip", "give-up"]
    ),
    st.sampled_from(["0001-01-01", "9999-12-31", "2026-W01", "20260105", "0000", "99-99-99-99"]),
    st.text("0123456789 ,.-+*/x^()[]=>!#", max_size=12),
    st.text(max_size=8),
)
with TemporaryDirectory() as folder:
    RULES = list(create_app({"DATA_DIR": folder}).url_map.iter_rules())
OUTSIDE_ROOMS = [rule for rule in RULES if "/room/" not in rule.rule]


def fields(names):
    return st.dictionaries(st.sampled_from(names.split()), ODD, max_size=3)


def path_for(rule, odd=None):
    good = GOOD_IN_PATH | (GOOD_FOR_24 if rule.rule.startswith("/24") else {})

    def part(found):
        return good[found[1]] if odd is None else quote(odd, safe="")

    return re.sub(r"<(?:[^>]+:)?(\w+)>", part, rule.rule)


def good_query(rule):
    return GOOD_LEVEL if "calculator" in rule.rule else {}


@pytest.mark.parametrize(
    "rule",
    [
        rule
        for rule in RULES
        if re.search("(?<!/v)<(?!bare|path|secret)", rule.rule) and "/room/" not in rule.rule
    ],
    ids=str,
)
def test_the_good_values_reach_the_page_itself(client, rule):
    page = client.get(path_for(rule), headers={"HX-Request": "true"}, follow_redirects=True)
    assert page.status_code == 200


@pytest.mark.parametrize("rule", OUTSIDE_ROOMS, ids=str)
@settings(max_examples=3)
@given(odd=ODD)
def test_no_one_parameter_gives_a_500(app, rule, odd):
    for name in QUERY_NAMES.split():
        response = app.test_client().get(
            path_for(rule), query_string=good_query(rule) | {name: odd}
        )
        assert response.status_code < 500


@pytest.mark.parametrize("rule", OUTSIDE_ROOMS, ids=str)
@settings(max_examples=20)
@given(odd=st.none() | ODD, query=fields(QUERY_NAMES), htmx=st.booleans())
def test_no_mixture_gives_a_500(app, rule, odd, query, htmx):
    response = app.test_client().get(
        path_for(rule, odd),
        query_string=good_query(rule) | query,
        headers={"HX-Request": "true"} if htmx else {},
    )
    assert response.status_code < 500


@pytest.mark.parametrize(
    "rule", [rule for rule in OUTSIDE_ROOMS if "POST" in rule.methods], ids=lambda rule: rule.rule
)
@settings(max_examples=40)
@given(form=fields(FORM_NAMES), body=st.sampled_from([[], 7, {"guess": 7}]))
def test_no_form_gives_a_500(app, rule, form, body):
    client, path = app.test_client(), path_for(rule)
    form = {"guess": "1+2+3+4"} | form
    token = client.get("/token?new").json["token"]
    assert client.post(path, data={"csrf_token": token} | form).status_code < 500
    assert client.post(path, json=body).status_code < 500


@pytest.mark.parametrize(
    "rule", [rule for rule in RULES if rule.rule.startswith("/room/")], ids=str
)
@pytest.mark.parametrize("stage", ["before", "during", "after"])
def test_nothing_gives_a_rooms_host_a_500(app, clock, rule, stage):
    app.extensions["address_counts"] = Counts()
    room = Room(app, clock, "Ann")
    if stage != "before":
        room.start()
    if stage == "after":
        room.manage("end")
    path, client = path_for(rule).replace("/room/CHJLMQ", room.address), room.host.client
    token = {"csrf_token": client.get("/token").json["token"]}

    @settings(max_examples=12)
    @given(fields(QUERY_NAMES), fields(FORM_NAMES), st.sampled_from(ACTIONS))
    def check(query, form, action):
        query = {"action": action} | query
        statuses = [
            client.get(path, query_string=query).status_code,
            client.post(path, data=token | {"action": action} | form).status_code,
        ]
        assert all(status < 500 and status != 429 for status in statuses)

    check()
