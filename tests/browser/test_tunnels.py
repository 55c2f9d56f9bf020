"""No win is lost, and nothing false is said, through tunnels, proxies and changed clocks."""

import json
import re

import pytest
from playwright.sync_api import expect

from make10web.numbergame import tally
from make10web.numbergame.rules import MAKE_10
from tests.browser.actions import (
    give_up,
    open_devices,
    press,
    rounds_of,
    set_signal,
    skip,
    sleep_for,
    under_more,
    visit_once,
    write,
)
from tests.helpers import OWN_DATA, eventually


def answer(page):
    expect(page.locator(".round")).to_have_attribute("data-entry", re.compile("."))
    number = page.locator(".round").get_attribute("data-puzzle")
    write(page, tally.shipped(MAKE_10)[tuple(map(int, number))].simplest)


def link_address(page):
    page.goto("/link")
    press(page, "Make a code")
    return page.get_by_label("Link to copy").input_value()


def link(page, to):
    page.goto(link_address(to))
    press(page, "Link this device")
    expect(page.get_by_role("status")).to_contain_text("This device is linked")


def delete(page):
    page.goto("/progress")
    open_devices(page, "Delete my progress")
    press(page, "Delete my progress")


def test_wins_that_arrive_under_the_link_page_are_asked_about(visitor):
    phone, laptop = visit_once(visitor), visitor()
    set_signal(phone, False)
    phone.goto("/play/1234")
    press(phone, "Plus", "Plus", "Plus")
    phone.goto("about:blank")
    set_signal(phone, True)
    phone.goto(link_address(laptop))
    expect(phone.locator("main")).to_contain_text("has 1 round of its own")
    press(phone, "Link, and bring them: they’re mine")
    assert eventually(lambda: len(rounds_of(laptop)) == 1)


@pytest.mark.parametrize("opens_home", [True, False], ids=["home page", "open board"])
def test_a_signed_out_phone_says_so_and_keeps_its_next_win(visitor, opens_home):
    phone, laptop = visit_once(visitor), visitor()
    link(phone, laptop)
    phone.goto("/play/1234")
    delete(laptop)
    expect(laptop.get_by_role("status")).to_contain_text("deleted")
    if opens_home:
        phone.goto("/")
        expect(phone.get_by_role("status")).to_contain_text("started afresh")
    set_signal(phone, False)
    phone.goto("/play/1234")
    press(phone, "Hint", "Plus", "Plus", "Plus")
    set_signal(phone, True)
    expect(phone.locator(".outcome")).to_contain_text("1 of 2 ways")
    assert [round["mark"] for round in rounds_of(phone)] == ["helped"]
    if not opens_home:
        expect(phone.get_by_role("alert")).to_contain_text("started afresh")


@pytest.mark.parametrize("status", [200, 403, 404, 422])
def test_only_the_sites_own_reply_lets_a_move_go(visitor, status):
    page = visitor()
    page.goto("/play/1234")
    page.route("**/moves", lambda route: route.fulfill(status=status, body="Blocked"), times=1)
    press(page, "Plus", "Plus", "Plus")
    expect(page.locator(".outcome")).to_contain_text("1 of 2 ways")
    assert len(rounds_of(page)) == 1


@pytest.mark.parametrize("seconds", [-600, 600])
def test_a_clock_that_is_changed_during_a_round_gives_no_time(visitor, seconds):
    page = visitor()
    page.goto("/play")
    under_more(page, "Write it out")
    page.evaluate(f"() => {{ const real = Date.now; Date.now = () => real() + {1000 * seconds}; }}")
    answer(page)
    expect(page.locator(".win")).to_contain_text("no time counts")
    assert page.request.get("/progress.json").json()["best"]["10"] == {}


def test_a_linked_phone_shows_the_same_five_in_a_tunnel(visitor):
    phone, laptop = visit_once(visitor), visitor()
    laptop.goto("/today")
    press(laptop, "Go")
    for _ in range(3):
        answer(laptop)
        laptop.locator(".after").get_by_role("link", name="Next").click()
    link(phone, laptop)
    phone.goto("/")
    expect(phone.locator(".today")).to_contain_text("3 of 5")
    assert eventually(lambda: "day/" in phone.evaluate("JSON.stringify(localStorage)"))
    set_signal(phone, False)
    phone.goto("/today")
    expect(phone.locator("#summary")).to_contain_text("3 of 5")
    press(phone, "Keep going")
    expect(phone).to_have_url(re.compile("/4$"))


