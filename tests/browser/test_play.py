import re

import pytest
from playwright.sync_api import expect

from tests.browser.looks import LAPTOP, assert_looks_right


def tap(page, keys):
    for key in keys:
        page.locator(f"[data-key='{key}']:not(.used)").first.tap()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_round_on_the_keypad_then_a_challenge_in_a_fresh_browser(visitor):
    page = visitor()
    page.goto("/")
    page.locator("#number").fill("6140")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Yes, it’s possible")
    expect(page.get_by_role("button", name="Check")).to_be_in_viewport(ratio=1)
    for key in page.locator(".keys > *").all():
        assert min(key.bounding_box()["width"], key.bounding_box()["height"]) >= 44

    tap(page, "6+1+4")
    expect(page.locator("output")).to_have_text("= 11")
    expect(page.locator(".used")).to_have_text(["6", "1", "4"])
    expect(page.locator("#guess")).not_to_be_focused()
    tap(page, "+0")
    press(page, "Check")
    expect(page.locator("#announcer")).to_have_text("That makes 11, not 10. Try again.")
    expect(page.locator("#guess")).to_have_value("6+1+4+0")
    for count in (1, 2):
        press(page, "Hint")
        expect(page.locator(".hints li")).to_have_count(count)
    assert_looks_right(page)

    tap(page, "⌫⌫⌫⌫⌫⌫×1+4+0")
    press(page, "Check")
    expect(page.locator(".win")).to_contain_text("with 2 hints")
    assert_looks_right(page)
    page.get_by_text("Challenge a friend").click()
    link = page.get_by_label("Link to copy").first.input_value()

    friend = visitor()
    friend.goto(link)
    expect(friend.locator("body")).not_to_contain_text("6140")
    assert_looks_right(friend)
    press(friend, "Go")
    expect(friend.locator(".clock")).to_contain_text("0:0")
    tap(friend, "6÷1+4−0")
    press(friend, "Check")
    expect(friend.locator(".duel b")).to_have_count(2)
    friend.get_by_role("link", name="Rematch").click()
    expect(friend).to_have_url(re.compile(r"/play/\d{4}$"))


def test_a_round_on_the_keyboard(visitor):
    page = visitor(LAPTOP)
    page.goto("/24/play/3-3-8-8")
    page.keyboard.type("8+8+3+3\n")
    expect(page.locator(".error")).to_contain_text("That makes 22")
    press(page, "Hint")
    expect(page.locator(".hints")).to_have_text("Use − and ÷.")
    page.keyboard.press("Control+A")
    page.keyboard.type("8/(3-8/3)\n")
    expect(page.locator(".win")).to_contain_text("1 of 1 way found")
    page.get_by_role("link", name="Play again").click()
    expect(page.locator(".status .tag")).to_have_text("Expert")
    assert "3-3-8-8" not in page.url


def test_a_round_without_script(visitor):
    page = visitor(java_script_enabled=False)
    page.goto("/play/1234")
    page.get_by_label("Your answer").fill("1+2+3-4")
    press(page, "Check")
    expect(page.locator(".error")).to_contain_text("That makes 2")
    press(page, "Hint")
    expect(page.locator(".hints")).to_have_text("Use +.")
    expect(page.get_by_label("Your answer")).to_have_value("1+2+3-4")
    page.get_by_label("Your answer").fill("1+2+3+4")
    page.keyboard.press("Enter")
    expect(page.locator(".win")).to_contain_text("with 1 hint")
    page.get_by_role("link", name="Play again").click()
    expect(page.locator("h1")).to_have_text("Yes, it’s possible")


def test_two_cards_tapped_in_a_row_do_not_join(visitor):
    page = visitor()
    page.goto("/24/play/1-3-11-12")
    tap(page, ["1", "3", "+", "11", "⌫"])
    expect(page.locator("#guess")).to_have_value("1 3+")


@pytest.mark.parametrize(
    "address",
    [
        "/daily",
        "/play/0123",
        "/24/play/1-11-12-13?with=power,sqrt,factorial",
        "/numbers",
        "/numbers/61",
        "/24/numbers",
        "/24/numbers/10",
    ],
)
def test_the_page_looks_right(visitor, device, address):
    page = visitor(device)
    page.goto(address)
    assert_looks_right(page)
