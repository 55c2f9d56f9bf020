"""The rating and the rush, on a phone."""

import re

from playwright.sync_api import expect

from make10web.numbergame.judge import judge
from make10web.numbergame.rules import MAKE_10
from tests.browser.actions import (
    number,
    onward,
    press,
    set_signal,
    simplest,
    sleep_for,
    under_more,
    visit_once,
    write,
)
from tests.browser.looks import assert_looks_right
from tests.helpers import eventually


def progress(page):
    return page.request.get("/progress.json").json()


def tap_out(page):
    """Win on the board: light the gap of each step in turn, as the solution is worked out."""
    puzzle = MAKE_10.usual.puzzle(tuple(map(int, number(page))))
    names = {"+": "Plus", "−": "Minus", "×": "Times", "÷": "Divide", "^": "Power"}

    def work(part, gap):
        if part.operands:
            work(part.operands[0], gap)
            work(part.operands[1], gap + 1)
        if part.operands or part.value[0] > 9:
            page.locator(".gap").nth(gap).click()
            press(page, names[part.operator.symbol] if part.operands else "Join")

    work(judge(puzzle, simplest(page)).solution, 0)


def test_wins_climb_and_a_tunnel_deals_at_the_last_level_heard_of(visitor):
    page = visit_once(visitor)
    page.locator("main").get_by_role("link", name="Play", exact=True).click()
    expect(page.locator(".label")).to_have_text("Easy")
    while (progress(page)["rating"]["10"] or 0) - 191 < 900:
        write(page, simplest(page))
        rating = re.compile(r"\d of 5 to your rating|\+\d+ rating [\d,]+")
        expect(page.locator(".figure", has_text=rating)).to_be_in_viewport(ratio=1)
        onward(page)
        expect(page.locator(".win")).to_have_count(0)

    set_signal(page, False)
    page.goto("/play")
    expect(page.locator(".label")).to_have_text("Medium")
    press(page, "Use the board")
    tap_out(page)
    expect(page.locator(".win")).to_contain_text("You made 10")
    expect(page.locator(".outcome")).not_to_contain_text("rating")
    set_signal(page, True)
    expect(page.locator(".outcome")).to_contain_text("rating")
    while len(progress(page)["rounds"]) < 5:
        page.goto("/play")
        tap_out(page)
        expect(page.locator(".outcome")).to_contain_text("rating")
    page.goto("/progress")
    expect(page.locator(".chart")).to_be_in_viewport()
    assert_looks_right(page)


def test_new_is_a_move_only_after_15_seconds(visitor):
    page = visitor()
    page.goto("/play")
    with page.expect_navigation():
        under_more(page, "New")
    number(page)
    assert progress(page)["rounds"] == []
    press(page, "More")
    expect(page.locator(".new")).to_contain_text("Free for the first 15 s")
    expect(page.locator(".new")).to_contain_text("Counts as a miss", timeout=30_000)
    with page.expect_navigation():
        page.locator(".new").dblclick()
    assert eventually(lambda: len(progress(page)["rounds"]) == 1)


def test_a_rush_plays_on_through_a_tunnel_a_reload_and_a_second_tab(visitor):
    page = visit_once(visitor)
    page.get_by_role("link", name="Rush").click()
    assert_looks_right(page)
    page.get_by_role("button", name="Go").dblclick()
    expect(page.locator(".score")).to_have_text("0")
    assert_looks_right(page)
    tap_out(page)
    expect(page.locator(".score")).to_have_text("1")
    assert eventually(lambda: progress(page)["rush"]["10"] == 1)
    second = page.context.new_page()
    second.goto(page.url.rpartition("/")[0] + "/1")
    assert number(second) == number(page)

    page.bring_to_front()
    set_signal(page, False)
    page.wait_for_timeout(500)
    page.get_by_role("button", name="Skip (3 left)").dblclick()
    expect(page.locator("[value=skip]:visible")).to_have_text("Skip (2 left)")
    page.wait_for_timeout(500)
    tap_out(page)
    page.reload()
    expect(page.locator(".score")).to_have_text("2")
    expect(page.locator("[data-action=done]")).to_be_hidden()
    for left in (2, 1):
        page.wait_for_timeout(500)
        press(page, f"Skip ({left} left)")
    expect(page.get_by_role("button", name="Skip (0 left)")).to_be_disabled()
    expect(second.locator(".score")).to_have_text("2")
    second.close()

    sleep_for(page, 200)
    expect(page.locator(".tally")).to_have_text("2 solved")
    expect(page.locator("#summary button")).to_be_hidden()
    set_signal(page, True)
    assert eventually(lambda: progress(page)["rush"]["10"] == 2)
