import pytest
from playwright.sync_api import expect

from tests.browser.actions import hold, travel
from tests.browser.looks import assert_looks_right

PLACES = "keys => keys.map((key) => [key.offsetLeft, key.offsetTop, key.offsetWidth])"


def add(page, key, *numbers, negative=False):
    page.locator(".palette").get_by_role("button", name=key, exact=True).tap()
    for box, number in zip(page.locator("dialog input").all(), numbers, strict=False):
        box.fill(number)
    if negative:
        page.locator("dialog").get_by_role("button", name="Change the sign").tap()
    if numbers:
        page.get_by_role("button", name="Add", exact=True).tap()


def fill(page, **numbers):
    for name, number in numbers.items():
        page.get_by_label(name, exact=True).fill(number)


def test_level_194_is_built_from_the_palette(visitor):
    page = visitor()
    page.goto("/calculator")
    fill(page, Start="333", Goal="123", Moves="4")
    add(page, "Mirror")
    for key, number in [("÷n", "2"), ("Digits", "1"), ("Digits", "3"), ("[+]n", "1")]:
        add(page, key, number)
    page.get_by_role("button", name="Remove Mirror").tap()
    page.get_by_text("Portal", exact=True).tap()
    page.get_by_role("group", name="goes in").get_by_label("1000s").tap()
    page.get_by_role("group", name="comes out").get_by_label("1s").tap()
    assert_looks_right(page)
    page.get_by_role("button", name="Solve").tap()

    expect(page.locator(".presses kbd")).to_have_text(["3", "[+]1", "÷3", "2"])
    expect(page.locator(".presses .screen")).to_contain_text(["336", "336", "112", "123"])
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    assert page.url.endswith("start=333&goal=123&moves=4&buttons=div2,1,3,inc1&portal=3-0")
    assert_looks_right(page)
    travel(page, "back")
    expect(page.locator(".presses")).to_have_count(0)
    travel(page, "forward")
    expect(page.get_by_label("Start", exact=True)).to_have_value("333")
    expect(page.locator(".chosen button")).to_have_count(4)


def test_negative_numbers_and_replacements_need_no_minus_key(visitor):
    page = visitor()
    page.goto("/calculator")
    fill(page, Start="1", Goal="4", Moves="2")
    page.get_by_role("button", name="Change the sign of the goal").tap()
    add(page, "×n", "3", negative=True)
    add(page, "a=>b", "3", "4")
    page.get_by_role("button", name="Step by step").tap()
    expect(page.locator(".presses kbd")).to_have_text(["×−3"])
    page.get_by_role("link", name="Next press").tap()
    expect(page.locator(".presses kbd")).to_have_text(["×−3", "3=>4"])


def test_a_level_is_typed_without_script(visitor):
    page = visitor(java_script_enabled=False)
    page.goto("/calculator")
    fill(page, Start="0", Goal="-13", Moves="4")
    page.get_by_label("The buttons").fill("+3, -7, Neg")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Solved in 4 presses")


@pytest.mark.parametrize("script", [True, False], ids=["htmx", "no script"])
def test_a_generated_puzzle_is_won_with_an_undo_and_hints(visitor, script):
    page = visitor(java_script_enabled=script)
    page.goto("/calculator/play?level=medium")
    moves_left = page.locator(".display p b").first

    def follow_a_hint(left):
        page.get_by_role("link", name="Hint").tap()
        page.locator(".hinted").tap()
        expect(moves_left).to_have_text(str(left))

    follow_a_hint(3)
    page.get_by_role("link", name="Undo").tap()
    expect(moves_left).to_have_text("4")
    for left in (3, 2, 1, 0):
        if script and left == 2:
            assert_looks_right(page)
        follow_a_hint(left)
    expect(page.locator(".win")).to_have_text("You win!")
    page.get_by_role("link", name="Play again").tap()
    expect(moves_left).to_have_text("4")


def test_taps_made_before_the_last_is_answered_are_not_lost(visitor):
    page = visitor()
    page.goto("/calculator/play?start=0&goal=-13&moves=4&buttons=add3,sub7,neg")
    held = hold(page, "**/play?*", times=1)
    for key in ("+3", "+3", "+/−", "−7"):
        page.get_by_role("link", name=key, exact=True).tap()
    held()[0].continue_()
    expect(page.locator(".win")).to_have_text("You win!")


def test_keys_stay_where_they_are(visitor):
    page = visitor()
    page.goto("/calculator/play?start=987&goal=1&moves=6&buttons=mirror,store,inc1,7&portal=3-0")
    keys = page.locator(".pad .key").evaluate_all(PLACES)
    for count, key in enumerate(("Hold Store", "Mirror", "[+]1"), 1):
        page.get_by_role("link", name=key, exact=True).tap()
        expect(page.locator(".display p b").first).to_have_text(str(6 - count))
        assert page.locator(".pad .key").evaluate_all(PLACES) == keys

    page.goto("/calculator")
    keys = page.locator(".palette .key").evaluate_all(PLACES)
    page.get_by_label("The buttons").fill("+3 -7 +/- Reverse Mirror x 2 Inv10")
    expect(page.locator(".chosen button")).to_have_count(7)
    assert page.locator(".palette .key").evaluate_all(PLACES) == keys
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    moves = page.get_by_label("Moves").bounding_box()
    assert moves["x"] + moves["width"] <= 360
    page.get_by_role("button", name="Digits").tap()
    expect(page.get_by_role("dialog", name="Which digits go on the end?")).to_be_visible()

    page.goto("/calculator/solve?start=0&goal=12&moves=12&buttons=add1&show=10")
    for newest in ("#next", ".presses li:last-child"):
        expect(page.locator(newest)).to_be_in_viewport(ratio=0.95)
