"""A week, a rematch and a card, as friends use them."""

import re

from playwright.sync_api import expect
from sqlalchemy import select

from make10web.store.tables import members
from tests.browser.actions import (
    LOST,
    follow,
    give_up,
    number,
    onward,
    press,
    simplest,
    travel,
    write,
)
from tests.browser.looks import LAPTOP, assert_looks_right
from tests.helpers import eventually


def win(page):
    write(page, simplest(page))
    expect(page.locator(".outcome")).to_contain_text("ways found")


def test_a_shared_day_becomes_a_table_and_a_race_is_one_tap(visitor, app):
    ann, bo = visitor(), visitor()
    ann.goto("/today")
    press(ann, "Go")
    for _ in range(5):
        win(ann)
        onward(ann)
    ann.get_by_label("Your nickname").fill("Ann")
    ann.get_by_role("button", name="Start").dblclick()
    press(ann, "Invite")
    bo.goto(ann.locator(".to-copy").input_value())
    bo.get_by_label("Your nickname").fill("Bo")
    press(bo, "Join")
    expect(bo.locator(".standing")).to_have_text("Five to go today, and you’re 10 behind.")
    expect(bo.get_by_role("button", name="Race now")).to_be_in_viewport(ratio=1)
    assert_looks_right(bo)
    expect(ann.locator(".days bdi")).to_have_text(["Ann", "Bo"])
    assert len(ann.request.get("/progress.json").json()["rooms"]) == 1
    code = bo.url.rpartition("/")[2]

    bo.wait_for_event("response")  # A poll that arrived after his leaving would undo it.
    follow(bo, "Play today’s five")
    # A browser may not report the reply to a page that has gone, so ask the store.
    elsewhere = select(members.c.name).where(members.c.is_elsewhere, members.c.room == code)
    assert eventually(
        lambda: app.extensions["database"].read(lambda c: c.scalar(elsewhere)) == "Bo"
    )
    press(ann, "Close")
    ann.wait_for_timeout(500)
    press(ann, "Race now")
    expect(ann.locator(".label")).to_contain_text("Ann")
    travel(bo, "back")
    expect(bo.locator("#live")).to_contain_text("Your own clock starts when you tap Go")


def test_a_challenge_goes_back_and_forth(visitor):
    ann, bo = visitor(), visitor(expected=LOST)
    ann.goto("/play/6140?beat=600")
    press(ann, "Go")
    win(ann)
    follow(ann, "Rematch")
    ann.wait_for_url("**?rematch=1")
    dealt = number(ann)
    win(ann)
    send = ann.get_by_role("button", name="Send it back")
    expect(send).to_have_class(re.compile("primary"))
    assert_looks_right(ann)
    send.click()
    bo.goto(ann.locator(".to-copy").input_value())
    press(bo, "Go")
    assert number(bo) == dealt
    bo.wait_for_load_state("networkidle")
    bo.context.set_offline(True)
    give_up(bo)
    expect(bo.get_by_text("You gave up, so your friend won.")).to_be_in_viewport()
    bo.context.set_offline(False)
    follow(bo, "Rematch")
    bo.wait_for_url("**?rematch=1")


def test_a_card_brings_a_player_to_a_wiped_laptop_and_leaves_nothing_in_its_history(visitor):
    phone, laptop = visitor(), visitor(LAPTOP)
    phone.goto("/play/6140")
    win(phone)
    phone.goto("/progress")
    follow(phone, "Get your card")
    press(phone, "Make my card")
    code = phone.locator(".plate").inner_text()
    assert_looks_right(phone)
    assert len(re.findall(rb"/Type /Page\b", phone.pdf())) == 1
    with phone.expect_download() as download:
        follow(phone, "Save the picture")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")

    addresses = []
    laptop.on("request", lambda request: addresses.append(request.url))
    laptop.goto("/")
    follow(laptop, "Use your card")
    laptop.locator("#code").fill(code.lower())
    laptop.keyboard.press("Enter")
    press(laptop, "Link this device")
    expect(laptop.locator(".rounds")).to_contain_text("6140")
    assert not re.search(code[-4:], " ".join(addresses), re.IGNORECASE)
