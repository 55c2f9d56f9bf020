"""News that comes between a finger going down and coming up."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.actions import LOST, TAPS, join, open_with_time_stopped, press
from tests.helpers import eventually
from tests.player import Player


@pytest.fixture
def page(visitor, device, line):
    return visitor(device, expected=LOST, base_url=line.address)


@contextmanager
def held_down(control):
    """The page's time should be stopped, so that a slow machine makes the tap no longer."""
    page = control.page
    control.hover()
    if is_finger := page.evaluate("navigator.maxTouchPoints"):
        box, touches = control.bounding_box(), page.context.new_cdp_session(page)
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        touches.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    else:
        page.mouse.down()
    yield
    page.wait_for_timeout(100)  # For the page to act on what came.
    if is_finger:
        touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    else:
        page.mouse.up()


def test_a_poll_takes_no_link_from_under_a_tap(page, line, app):
    host, newcomer = Player(app.test_client()), Player(app.test_client())
    host.open("/room")
    host.send(name="Host")
    room = host.response.request.path
    join(page, room.rpartition("/")[2], "Bo").locator("#live").wait_for()
    late = line.rule("delay request", "GET .*/news", times=1)
    open_with_time_stopped(page, room)
    assert eventually(lambda: late.caught)
    newcomer.open(room)
    newcomer.send(name="Cy")
    with (
        held_down(page.get_by_role("link", name="Play today’s five")),
        page.expect_response(lambda reply: "/news" in reply.url and reply.status == 200),
    ):
        late.release()
    expect(page).to_have_url(re.compile("/day/"))


def test_a_page_is_drawn_afresh_after_a_tap_and_not_during_it(page, line):
    late = line.rule("delay request", "POST /moves")
    page.goto("/play/1234")
    page.evaluate("localStorage.entry = JSON.stringify('tapped')")
    page.reload()
    press(page, *TAPS["1234"])
    open_with_time_stopped(page, "/progress")
    with held_down(page.locator("#devices > summary")), page.expect_response("**/progress"):
        late.release()
    expect(page.locator("#devices")).to_have_attribute("open", "")
    page.clock.resume()
    expect(page.locator(".rounds")).to_contain_text("1+2+3+4")
    expect(page.locator("#devices")).to_have_attribute("open", "")
