import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    LOST,
    ask,
    follow,
    hold,
    onward,
    open_devices,
    open_with_time_stopped,
    press,
    rounds_of,
    under_more,
    write,
)
from tests.browser.looks import LAPTOP, assert_looks_right
from tests.helpers import eventually, names


def test_a_round_on_the_board_then_a_challenge_in_a_fresh_browser(visitor):
    page = visitor()
    page.goto("/")
    ask(page, "9022")
    expect(page.locator(".asked")).to_have_text("Yes, it’s possible")
    expect(page.locator(".coach:visible")).to_contain_text("Tap a sign to combine 9 and 0")
    for key in page.locator(".keys > :visible, .board > button").all():
        expect(key).to_be_in_viewport(ratio=1)
        assert min(key.bounding_box()["width"], key.bounding_box()["height"]) >= 44
    press(page, "Divide")
    expect(page.locator(".message")).to_have_text("That divides by zero.")
    press(page, "Plus", "Plus", "Divide")
    expect(page.locator(".how")).to_have_text("9+0")
    expect(page.locator("#announcer")).to_contain_text("That makes ¹¹⁄₂, not 10")
    press(page, "Hint", "Hint")
    assert_looks_right(page)
    press(page, "Divide", "Plus")
    expect(page.locator(".outcome")).to_contain_text(re.compile("with 2 hints.*1 of", re.S))
    assert_looks_right(page)
    (round,) = rounds_of(page)
    assert (round["answers"], round["wrong_tries"]) == (["9+0+2÷2"], 1)
    press(page, "Challenge a friend")

    friend = visitor()
    friend.goto(page.get_by_label("Link to copy").first.input_value())
    assert not names(f"{friend.url} {friend.content()}", "9022")
    assert_looks_right(friend)
    press(friend, "Go", "Minus", "Dot between 2 and 2", "Divide", "Plus")
    expect(friend.locator(".outcome")).to_contain_text("your friend, with hints")
    follow(friend, "Rematch")
    expect(friend.locator("h1")).to_have_text("Make 10")


def test_a_win_has_one_share(visitor):
    page = visitor()
    page.goto("/play/6140")
    press(page, "Times", "Plus", "Plus")
    expect(page.locator(".share > summary")).to_have_text(["Challenge a friend"])


def test_the_win_does_not_wait_for_the_judge_who_has_the_last_word(visitor):
    page = visitor()
    page.goto("/24/play/3-3-8-8")
    held = hold(page, "**/moves", times=1)
    press(page, "8", "Divide", "3")
    page.get_by_role("button", name="3", exact=True).click()
    press(page, "Minus", "8/3", "8", "Divide", "1/3")
    expect(page.locator(".win")).to_contain_text("8÷(3−8÷3)")
    held()[0].continue_(post_data=re.sub("guess=[^&]*", "guess=3", held()[0].request.post_data))
    expect(page.locator(".message")).to_contain_text("That leaves out")
    expect(page.locator(".win")).to_have_count(0)


def test_writing_it_out_has_a_running_value_and_is_remembered(visitor):
    page = visitor()
    page.goto("/play/6140")
    under_more(page, "Write it out")
    page.reload()
    press(page, "6", "Plus", "1", "Plus", "4")
    expect(page.locator("output")).to_have_text("= 11")
    expect(page.locator(".used")).to_have_text(["6", "1", "4"])
    press(page, "Plus", "0", "Check")
    expect(page.locator("#announcer")).to_have_text("That makes 11, not 10. Try again.")
    expect(page.locator("#guess")).to_have_value("6+1+4+0")
    under_more(page, "Clear")
    press(page, "6", "Times", "1", "Plus", "4", "Plus", "0")
    expect(page.locator("output")).to_have_text("= 10 ✓")
    assert_looks_right(page)
    page.goto("/24/play/1-3-11-12")
    press(page, "1", "3", "Plus", "11", "Delete")
    expect(page.locator("#guess")).to_have_value("1 3+")


