"""What a newcomer tries first, works."""

import re

import pytest
from playwright.sync_api import expect

from make10web.web.serving import assets
from tests.browser.actions import LOST, ask, hold, press, simplest, visit_once, write
from tests.browser.looks import LAPTOP
from tests.helpers import OWN_DATA, rows

TRANSLATE = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((each) => each.data.trim())) {
    const font = Object.assign(document.createElement("font"), { textContent: "译文" });
    text.replaceWith(font);
  }
}"""


def tap_tile(page, place):
    page.locator(".board .tile").nth(place).click()


def in_view(*locators):
    for locator in locators:
        expect(locator).to_be_in_viewport(ratio=1)


def test_the_home_page_has_the_box_play_and_todays_five_in_view(visitor):
    page = visitor()
    page.goto("/")
    play = page.locator("main").get_by_role("link", name="Play", exact=True)
    in_view(page.locator("#number"), play, page.locator(".today"))


def test_from_a_shared_link_to_watching_its_answer_to_a_win(visitor):
    page = visitor()
    page.goto("/solve/2468")
    try_one = page.get_by_role("link", name="Try one like it")
    in_view(page.locator(".opener .car"), page.get_by_text("24−6−8 = 10"), page.locator(".about"))
    in_view(try_one, page.get_by_role("button", name="Share"))
    press(page, "Watch it")
    for tiles in (["24", "6", "8"], ["18", "8"], ["10"]):
        press(page, "Next step")
        expect(page.locator(".watch .face:visible")).to_have_text(tiles)
    press(page, "Close")
    try_one.click()
    expect(page.locator(".label")).to_have_text("Medium")
    write(page, simplest(page))
    expect(page.locator(".outcome")).to_contain_text("a new best")


def test_a_keyboard_alone_goes_from_a_look_up_to_a_win_to_the_next_number(visitor):
    page = visitor(LAPTOP)
    page.goto("/")
    expect(page.locator("#number")).to_be_focused()
    page.keyboard.type("9022\n")
    expect(page.locator("#guess")).to_be_focused()
    page.keyboard.type("9+0+2/2\n")
    expect(page.locator(".win")).to_be_focused()
    page.wait_for_timeout(1100)  # Any sooner, it is taken to be meant for the sum.
    page.keyboard.press("Enter")
    expect(page.locator(".win")).to_have_count(0)


def test_two_tiles_and_a_sign_and_a_sum_tapped_as_it_is_written(visitor):
    page = visitor()
    page.goto("/play/3802")
    press(page, "3", "8", "Minus")
    expect(page.locator(".how")).to_have_text("3−8")
    page.goto("/play/9022")
    tap_tile(page, 0)
    for sign, landing in (("Plus", 0), ("Plus", 0), ("Divide", 2)):
        press(page, sign)
        tap_tile(page, landing)
    expect(page.locator(".message")).to_contain_text(
        "left to right. As written it works, so do 2÷2 first"
    )
    press(page, "Divide", "Plus")
    page.get_by_role("link", name="Another carriage").click()
    ask(page, "1234")
    expect(page.locator(".board .tile")).to_have_count(4)
    expect(page.locator(".coach:visible")).to_have_count(0)


def test_the_next_carriage_and_back_both_keep_the_target(visitor):
    page = visitor()
    page.goto("/")
    page.locator("#terms > summary").click()
    page.get_by_label("Target", exact=True).fill("24")
    ask(page, "1234")
    write(page, "1*2*3*4")
    in_view(next_one := page.get_by_role("link", name="Another carriage"))
    assert next_one.get_attribute("href") == "/?target=24"
    page.go_back(wait_until="commit")
    expect(page.locator("h1")).to_have_text("Can your carriage make 24?")


@pytest.mark.parametrize(
    ("hand", "typed", "working"),
    [("1-2-10-12", "12+10", "12+10"), ("1-2-10-12", "q-1+", "12−1")],
)
def test_cards_are_typed_on_the_board(visitor, hand, typed, working):
    page = visitor(LAPTOP)
    page.goto(f"/24/play/{hand}")
    press(page, "Use the board")
    page.keyboard.type(typed)
    expect(page.locator(".how")).to_have_text(working)


def test_a_held_enter_takes_one_hint_and_an_error_goes_when_it_is_mended(visitor):
    page = visitor(LAPTOP)
    page.goto("/play/6140")
    write(page, "6+1")
    expect(page.locator(".message")).to_contain_text("leaves out")
    page.locator("#guess").press("4")
    expect(page.locator(".message")).to_be_hidden()
    page.get_by_role("button", name="Hint").focus()
    for _ in range(5):
        page.keyboard.down("Enter")
    expect(page.locator(".hints li")).to_have_count(1)


def test_a_last_tile_that_a_root_could_mend_is_not_a_miss(visitor):
    page = visitor()
    page.goto("/play/6436?with=sqrt")
    press(page, "Join", "Dot between 3 and 6", "Join", "Plus")
    expect(page.locator(".message")).to_contain_text("You can still use √")
    expect(page.locator(".missed, .error")).to_have_count(0)
    press(page, "Square root", "100")
    expect(page.locator(".win")).to_be_visible()


def test_the_keys_work_on_a_translated_page(visitor):
    page = visitor()
    page.goto("/play/6140")
    for key in ("Times", "Plus", "Plus"):
        page.evaluate(TRANSLATE)
        page.locator(f"[data-key={key}] font").last.click(delay=90)
    expect(page.locator(".win .sum[translate=no]")).to_have_text("6×1+4+0")


@pytest.mark.parametrize("loads", [False, True], ids=["swapped in", "loaded"])
def test_after_an_error_the_caret_is_at_the_end(visitor, loads):
    page = visitor(LAPTOP)
    page.goto("/solve?number=614" if loads else "/")
    expect(page.locator("#number")).to_be_focused()
    if not loads:
        page.keyboard.type("614\n")
    expect(page.locator("#number[aria-invalid]")).to_be_focused()
    page.keyboard.type("0")
    expect(page.locator("#number")).to_have_value("6140")
    expect(page.locator(".error")).to_have_count(0)


def test_on_a_slow_signal_the_latest_look_up_wins_and_the_old_verdict_is_dimmed(visitor):
    page = visitor(expected=LOST)
    page.goto("/solve/1234")
    held = hold(page, "**/solve?*", times=1)
    ask(page, "6140", "Show solutions")
    expect(page.locator(".verdict")).to_have_css("opacity", "0.35")
    ask(page, "7544", "Show solutions")
    expect(page.locator(".verdict")).to_contain_text("7544 makes 10")
    held()[0].continue_()
    expect(page).to_have_url(re.compile("7544$"))


def test_a_look_up_that_hangs_is_answered_from_memory(visitor):
    page = visit_once(visitor)
    page.context.route("**/solve?*", lambda route: None)
    ask(page, "7544", "Show solutions")
    expect(page.locator(".simplest")).to_have_text("7−5+4+4 = 10")


def test_offline_the_box_reads_what_the_server_reads(visitor):
    page, cases = visitor(), rows(OWN_DATA / "typed-numbers.tsv")
    page.goto("/")
    read = """async ([address, cases]) => {
      const { readName } = await import(address);
      const lettersFor = (form) => (form.startsWith("/24") ? { A: 1, J: 11, Q: 12, K: 13 } : {});
      return cases.map((row) => readName(row.typed, { letters: lettersFor(row.form) }).name);
    }"""
    names = page.evaluate(read, [assets.address("offline/reading.js"), cases])
    assert [name or "error" for name in names] == [row["leads to"].split("/")[-1] for row in cases]


def test_the_calculator_names_a_misspelt_button_and_its_last_next_press_stays_put(visitor):
    page = visitor()
    page.goto("/calculator")
    page.get_by_label("The buttons").fill("+2 x2 Revrse")
    expect(page.locator(".chosen")).to_contain_text("no button called “Revrse”")
    page.goto("/calculator/solve?start=0&goal=2&moves=2&buttons=add1&show=1")
    place = page.locator("#next").bounding_box()
    page.locator("#next").tap()
    expect(page.locator("#next")).to_have_attribute("aria-disabled", "true")
    assert page.locator("#next").bounding_box() == place
