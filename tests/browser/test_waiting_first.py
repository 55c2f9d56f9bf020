"""Pages that are behind the phone, and replies that are late, lost or somebody else's."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    LOST,
    ask,
    open_devices,
    press,
    rounds_of,
    travel,
    under_more,
    visit_once,
)
from tests.browser.looks import assert_looks_right
from tests.browser.test_tunnels import answer, link, link_address
from tests.helpers import eventually

TAPS = {"1234": ("Plus",) * 3, "6140": ("Times", "Plus", "Plus")}


@pytest.fixture
def phone(visitor, line):
    return visitor(expected=LOST, base_url=line.address)


def win_both(page):
    for number, taps in TAPS.items():
        page.goto(f"/play/{number}")
        press(page, *taps)
        expect(page.locator(".win")).to_be_visible()


def test_a_newcomers_wins_in_a_tunnel_survive_a_slow_first_page_back(visitor, line):
    page = visit_once(visitor, base_url=line.address)
    line.phase = "tunnel"
    win_both(page)
    page.goto("about:blank")
    line.clear()
    line.rule("hold reply", "GET /progress", times=1, seconds=3.7)
    page.goto("/progress")
    expect(page.locator(".rounds li:visible")).to_have_count(2)
    assert sum(each.request == "POST /moves" and each.status == 200 for each in line.log) == 1


def test_a_page_is_held_back_then_says_what_waits_and_then_catches_up(phone, line):
    lost = line.rule("lose request", "POST /moves")
    phone.goto("/today")
    press(phone, "Go")
    answer(phone)
    phone.goto("/today")
    expect(phone.locator("main")).to_have_attribute("data-behind", "held")
    expect(phone.locator(".train")).to_be_hidden()
    expect(phone.locator("#waiting")).to_contain_text("1 move is waiting to be sent.")
    expect(phone.locator(".train")).to_be_visible()
    assert_looks_right(phone)
    lost.release()
    expect(phone.locator("main")).to_contain_text("1 of 5 solved")
    expect(phone.locator(".share summary")).to_be_visible()
    expect(phone.locator("#waiting")).to_be_hidden()


def test_a_page_that_was_made_before_a_win_and_came_after_it_is_drawn_afresh(phone, line):
    phone.goto("/play/1234")
    tab, late = phone.context.new_page(), line.rule("hold reply", "GET /progress", times=1)
    tab.evaluate(
        "(address) => void setTimeout(() => (location = address))", f"{line.address}/progress"
    )
    assert eventually(lambda: late.caught and late.caught[0].status)
    press(phone, *TAPS["1234"])
    expect(phone.locator(".outcome")).to_contain_text("1 of 2 ways")
    late.release()
    expect(tab.locator(".rounds")).to_contain_text("1+2+3+4")


def test_the_number_box_is_never_held_back_or_emptied(phone, line):
    held = line.rule("delay request", "POST /moves")
    win_both(phone)
    phone.goto("/")
    phone.locator("#number").fill("75")
    expect(phone.locator("#waiting")).to_be_visible()
    held.release()
    expect(phone.locator("#waiting")).to_be_hidden()
    expect(phone.locator("#number")).to_have_value("75")
    expect(phone.locator("#number")).to_be_focused()


def test_forget_names_the_wins_that_wait(phone, visitor, line):
    phone.goto(link_address(visitor(base_url=line.address)))
    press(phone, "Link this device")
    line.rule("lose request", "POST /moves")
    win_both(phone)
    phone.goto("/progress")
    open_devices(phone, "Forget this device")
    expect(phone.locator("#devices details[open] form")).to_contain_text(
        "2 wins are waiting to be sent. Those would be lost for good.", use_inner_text=True
    )


@pytest.mark.parametrize(
    ("button", "kept"), [("Link without them", 0), ("Link, and bring them: they’re mine", 2)]
)
def test_linking_counts_the_wins_that_wait_and_does_as_it_is_told(
    phone, visitor, line, button, kept
):
    laptop, lost = visitor(base_url=line.address), line.rule("lose request", "POST /moves")
    win_both(phone)
    phone.goto(link_address(laptop))
    expect(phone.locator("form")).to_contain_text("2 wins are waiting", use_inner_text=True)
    press(phone, button)
    expect(phone).to_have_url(re.compile("done=link"))
    lost.release()
    expect(phone.locator("#waiting")).to_be_hidden()
    assert len(rounds_of(laptop)) == kept


@pytest.mark.parametrize("fate", ["lose reply", "hold reply"])
def test_a_rush_whose_go_is_never_answered_leads_to_its_board(phone, line, fate):
    phone.goto("/rush")
    line.rule(fate, "POST /rush")
    press(phone, "Go")
    expect(phone.locator(".score")).to_contain_text("0")


def test_a_go_that_never_arrived_says_so_and_is_not_sent_again(phone, line):
    phone.goto("/rush")
    line.rule("lose request", "POST /rush", times=1)
    press(phone, "Go")
    expect(phone.get_by_role("alert")).to_contain_text("your rush hasn’t started")
    assert rounds_of(phone) == []


def test_a_written_answer_with_no_signal_is_no_free_skip_in_a_rush(visitor, line):
    page = visit_once(visitor, base_url=line.address)
    page.goto("/rush")
    press(page, "Go")
    under_more(page, "Write it out")
    line.phase = "tunnel"
    page.get_by_label("Your answer").fill("1")
    press(page, "Check")
    expect(page.locator(".message")).to_contain_text("Use the board")
    page.reload()
    press(page, "Skip (3 left)")
    expect(page.get_by_role("button", name="Skip (2 left)")).to_be_visible()
    expect(page).to_have_url(re.compile("/2$"))


def test_a_browser_that_wrongly_thinks_itself_offline_still_sends_its_forms(visitor):
    page = visitor()
    page.add_init_script("Object.defineProperty(navigator, 'onLine', { get: () => false })")
    link(page, visitor())


def test_back_to_a_link_codes_page_shows_the_code(visitor):
    page = visit_once(visitor)
    address = link_address(page)
    page.goto("/instructions")
    travel(page, "back")
    expect(page.get_by_label("Link to copy")).to_have_value(address)
    assert "signal" not in page.locator("body").inner_text()


@pytest.mark.parametrize("status", [200, 403])
@pytest.mark.parametrize("is_kept", [True, False], ids=["from memory", "no worker"])
def test_a_filters_page_in_reply_to_a_look_up_is_no_signal(visitor, status, is_kept):
    page = visit_once(visitor) if is_kept else visitor(expected=LOST)
    page.goto("/")
    blocked = {"status": status, "body": "<h1>Blocked</h1>", "content_type": "text/html"}
    page.context.route(re.compile(r"/solve\b(?!.*#)"), lambda route: route.fulfill(**blocked))
    ask(page, "6140", "Show solutions")
    expect(page.get_by_role("alert")).to_contain_text("No signal")
    expect(page.locator("#number")).to_have_value("6140")
    expect(page.locator("main")).to_contain_text("6×1+4+0 = 10" if is_kept else "Today’s five")


def test_the_real_page_replaces_the_kept_one_when_a_signal_returns_unannounced(visitor, line):
    page = visit_once(visitor, base_url=line.address)
    line.phase = "tunnel"
    page.goto("/progress")
    expect(page.locator(".verdict")).to_contain_text("This page hasn’t come")
    line.clear()
    expect(page.get_by_role("heading", name="Recent rounds")).to_be_visible()
