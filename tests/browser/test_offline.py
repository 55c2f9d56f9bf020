import json
import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from make10web.numbergame import tally
from make10web.numbergame.rules import MAKE_10
from tests.browser.actions import (
    LOST,
    ask,
    hold,
    press,
    rounds_of,
    set_signal,
    sleep_for,
    visit_once,
    write,
)
from tests.browser.looks import assert_looks_right
from tests.helpers import OWN_DATA, ROOT, eventually, serving

OWN, BUSY = {"Make10-Site": "yes"}, {"Retry-After": "60"}
UNTIL_CACHE_IS_GONE = """async (name) => {
  for (let tries = 0; tries < 900 && (await caches.has(name)); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}"""


@pytest.fixture
def in_a_tunnel(visitor):
    page = visit_once(visitor)
    set_signal(page, False)
    return page


def test_from_a_cold_start_round_after_round_is_played_and_later_stored_once(in_a_tunnel):
    page = in_a_tunnel.context.new_page()
    in_a_tunnel.close()
    page.goto("/")
    assert_looks_right(page)
    ask(page, "0123")
    expect(page.locator(".verdict")).to_contain_text("0123 can’t make 10 under the usual rules")
    ask(page, "N6140")
    press(page, "Hint", "Hint")
    page.reload()
    expect(page.locator(".hints li").last).to_have_text("Make 10 from 6, 1 and 4.")
    press(page, "Times", "Plus", "Plus")
    expect(page.locator(".outcome")).to_contain_text("with 2 hints")
    shown = page.locator(".outcome").inner_text()
    expect(page.locator(".after .share")).to_have_count(0)
    page.goto("/play?level=expert")
    expect(page.locator(".label")).to_have_text("Expert")
    dealt = page.locator(".round").get_attribute("data-puzzle")
    write(page, tally.shipped(MAKE_10)[tuple(map(int, dealt))].simplest)
    expect(page.locator(".message")).to_contain_text("to be checked when there’s a signal")

    set_signal(page, True)
    expect(page.locator(".outcome")).to_contain_text("a new best")
    assert eventually(lambda: [r["mark"] for r in rounds_of(page)] == ["clean", "helped"])
    assert f"{rounds_of(page)[1]['seconds']:.1f} s" in shown


def test_a_round_under_house_rules_goes_on_and_keeps_every_way(visitor):
    page = visit_once(visitor)
    page.goto("/play/3400?with=factorial")
    set_signal(page, False)
    page.reload()
    press(page, "Hint", "Factorial", "3", "Plus", "Plus", "Plus")
    page.get_by_role("link", name="Find another way").click()
    ways = ["3!+4-0+0", "3!+4+0-0", "3!+4+0*0"]
    for way in ways:
        write(page, way)
    page.goto("/instructions")
    set_signal(page, True)
    expect(page.get_by_role("alert")).to_contain_text("was right!")
    assert eventually(lambda: rounds_of(page)[0]["answers"] == ["3!+4+0+0", *ways])


def test_a_practice_round_left_for_an_hour_in_a_tunnel_starts_its_clock_afresh(visitor):
    page = visit_once(visitor)
    page.goto("/play/6140")
    set_signal(page, False)
    page.goto("/instructions")
    sleep_for(page, 7200)
    page.goto("/play/6140")
    expect(page.locator(".bar .clock")).to_have_text(re.compile("^0:"))


def test_other_rules_are_not_dropped_without_a_word(in_a_tunnel):
    page = in_a_tunnel
    page.goto("/?with=reorder")
    ask(page, "5807")
    expect(page.locator(".verdict")).to_contain_text("Your target and rules need a signal")
    page.get_by_role("link", name="Use the usual rules").click()
    expect(page.locator(".verdict")).to_contain_text("5807 can’t make 10 under the usual rules")