def test_a_round_on_the_keyboard_written_and_then_on_the_board(visitor):
    page = visitor(LAPTOP)
    page.goto("/play/1234")
    page.keyboard.type("1+2+3-4\n")
    expect(page.locator(".error")).to_contain_text("That makes 2")
    page.keyboard.press("Control+A")
    page.keyboard.type("1+2+3+4\n")
    expect(page.locator(".outcome")).to_contain_text("1 of 2 ways found")
    page.get_by_role("link", name="Find another way").click()
    press(page, "Hint", "Hint", "Use the board")
    expect(page.locator(".hints li").last).to_have_text("Make 6 from 1, 2 and 3.")
    page.keyboard.press("ArrowRight")
    page.keyboard.type("*")
    expect(page.locator("#announcer")).to_have_text(
        "2×3 is 6. Now 1, 6, 4. Dot between 6 and 4 is lit."
    )
    page.keyboard.type("+*")
    expect(page.locator(".outcome")).to_contain_text("2 of 2 ways found")


def test_a_round_without_script_and_back_from_its_win(visitor):
    page = visitor(java_script_enabled=False)
    page.goto("/play/1234")
    write(page, "1+2+3-4")
    expect(page.locator(".error")).to_contain_text("That makes 2")
    press(page, "Hint")
    expect(page.locator(".hints")).to_contain_text("Leave the 4 for last.")
    expect(page.get_by_label("Your answer")).to_have_value("1+2+3-4")
    page.get_by_label("Your answer").fill("1+2+3+4")
    page.keyboard.press("Enter")
    expect(page.locator(".win")).to_contain_text("with 1 hint")
    onward(page)
    expect(page.locator("h1")).to_have_text("Make 10")
    for _ in range(4):
        page.go_back()
        expect(page.locator(".round")).to_have_attribute("data-puzzle", "1234")


@pytest.mark.parametrize("entry", ["board", "written"])
def test_the_newest_hint_and_message_are_in_view_with_large_text_and_no_signal(visitor, entry):
    page = visitor(expected=LOST)
    page.goto("/play/9022")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    keys = page.locator(".pad-keys .last").bounding_box()
    page.context.set_offline(True)
    press(page, "Hint", "Hint", "Hint")
    press(page, "Plus", "Plus", "Divide") if entry == "board" else write(page, "9+0+2+2")
    expect(page.get_by_role("alert")).to_contain_text("No signal")
    for newest in (".hints li:last-child", ".warning", ".message"):
        expect(page.locator(newest)).to_be_in_viewport(ratio=0.98)
    assert page.locator(".pad-keys .last").bounding_box() == keys


def test_a_double_tap_does_one_thing(visitor):
    page = visitor()
    open_with_time_stopped(page, "/play/1234")  # On any machine, the second tap is prompt.

    def double_tap(name, apart=100):
        box = page.get_by_role("button", name=name, exact=True).bounding_box()
        for _ in range(2):
            page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
            page.clock.run_for(apart)
        page.clock.run_for(1000)

    double_tap("Hint")
    expect(page.locator(".hints li")).to_have_count(1)
    double_tap("Plus", apart=40)  # A bounce.
    expect(page.locator(".tile .face")).to_have_text(["3", "3", "4"])
    page.get_by_role("button", name="Undo").tap()
    double_tap("Plus")  # A sign is the exception, since 1234 is + + +.
    double_tap("Plus")
    expect(page.locator(".outcome")).to_contain_text("1 of 2")
    assert page.url.endswith("/play/1234")


def test_two_devices_are_linked_and_one_is_forgotten(visitor):
    phone, laptop = visitor(expected=LOST), visitor(LAPTOP)
    phone.goto("/play/1234")
    press(phone, "Plus", "Plus", "Plus")
    assert eventually(lambda: rounds_of(phone))
    phone.goto("/progress")
    phone.locator("#devices > summary").click()
    phone.get_by_role("link", name="Use on another device").click()
    press(phone, "Make a code")
    assert_looks_right(phone)
    laptop.goto("/link")
    laptop.locator("#code").fill(phone.locator(".plate").inner_text().lower())
    press(laptop, "Use this code", "Link this device")
    expect(laptop.locator(".rounds")).to_contain_text("1+2+3+4")
    assert_looks_right(laptop)

    phone.goto("/play/6140")
    phone.route("**/moves", lambda route: route.abort())
    press(phone, "Times", "Plus", "Plus")
    phone.goto("/progress")
    open_devices(phone, "Forget this device")
    press(phone, "Forget this device")
    expect(phone.locator(".rounds")).to_contain_text("None yet")
    assert eventually(lambda: "6×1+4+0" not in phone.evaluate("JSON.stringify(localStorage)"))
    assert len(rounds_of(laptop)) == 1
