"""What every tap shows, and what a screen reader hears."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    number,
    open_with_time_stopped,
    press,
    rounds_of,
    simplest,
    sleep_for,
    write,
)
from tests.browser.looks import LAPTOP


def faces(page):
    return page.locator(".board .face")


def test_the_board_has_ten_keys_and_two_of_them_show_what_they_would_do(visitor):
    page = visitor()
    page.goto("/play/3956")
    keys = page.locator(".keys :is(button, summary):visible")
    labels = "+|−|×|÷|39|Join 39|Undo|Hint|Give up|More"
    expect(keys).to_have_text(labels.split("|"), use_inner_text=True)
    expect(page.get_by_role("navigation")).to_have_count(0)
    press(page, "Dot between 5 and 6")
    expect(page.locator("[data-key=Join]")).to_have_text("Join 56")
    expect(page.locator("[data-key=Power] sup")).to_have_text("6")


@pytest.mark.parametrize("taps", [("8", "3", "Minus"), ("8", "Minus", "3")])
@pytest.mark.parametrize(
    ("address", "left"), [("/play/1832", ["1", "5", "2"]), ("/24/play/1-2-3-8", ["1", "2", "5"])]
)
def test_both_orders_of_taps_work_in_both_games_and_each_tap_shows(visitor, address, left, taps):
    page = visitor()
    page.goto(address)
    expect(faces(page)).to_have_count(4)
    press(page, taps[0])
    expect(page.locator(".picked .face")).to_have_text("8")
    press(page, taps[1])
    expect(page.locator(".picked, .held, .made")).not_to_have_count(1 if "24" in address else 0)
    press(page, "5" if taps[2] == "3" and "24" not in address else taps[2])
    expect(faces(page)).to_have_text(left)


def test_a_fraction_is_stacked(visitor):
    page = visitor(reduced_motion="reduce")
    page.goto("/play/9224")
    press(page, "Plus", "Divide")
    top, bottom = (page.locator(".over").get_by_text(n, exact=True) for n in ("11", "2"))
    assert top.bounding_box()["y"] + top.bounding_box()["height"] <= bottom.bounding_box()["y"]


def test_enter_after_a_sum_on_the_24_board_takes_no_hint_and_skips_no_win(visitor):
    page = visitor(LAPTOP)
    open_with_time_stopped(page, "/24/play/1-2-3-4")
    press(page, "Use the board")
    page.keyboard.type("1*2\n*3\n*4\n")
    expect(page.locator(".outcome")).to_contain_text(re.compile("with no hints.*1 of", re.S))
    assert (number(page), rounds_of(page)[0]["mark"]) == ("1-2-3-4", "clean")


def test_a_win_leaves_the_carriage_where_it_was(visitor):
    page = visitor(reduced_motion="reduce")
    page.goto("/play/6140")
    before = page.locator(".car").bounding_box()
    press(page, "Times", "Plus", "Plus")
    expect(page.locator(".outcome")).to_contain_text("ways found")
    assert page.locator(".car").bounding_box() == before


def test_a_rush_says_each_number_as_it_comes_and_when_30_seconds_are_left(visitor):
    page = visitor()
    page.goto("/rush/CHJLM")
    press(page, "Go")
    write(page, simplest(page))
    expect(page.locator(".score")).to_have_text("1")
    expect(page.locator("#announcer")).to_contain_text(f"from {', '.join(number(page))}.")
    for figure in page.locator(".scoreboard b").all():
        expect(figure).to_be_in_viewport(ratio=1)
    sleep_for(page, 151)
    expect(page.locator("#announcer")).to_contain_text(re.compile(r"\d\d seconds left"))


@pytest.mark.parametrize(
    ("address", "typed", "button"),
    [
        ("/", {"#number": "6140", "#target": "x"}, "Show solutions"),
        ("/worksheet", {"#target": "x"}, "Make the sheet"),
        ("/worksheet", {"#numbers": "61x0"}, "Make the sheet"),
        ("/calculator", {"#start": "0", "#goal": "6", "#moves": "2", "#buttons": "+x"}, "Solve"),
    ],
)
def test_an_error_is_in_view_has_the_focus_and_goes_when_mended(visitor, address, typed, button):
    page = visitor()
    page.goto(address)
    if "#target" in typed:
        page.locator("#terms > summary").click()
    for box, text in typed.items():
        page.locator(box).fill(text)
    press(page, button)
    expect(page.locator(f"{box}[aria-invalid]")).to_be_focused()
    expect(page.locator("[data-about]")).to_be_in_viewport(ratio=1)
    page.keyboard.type("1")
    expect(page.locator("[data-about], [aria-invalid]")).to_have_count(0)


def test_shares_panel_opens_in_view_and_escape_closes_it(visitor):
    page = visitor(reduced_motion="reduce")
    page.goto("/solve/2468")
    press(page, "Share")
    expect(page.locator(".share > .card")).to_be_focused()
    expect(page.locator(".share > .card")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Share")).to_be_focused()


def test_back_from_the_calculators_help_brings_the_level_and_shows_its_portal(visitor):
    page = visitor()
    page.goto("/calculator")
    typed = {"#start": "333", "#goal": "123", "#moves": "4", "#buttons": "1, 3, /2"}
    for box, text in typed.items():
        page.locator(box).fill(text)
    page.locator("summary", has_text="portal").click()
    portal = page.locator("[name=entrance][value='3']")
    portal.check()
    page.locator("main a[href*=instructions]").first.click()
    expect(page).to_have_url(re.compile("instructions"))
    page.evaluate("setTimeout(() => history.back())")
    for box, text in typed.items():
        expect(page.locator(box)).to_have_value(text)
    expect(portal).to_be_visible()
    expect(portal).to_be_checked()


def test_a_closed_panel_names_the_rules_and_a_named_set_keeps_what_was_typed(visitor):
    page = visitor()
    page.goto("/")
    page.locator("#terms > summary").click()
    page.get_by_label("Target", exact=True).fill("7")
    page.locator("#digits").select_option("3")
    page.get_by_role("link", name="Primary school").click()
    expect(page.locator("#terms > summary")).to_contain_text("Make 7 from three digits without")
    expect(page.get_by_role("link", name="Rush")).to_contain_text(
        "usual rules", use_inner_text=True
    )
    page.get_by_role("link", name="A six-digit ticket to 100").click()
    expect(page.locator("#terms > summary")).to_contain_text("Make 100 from six digits")


def test_a_long_sum_shrinks_before_it_wraps(visitor):
    page = visitor()
    page.goto("/24/solve/10-11-12-13")
    assert page.locator(".simplest").evaluate("sum => sum.getClientRects().length") == 1


def test_one_numbers_answer_goes_while_another_is_typed(visitor):
    page = visitor()
    page.goto("/solve/2468")
    page.locator(".opener").click()
    page.keyboard.type("9022")
    expect(page.locator("#number")).to_have_value("9022")
    for part in (".verdict", ".ways", ".primary"):
        expect(page.locator(part)).to_be_hidden()


@pytest.mark.parametrize("size", [(360, 560), (1093, 520)], ids=["phone", "short laptop"])
@pytest.mark.parametrize("is_race", [False, True], ids=["worksheet", "race"])
@pytest.mark.parametrize(("game", "number"), [("", "6140"), ("/24", "10-11-12-13")])
def test_a_first_board_shows_its_whole_prompt_beside_a_caution(
    visitor, game, number, is_race, size
):
    page = visitor(viewport={"width": size[0], "height": size[1]})
    if is_race:
        page.goto(f"{game}/solve/{number}")
        page.get_by_role("link", name=re.compile("^Race this")).click()
        page.get_by_label("Your nickname").fill("Ann")
        press(page, "Make a room", "Start")
    else:
        page.goto(f"{game}/worksheet/{number}/play?own=1")
        press(page, "Go")
    expect(page.locator(".task")).to_contain_text("impossible")
    expect(page.locator(".coach")).to_contain_text("Tap")
    for words in (".aim", ".coach"):
        expect(page.locator(words)).to_be_in_viewport(ratio=1)