def test_with_no_signal_links_still_open(in_a_tunnel):
    for address, text in [
        ("/solve/7544", "7−5+4+4"),
        ("/7544.?fbclid=x", "7−5+4+4"),
        ("/solve/7544?target=10.", "7−5+4+4"),
        ("/24/solve/8-3-8-3", "8÷(3−8÷3)"),
        ("/play/2496", "Yes, it’s possible"),
        ("/solve/6140?target=24", "rules need a signal"),
        ("/play/6140?without=join", "rules need a signal"),
        ("/play/6140?beat=9", "This page hasn’t come"),
        ("/24/solve/1-2-3-99", "That one needs a signal"),
        ("/solve?number=614", "That has 3 digits"),
        ("/24/solve?numbers=10JQK", "10 11 12 13 makes 24"),
        ("/numbers", "This page hasn’t come"),
        ("/solve/7544?with=power", "7−5+4+4"),
        ("/instructions", "Find the four-digit number"),
    ]:
        in_a_tunnel.goto(address)
        expect(in_a_tunnel.locator("main")).to_contain_text(text)


def test_a_new_release_replaces_the_kept_files(visitor, tmp_path):
    for folder in ("make10web", "templates", "static"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    copy = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path)}}
    with serving(**copy) as server:
        page = visit_once(visitor, base_url=server.address)
    (old,) = page.evaluate("caches.keys()")

    offline = tmp_path / "templates" / "offline" / "page.html"
    offline.write_text(offline.read_text("utf-8").replace("{{ levels(terms) }}", "Afresh"), "utf-8")
    with serving("--port", server.address.rpartition(":")[2], **copy):
        page.goto("/")
        page.evaluate(UNTIL_CACHE_IS_GONE, old)
    page.goto("/solve/6140")
    expect(page.locator("main")).to_contain_text("Afresh")
    expect(page.locator(".verdict")).to_contain_text("6×1+4+0")


@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        (lambda route: route.abort(), "No signal"),
        (lambda route: route.fulfill(status=503), "No signal"),
        (lambda route: route.fulfill(status=503, headers=OWN | BUSY), "busy with a big search"),
        (lambda route: route.fulfill(status=503, headers=OWN), "can’t reach our records"),
    ],
    ids=["fails", "a proxy’s", "busy", "no database"],
)
def test_a_request_in_trouble_keeps_what_was_typed_and_can_be_retried(visitor, trouble, message):
    page = visitor(expected=LOST)
    page.goto("/")
    page.route("**/solve?*", trouble, times=1)
    ask(page, "6140", "Show solutions")
    expect(page.get_by_role("alert")).to_contain_text(message)
    expect(page.locator("#number")).to_have_value("6140")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".verdict")).to_contain_text("6140 makes 10")
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("script", [True, False], ids=["htmx", "no script"])
def test_a_page_that_is_told_to_wait_tries_again_by_itself(visitor, script):
    page = visitor(expected=LOST, java_script_enabled=script)
    page.goto("/")
    headers = {"Retry-After": "1", "Refresh": "1", "Content-Type": "text/html"}
    page.route("**/solve?*", lambda r: r.fulfill(status=503, headers=headers, body="…"), times=1)
    ask(page, "6140", "Show solutions")
    expect(page.locator(".verdict")).to_contain_text("6140 makes 10")


def test_a_slow_look_up_says_so_and_goes_on_waiting(visitor):
    page = visitor()
    page.goto("/")
    held = hold(page, "**/solve?*", times=1)
    ask(page, "6140", "Show solutions")
    expect(page.get_by_role("alert")).to_contain_text("taking a while")
    held()[0].continue_()
    expect(page.locator(".verdict")).to_contain_text("6140 makes 10")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_slow_page_is_shown_when_it_comes(visitor):
    page = visit_once(visitor)
    held = hold(page, "**/worksheet/*")
    page.goto("/worksheet/6140,7544")
    expect(page.get_by_role("alert")).to_contain_text("taking a while")
    (route,) = held()
    route.continue_()
    expect(page.locator(".sheet li")).to_have_count(2)


def plant(page, entries):
    page.evaluate("(entries) => void Object.assign(localStorage, entries)", entries)


