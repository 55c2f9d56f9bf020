"""What players do."""

import re
from contextlib import suppress
from functools import partial

from playwright.sync_api import Error

from make10web.numbergame import tally
from make10web.numbergame.rules import MAKE_10
from tests.helpers import eventually

LOST = r"Failed to load resource|htmx:|Code 5|fetching the script"  # What Chromium and htmx log.
TAPS = {"6140": ("Times", "Plus", "Plus"), "1234": ("Plus", "Plus", "Plus")}
_WORKER_IN_CHARGE = """async () => Boolean(navigator.serviceWorker.controller
  ?? await new Promise((resolve) => {
    navigator.serviceWorker.oncontrollerchange = resolve;
    setTimeout(resolve, 30_000);
  }))"""
_IS_NEWER_AND_LOADED = """(than) => performance.timeOrigin > than
  && document.readyState === "complete"
  && new Promise((resolve) => setTimeout(resolve, 0, true))"""


def press(page, *names):
    """Each is held for a moment, since two taps within 80 ms are one finger bouncing."""
    for name in names:
        label = re.compile("^(Hint|Next hint)$") if name == "Hint" else name
        page.get_by_role("button", name=label, exact=True).first.click(delay=90)


def follow(page, name):
    page.wait_for_timeout(500)  # The last tap's cover may be over this one.
    page.get_by_role("link", name=name).first.click()


def join(page, code, name):
    page.goto("/")
    page.get_by_role("link", name="More").click()
    page.get_by_role("link", name="Join a room").click()
    page.get_by_label("Room code").fill(code.lower())
    press(page, "Join")
    page.get_by_label("Your nickname").fill(name)
    press(page, "Join")
    return page


def under_more(page, name):
    press(page, "More")
    page.locator(".more").get_by_role("button", name=name).click()


def skip(page):
    """It is under More wherever there is a way to give up."""
    page.locator(".round[data-entry]").wait_for()
    key = page.locator("button.onward")
    key.click() if key.is_visible() else under_more(page, "Skip")


def onward(page):
    """Next is a link after a win, and a button after Give up."""
    page.locator(".onward:visible", has_text="Next").click()


def give_up(page):
    press(page, "Give up", "Show the answer")


def open_devices(page, fold):
    page.locator("#devices > summary").click()
    page.locator("summary", has_text=fold).click()


def write(page, guess):
    page.locator(".round:visible").wait_for()
    if not page.get_by_label("Your answer").is_visible():
        under_more(page, "Write it out")
    page.get_by_label("Your answer").fill(guess)
    press(page, "Check")


def number(page):
    return page.locator(".round[data-entry]").get_attribute("data-puzzle")


def simplest(page):
    return tally.shipped(MAKE_10)[tuple(map(int, number(page)))].simplest


def ask(page, number, button="Is it possible?"):
    page.locator("#number").fill(number)
    press(page, button)


def visit_once(visitor, **options):
    page = visitor(expected=LOST, service_workers="allow", **options)
    page.goto("/")
    assert page.evaluate(_WORKER_IN_CHARGE), "The service worker never took charge"
    return page


def rounds_of(page):
    return page.request.get("/progress.json").json()["rounds"]


def travel(page, way):
    """Go "back" or "forward", and wait until that page has loaded and put its form back.

    A page that the browser kept may show first, and then load afresh. Only that one is newer.
    """
    left = page.evaluate(f"setTimeout(() => history.{way}()), performance.timeOrigin")

    def has_arrived():
        with suppress(Error):  # It is between pages.
            return page.evaluate(_IS_NEWER_AND_LOADED, left)

    assert eventually(has_arrived), f"Going {way} never loaded a page"


def hold(page, pattern, **options):
    """Keep requests back. Gives a function that waits for one, and gives their routes."""
    held = []
    page.context.route(pattern, lambda route: held.append(route), **options)

    def routes():
        # Playwright hears of a request only during one of its own calls.
        assert eventually(lambda: page.wait_for_timeout(1) or held), f"Nothing asked for {pattern}"
        return held

    return routes


def sleep_for(page, seconds):
    """The phone sleeps, and wakes this much later.

    Playwright's clock won't do on an open board: until it is set, it says that it is 1970.
    """
    later = f"{{ const before = Date.now; Date.now = () => before() + {seconds * 1000}; }} 0"
    page.context.add_init_script(later)
    for tab in page.context.pages:
        tab.evaluate(later)


def open_with_time_stopped(page, address):
    page.clock.install()  # Before the page can read it.
    page.goto(address)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)


def close(context):
    """Chromium forgets to close a tab that is changing pages, and Playwright then waits for ever.

    Ours reload when a signal returns. So each goes to a blank page first, where it will stay.
    """
    for page in context.pages:
        assert eventually(partial(_go_blank, page)), f"Could not leave {page.url}"
    context.close()


def _go_blank(page):
    with suppress(Error):  # The page's own navigation got in first.
        page.goto("about:blank")
        return True
    return page.is_closed()


def set_signal(page, is_on):
    """Playwright's offline mode lets requests through for a moment as a page is left."""
    if is_on:
        page.context.unroute("**/*")
    else:
        page.context.route("**/*", lambda route: route.abort())
    page.context.set_offline(not is_on)
