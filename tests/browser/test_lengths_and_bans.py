from playwright.sync_api import expect

from tests.browser.actions import ask, onward, press, rounds_of, set_signal, visit_once
from tests.browser.looks import PHONE, assert_looks_right
from tests.helpers import eventually

NARROW = PHONE | {"viewport": {"width": 320, "height": 500}}


def test_a_ticket_is_one_tap_and_each_of_its_six_tiles_can_be_tapped_at_320_px(visitor):
    page = visitor(NARROW)
    page.goto("/")
    page.locator("#number").fill("123456")
    page.locator("#terms > summary").click()
    page.get_by_role("link", name="A six-digit ticket to 100").click()
    expect(page.locator("h1")).to_have_text("Can your carriage make 100?")
    assert_looks_right(page)
    page.wait_for_timeout(500)
    press(page, "Is it possible?")
    expect(page).to_have_url("/play/123456?target=100&with=longjoin,negate")
    for place in range(5):
        tile = page.locator(".board .tile").nth(place)
        assert min(tile.bounding_box()[side] for side in ("width", "height")) >= 44
        tile.tap()
        expect(page.locator(".gap").nth(place)).to_have_attribute("aria-pressed", "true")
        page.locator(".gap").nth(place - 1).tap()
    assert_looks_right(page)
    for gap, sign in [(1, "Plus"), (1, "Plus"), (2, "Plus"), (1, "Times"), (0, "Plus")]:
        page.locator(".gap").nth(gap).tap()
        press(page, sign)
    expect(page.locator(".win")).to_contain_text("1+(2+3+4)×(5+6)")


def test_a_slip_is_one_tap_from_being_played_as_three(visitor):
    page = visitor()
    page.goto("/")
    ask(page, "523")
    expect(page.locator(".as-typed")).to_be_in_viewport(ratio=1)
    page.wait_for_timeout(500)
    page.get_by_role("link", name="Play 523 as three digits").click()
    expect(page.locator(".board .tile")).to_have_count(3)
    press(page, "Plus", "Plus")
    expect(page.locator(".outcome")).to_contain_text("1 of")


def test_a_banned_key_leaves_and_a_banned_step_is_refused_even_in_a_tunnel(visitor):
    page = visit_once(visitor)
    page.goto("/play/1234?without=times,fractions,negatives")
    expect(page.locator(".board .tile")).to_have_count(4)
    set_signal(page, False)
    page.reload()
    expect(page.locator(".signs button:visible")).to_have_text(["+", "−", "÷"])
    press(page, "Divide")
    expect(page.locator(".message")).to_contain_text("“1÷2” makes a fraction, and that is banned")
    press(page, "Minus")
    expect(page.locator(".message")).to_contain_text("goes below zero")
    page.keyboard.press("*")
    expect(page.locator(".board .tile")).to_have_count(4)
    page.goto("/solve/6140?without=times")
    expect(page.locator("h1:visible")).to_have_text("Your target and rules need a signal")
    page.goto("/solve/523")
    expect(page.locator("h1:visible")).to_have_text("That one needs a signal")


def test_a_set_of_five_digits_plays_on_offline(visitor):
    page = visit_once(visitor)
    page.goto("/worksheet/12340,22222/play/1")
    expect(page.locator(".board .tile")).to_have_count(5)
    set_signal(page, False)
    press(page, *["Plus"] * 4)
    page.wait_for_timeout(500)
    onward(page)
    press(page, *["Plus"] * 4)
    set_signal(page, True)
    assert eventually(lambda: [each["mark"] for each in rounds_of(page)] == ["clean"] * 2)


def test_a_long_join_is_tapped_a_digit_at_a_time_and_only_where_it_is_allowed(visitor):
    page = visitor()
    page.goto("/play/878778?target=100&with=longjoin,negate")
    press(page, "Join", "Join", "Dot between 7 and 7", "Join", "Join", "Minus")
    expect(page.locator(".outcome")).to_contain_text("1 of")
    page.goto("/play/1234")
    press(page, "Join", "Join")
    expect(page.locator(".message")).to_contain_text("Only two of the number’s own digits")


def test_a_forms_tricks_follow_its_rules(visitor):
    page = visitor()
    page.goto("/worksheet")
    expect(page.locator("#trick")).to_contain_text("Fractions")
    page.get_by_label("Trick").select_option("zero")
    page.locator("#terms summary").click()
    page.get_by_role("link", name="Primary school").click()
    expect(page.locator("#trick")).not_to_contain_text("Fractions")
    expect(page.locator("#trick")).to_have_value("zero")