def test_two_hundred_waiting_rounds_are_sent_and_past_the_limit_the_player_is_told(visitor):
    page = visitor(expected=LOST)
    page.goto("/play/1234")
    (letter,) = map(
        json.loads, json.loads((OWN_DATA / "outbox-2.json").read_text("utf-8")).values()
    )
    rows = [row for row in tally.shipped(MAKE_10).values() if row.level][:200]

    def waiting(id, row):
        values = letter["values"] | {"guess": row.simplest}
        return json.dumps(letter | {"id": id, "address": f"/play/{row.number}", "values": values})

    plant(page, {f"move {row.number}": waiting(row.number, row) for row in rows})
    page.reload()
    assert eventually(lambda: len(rounds_of(page)) == 200)
    assert {round["seconds"] for round in rounds_of(page)} == {12.5}

    set_signal(page, False)
    plant(page, {f"move {id}": waiting(id, rows[0]) for id in range(2000)})
    press(page, "Hint")
    expect(page.get_by_role("alert")).to_contain_text("can hold no more moves")


def test_what_the_cookie_release_left_waiting_is_sent_even_by_an_old_browser(visitor):
    page = visitor()
    page.add_init_script(
        "delete AbortSignal.timeout; delete HTMLFormElement.prototype.requestSubmit"
    )
    page.goto("/")
    values = {
        "csrf_token": "old",
        "guess": "6*1+4+0",
        "action": "",
        "hints_seen": "0",
        "elapsed": 91,
    }
    plant(page, {"outbox": json.dumps([{"address": "/play/6140", "values": values}])})
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Your saved answer, 6*1+4+0, was right!")
    assert rounds_of(page)[0]["seconds"] == 9.1


def test_a_waiting_move_is_not_credited_to_the_next_player(visitor):
    page, next_player = visitor(expected=LOST), visitor()
    next_player.goto("/progress")
    page.goto("/play/1234")
    set_signal(page, False)
    press(page, "Plus", "Plus", "Plus")
    page.context.add_cookies(next_player.context.cookies())
    set_signal(page, True)
    assert eventually(lambda: "move " not in page.evaluate("Object.keys(localStorage).join()"))
    assert rounds_of(next_player) == []


def test_a_win_that_is_not_saved_yet_is_sent_again(visitor):
    page = visitor()
    page.goto("/play/1234")
    body = json.dumps([{"saved": "later", "reply": {"win": "This win isn’t saved yet."}}])
    page.route("**/moves", lambda route: route.fulfill(headers=OWN, body=body), times=1)
    press(page, "Plus", "Plus", "Plus")
    expect(page.locator(".win")).to_contain_text("isn’t saved yet")
    expect(page.locator(".outcome")).to_contain_text("1 of 2 ways")
    expect(page.get_by_role("alert")).to_be_hidden()
    assert len(rounds_of(page)) == 1


def test_the_site_can_be_installed(visitor):
    page = visitor()
    page.goto("/")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["display"] == "kStandalone"
    assert [page.request.get(icon["url"]).ok for icon in manifest["manifest"]["icons"]] == [
        True
    ] * 3


@pytest.mark.parametrize("status", [500, 503, 521])
def test_a_proxys_error_is_no_signal_on_a_look_up_and_on_a_page_load(visitor, status):
    page = visit_once(visitor)
    page.context.route(re.compile("/solve"), lambda route: route.fulfill(status=status))
    ask(page, "6140", "Show solutions")
    expect(page.locator(".simplest")).to_have_text("6×1+4+0 = 10")
    page.goto("/solve/7544")
    expect(page.locator(".simplest")).to_have_text("7−5+4+4 = 10")


def test_a_filters_block_page_is_never_kept(visitor):
    page = visitor(expected=LOST, service_workers="allow")
    page.context.route("**/offline", lambda route: route.fulfill(body="Blocked"))
    page.goto("/")
    fate = """async () => {
      const { installing } = await navigator.serviceWorker.register("/service-worker.js");
      if (installing) await new Promise((resolve) => (installing.onstatechange = resolve));
      const kept = await caches.match("/offline", { ignoreVary: true });
      return [installing?.state ?? "redundant", Boolean(kept)];
    }"""
    assert page.evaluate(fate) == ["redundant", False]
