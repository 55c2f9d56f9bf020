import csv
import re

from playwright.sync_api import expect

from tests.browser.actions import (
    TAPS,
    close,
    follow,
    join,
    number,
    onward,
    press,
    set_signal,
    visit_once,
    write,
)
from tests.browser.looks import LAPTOP, assert_looks_right


def test_homework_is_begun_on_a_laptop_that_is_wiped_and_finished_in_a_tunnel(visitor):
    teacher = visitor(LAPTOP)
    teacher.goto("/")
    follow(teacher, "For teachers")
    follow(teacher, "Run a class")
    teacher.get_by_label("Your nickname").fill("Ms T")
    press(teacher, "Make a room")
    code = teacher.locator("h1 em").inner_text()
    follow(teacher, "Homework")
    teacher.get_by_label("Or use your own").fill("7544 2468 6140 1234")
    assert_looks_right(teacher)
    teacher.get_by_role("button", name="Set as homework").dblclick()
    expect(teacher.locator("h1")).to_contain_text("Homework 1")

    laptop = join(visitor(LAPTOP), code, "Ann")
    card = laptop.locator(".own-card .plate").inner_text()
    assert_looks_right(laptop)
    follow(laptop, "Homework 1")
    press(laptop, "Go")
    press(laptop, "Hint")
    for guess in ("7-5+4+4", "24-6-8"):
        expect(laptop.locator(".bar .clock")).to_be_empty()
        write(laptop, guess)
        expect(laptop.locator(".outcome")).to_contain_text("ways found")
        onward(laptop)
        laptop.wait_for_timeout(500)
    close(laptop.context)

    phone = join(visit_once(visitor), code, "ann")
    expect(phone.locator("h1")).to_contain_text("Is that you?")
    assert_looks_right(phone)
    phone.locator("#code").fill(card)
    press(phone, "Use my card")
    press(phone, "Link this device")
    follow(phone, "Home")
    follow(phone, "Homework 1")
    press(phone, "Keep going")
    assert number(phone) == "6140"
    set_signal(phone, False)
    press(phone, *TAPS["6140"])
    onward(phone)
    phone.goto("/")
    follow(phone, "Back to Homework 1")
    press(phone, "Keep going")
    assert number(phone) == "1234"
    press(phone, *TAPS["1234"])
    onward(phone)
    expect(phone.locator(".tally")).to_have_text("4 of 4")
    set_signal(phone, True)
    expect(phone.locator(".finale h2")).to_have_text("All 4!")

    follow(teacher, "The term")
    expect(teacher.locator(".term tbody tr")).to_have_text([re.compile(r"Ann\s+4 1 helped")])
    assert_looks_right(teacher)
    assert len(re.findall(rb"/Type /Page\b", teacher.pdf(prefer_css_page_size=True))) == 1
    with teacher.expect_download() as download:
        follow(teacher, "Download CSV")
    _, *rows = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert rows == [["Ann", "4", "1", "0"]]
