import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import LOST, onward, press
from tests.browser.looks import LAPTOP, assert_no_sideways_scroll

SHEET = "/worksheet/6140,7544,0123"
LEVEL = "start=25&goal=822&moves=6&buttons=5,back,mirror,store&portal=3-1"
ZOOMED = {"viewport": {"width": 640, "height": 360}}  # A laptop at 200%.


@pytest.mark.parametrize("game", ["", "/24"])
def test_a_sheet_of_twenty_prints_on_one_page(visitor, game):
    page = visitor(LAPTOP)
    page.goto(f"{game}/worksheet")
    page.get_by_label("Level").select_option("Hard")
    page.get_by_role("button", name="Make the sheet").click()
    expect(page.locator(".sheet li")).to_have_count(20)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1


def test_the_projector_goes_through_the_sheet(visitor):
    page = visitor({"viewport": {"width": 800, "height": 600}})
    page.goto(SHEET)
    page.get_by_role("link", name="Projector").click()
    expect(page.locator(".qr")).to_have_attribute("src", re.compile(r"0123%2Fplay$"))
    expect(page.get_by_role("link", name="Next")).to_be_in_viewport(ratio=1)
    assert "6×1+4+0" not in page.content()
    page.get_by_role("link", name="Reveal").click()
    expect(page.locator("#announcer")).to_contain_text("6×1+4+0 = 10")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#announcer")).to_contain_text("7544")
    page.keyboard.press("Enter")
    expect(page.locator(".said")).to_have_text("7−5+4+4 = 10")
    page.reload()
    expect(page.locator(".said")).to_have_text("7−5+4+4 = 10")


def test_a_sheet_under_house_rules_goes_on_without_a_signal(visitor):
    page = visitor(expected=LOST)
    page.goto("/worksheet/3400,9700/play?with=factorial,sqrt")
    press(page, "Go")
    expect(page.locator(".board")).to_be_visible()
    page.context.set_offline(True)
    press(page, "Factorial", "3", "Plus", "Plus", "Plus")
    onward(page)
    press(page, "Hint", "Square root", "9", "Plus", "Plus", "Plus")
    page.context.set_offline(False)
    onward(page)
    expect(page.locator("main")).to_contain_text("2 of 2 solved")


def test_a_keys_answers_are_never_broken_across_lines(visitor):
    page = visitor()
    page.goto("/24/worksheet/10-11-12-13,10-10-10-12/answers")
    assert (
        page.locator(".sum").evaluate_all("all => all.map((s) => s.offsetHeight < 30)")
        == [True] * 2
    )


def tab_to(page, text):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.innerText").startswith(text):
            return page.keyboard.press("Enter")
    raise AssertionError(f"Tab never reaches {text}")


def test_the_keyboard_alone_gets_round_the_site_at_double_size(visitor):
    page = visitor(ZOOMED)
    page.goto("/")
    expect(page.locator("#number")).to_be_focused()  # Autofocus may come after the load.
    page.keyboard.type("6140")
    tab_to(page, "Show solutions")
    expect(page.locator("#announcer")).to_contain_text("6140 makes 10")
    tab_to(page, "6×1+4+0")
    expect(page.locator(".steps").first).to_be_visible()
    page.locator(".logo").focus()
    tab_to(page, "Play")
    page.wait_for_url("**/choose")
    tab_to(page, "Calculator: The Game")
    page.wait_for_url("**/calculator")
    page.get_by_label("Start", exact=True).focus()
    page.keyboard.type("1")
    for text in ("", "3", "", "1"):
        page.keyboard.press("Tab")
        page.keyboard.type(text)
    tab_to(page, "+n")
    page.keyboard.type("2\n")
    tab_to(page, "Play")
    expect(page.locator("#announcer")).to_contain_text("Goal 3")
    tab_to(page, "+2")
    expect(page.locator("#announcer")).to_contain_text("You win!")


@pytest.mark.parametrize("width", [640, 320])
def test_no_page_scrolls_sideways_when_zoomed(visitor, width):
    page = visitor({"viewport": {"width": width, "height": 360}})
    for address in [
        *["/", "/instructions", "/solve/2496", "/play/6140", "/play/6140?beat=9", "/numbers"],
        *["/numbers/61", "/worksheet", "/24/worksheet/10-11-12-13", f"{SHEET}/show/1", "/offline"],
        *[f"/calculator/solve?{LEVEL}", f"/calculator/play?{LEVEL}"],
    ]:
        page.goto(address)
        assert_no_sideways_scroll(page)
