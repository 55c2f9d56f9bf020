import re

from playwright.sync_api import expect

from tests.browser.actions import (
    give_up,
    hold,
    onward,
    press,
    rounds_of,
    set_signal,
    simplest,
    skip,
    visit_once,
    write,
)
from tests.browser.looks import assert_looks_right
from tests.helpers import eventually


def answer(page):
    write(page, simplest(page))


def test_todays_five_are_played_from_a_cold_start_with_no_signal(visitor):
    page = visit_once(visitor)
    set_signal(page, False)
    page.goto("/")
    page.get_by_role("link", name="Today’s five").click()
    press(page, "Go")
    skip(page)
    give_up(page)
    onward(page)
    for place in (3, 4, 5, 1):
        expect(page).to_have_url(re.compile(f"/{place}$"))
        answer(page)
        expect(page.locator(".message")).to_contain_text("to be checked")
        skip(page)
    expect(page.locator("#summary")).to_contain_text(re.compile(r"0 of 5.*4 waiting", re.S))
    assert_looks_right(page)
    set_signal(page, True)
    assert eventually(lambda: sum(round["mark"] == "clean" for round in rounds_of(page)) == 4)
    expect(page.locator("[data-record] .share .offer p")).to_contain_text("🟩⬛🟩🟩🟩 4/5")
    set_signal(page, False)
    page.goto("/day/2099-01-01/1")
    expect(page.locator(".verdict")).to_contain_text("hasn’t come")


def test_a_written_guess_that_hangs_offers_the_board_and_gets_its_verdict_later(visitor):
    page = visitor()
    page.goto("/learn/zero/1")
    held = hold(page, "**/moves")
    write(page, "1+9+0+2")
    expect(page.locator(".message")).to_contain_text("Use the board")
    skip(page)
    expect(page).to_have_url(re.compile("/2$"))
    held()[0].continue_()
    expect(page.get_by_role("alert")).to_contain_text("1+9+0+2, was wrong")


def test_a_station_is_played_on_one_board_to_its_summary(visitor):
    page = visitor()
    page.goto("/learn")
    page.get_by_role("link", name="Wipe-out").click()
    press(page, "Go", "Hint")
    expect(page.locator(".hints")).to_contain_text("Anything times 0 is 0.")
    assert_looks_right(page)
    for _ in range(5):
        answer(page)
        onward(page)
    expect(page.locator("main")).to_contain_text("Station passed")


def test_a_worked_example_breaks_between_its_steps_and_not_inside_one(visitor):
    page = visitor()
    page.goto("/learn/zero")
    for width in range(280, 400, 10):
        page.set_viewport_size({"width": width, "height": 560})
        lines = page.locator(".step").evaluate_all(
            "all => all.map((e) => e.getClientRects().length)"
        )
        assert lines == [1, 1, 1]


def test_the_maps_grid_is_readable_with_large_text(visitor):
    page = visitor()
    page.goto("/numbers/61")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.locator(".grid a").evaluate_all(
        "all => all.every(a => a.scrollWidth <= a.clientWidth)"
    )