def test_an_unchecked_answer_stays_on_its_number_and_a_late_verdict_names_it(visitor):
    page = visit_once(visitor)
    page.goto("/learn/zero/1")
    number = page.locator(".round").get_attribute("data-puzzle")
    set_signal(page, False)
    write(page, "1+9+0+2")
    expect(page.locator(".message")).to_contain_text("Or tap “Use the board”")
    page.reload()
    for nth in range(1, 6):
        expect(page).to_have_url(re.compile(f"/{nth}$"))
        if nth > 1:
            answer(page)
            expect(page.locator(".message")).to_contain_text("to be checked")
        skip(page)
    expect(page.locator("#summary")).to_contain_text("5 waiting to be checked")
    set_signal(page, True)
    expect(page.locator("[data-record] .mark.clean[role]")).to_have_count(4)
    verdict = f"{number}: Your saved answer, 1+9+0+2, was wrong"
    expect(page.get_by_role("alert")).to_contain_text(verdict)


def test_a_race_ends_on_a_summary_in_a_tunnel_and_a_late_answer_is_called_late(visitor):
    host, page = visitor(), visit_once(visitor)
    host.goto("/room")
    host.get_by_label("Your nickname").fill("Ann")
    press(host, "Make a room")
    room = host.url
    page.goto(room)
    page.get_by_label("Your nickname").fill("Bo")
    press(page, "Join")
    expect(host.locator("#live")).to_contain_text("Bo")
    host.get_by_text("Race settings").click()
    host.locator("#number").fill("6140 1234")
    press(host, "Start")
    expect(page.locator(".round[data-entry]")).to_be_visible()
    press(page, "It can’t be done")
    expect(page.locator(".record")).to_contain_text("You’ve had your one try")
    expect(page.get_by_role("button", name="Plus")).to_be_disabled()
    page.locator(".last").get_by_role("button", name="Next").click()
    set_signal(page, False)
    host.goto(room)
    press(host, "End the race")
    expect(host.locator("main")).to_contain_text("Rematch")
    # A page's clock is behind the server's by the time that it took to load.
    sleep_for(page, 10)
    press(page, "Plus", "Plus", "Plus")
    expect(page.locator("#summary")).to_contain_text("1 of 2")
    set_signal(page, True)
    expect(page.get_by_role("alert")).to_contain_text("1+2+3+4, was right, but doesn’t count")


def test_give_up_takes_a_second_tap_somewhere_else(visitor):
    page = visitor()
    page.goto("/play/6140")
    page.locator("summary", has_text="Give up").dblclick()
    page.reload()
    expect(page.locator(".hints li")).to_have_count(0)
    give_up(page)
    expect(page.locator(".hints li").last).to_have_text("The answer is 6×1+4+0")
    expect(page.get_by_role("link", name="All solutions")).to_be_visible()


def test_a_win_in_one_tab_shows_in_another(visitor):
    page = visitor()
    other = page.context.new_page()
    for tab in (other, page):
        tab.goto("/play/1234")
    press(page, "Hint", "Plus", "Plus", "Plus")
    expect(other.locator(".record")).to_contain_text("with 1 hint")


@pytest.mark.parametrize("knows", [True, False], ids=["known to be offline", "dropped"])
def test_delete_with_no_signal_says_so_and_never_runs_later(visitor, knows):
    page = visit_once(visitor)
    page.goto("/play/1234")
    press(page, "Plus", "Plus", "Plus")
    expect(page.locator(".outcome")).to_contain_text("1 of 2")
    page.goto("/progress")
    open_devices(page, "Delete my progress")
    page.context.route("**/*", lambda route: route.abort())
    page.context.set_offline(knows)
    press(page, "Delete my progress")
    expect(page.locator("body")).to_contain_text(
        "nothing has changed" if knows else "won’t be sent again"
    )
    set_signal(page, True)
    page.reload()
    expect(page.locator(".rounds")).to_contain_text("1+2+3+4")


@pytest.mark.parametrize("version", [1, 2])
def test_a_saved_memory_plays_on_in_a_tunnel(visitor, version):
    page = visit_once(visitor)
    saved = json.loads((OWN_DATA / f"memory-{version}.json").read_text("utf-8"))
    page.evaluate("(entries) => void Object.assign(localStorage, entries)", saved)
    set_signal(page, False)
    page.goto("/worksheet/1234,6140,7544/play/2")
    expect(page.locator(".hints li")).to_have_count(2)
    expect(page.locator(".round .train .mark").first).to_have_class("mark clean")
    press(page, "Times", "Plus", "Plus")
    expect(page.locator(".outcome")).to_contain_text("with 2 hints")
