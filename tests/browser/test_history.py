"""After Back, Forward, reload or a tunnel, the screen is what a fresh load of its address shows."""

import json
import random

import pytest
from playwright.sync_api import Error, expect

from tests.browser.actions import ask, hold, travel, visit_once
from tests.helpers import OWN_DATA, eventually

SCREEN = """() => {
  const shown = (query) => [...document.querySelectorAll(query)].filter((e) => e.offsetParent);
  return [
    shown("h1").map((heading) => heading.textContent.trim()),
    shown("#number").map((box) => [box.value, box.form.elements.target.value]),
    shown(".board .tile").map((tile) => tile.textContent),
    shown(".htmx-request").length,
  ];
}"""


def look(page):
    try:
        return page.url, page.evaluate(SCREEN)
    except Error:  # It is between pages.
        return None


def shows_its_address(page, fresh):
    if not (seen := look(page)):
        return False
    fresh.goto(seen[0])
    expect(fresh.locator("h1:visible")).to_have_count(1)
    return look(fresh) == seen == look(page)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_walk(visitor, seed):
    dice, page = random.Random(seed), visit_once(visitor)
    fresh, is_offline = page.context.new_page(), False
    history = page.context.new_cdp_session(page)
    for step in dice.choices(
        ["ask", "solve", "back", "forward", "reload", "signal"], [2, 4, 4, 2, 1, 2], k=18
    ):
        page.bring_to_front()
        where = history.send("Page.getNavigationHistory")
        before = page.url
        if step in ("ask", "solve"):
            if not page.locator("#number").is_visible():
                page.goto("/")
            number = dice.choice([n for n in ("0123", "1234", "6140", "5807") if n not in page.url])
            page.locator("#target").evaluate(
                "(box, n) => (box.value = n)", dice.choice(["", "", "7"])
            )
            ask(page, number, "Is it possible?" if step == "ask" else "Show solutions")
            assert eventually(lambda number=number: look(page) and number in page.url)
        elif step == "signal":
            page.context.set_offline(is_offline := not is_offline)
            continue
        elif step == "reload":
            page.evaluate("location.reload()")
        elif (
            0
            < (to := where["currentIndex"] + (1 if step == "forward" else -1))
            < len(where["entries"])
        ):
            page.evaluate(f"history.{step}()")
            is_same = where["entries"][to]["url"] == before
            assert eventually(lambda b=before, s=is_same: look(page) and (s or page.url != b))
        else:
            continue
        assert eventually(lambda: shows_its_address(page, fresh)), (step, look(page), look(fresh))


def test_rules_go_along_as_soon_as_they_are_chosen_and_a_bad_target_gets_the_cursor(visitor):
    page = visitor()
    page.goto("/")
    page.locator("#terms > summary").click()
    page.get_by_label("Target", exact=True).fill("x")
    ask(page, "6140")
    expect(page.locator("#target[aria-invalid]")).to_be_focused()
    page.get_by_label("Target", exact=True).fill("7")
    page.get_by_label("Factorials").check()
    page.locator("main").get_by_role("link", name="Play", exact=True).click()
    expect(page.locator(".aim")).to_contain_text(
        "Make 7 from every digit, in order, with factorials"
    )


@pytest.mark.parametrize(
    ("address", "typed", "button", "result"),
    [
        ("/worksheet", {"#numbers": "6140\n7544", "#count": "7"}, "Make the sheet", ".sheet"),
        (
            "/calculator",
            {"#start": "0", "#goal": "6", "#moves": "2", "#buttons": "+3, x2"},
            "Solve",
            ".presses",
        ),
    ],
)
def test_back_brings_a_form_back_as_it_was_typed(visitor, address, typed, button, result):
    page = visitor()
    page.goto(address)
    for box, text in typed.items():
        page.locator(box).fill(text)
    page.get_by_role("button", name=button, exact=True).click()
    expect(page.locator(result)).to_be_visible()
    travel(page, "back")
    expect(page.locator(result)).to_have_count(0)
    for box, text in typed.items():
        expect(page.locator(box)).to_have_value(text)


def test_a_saved_form_comes_back(visitor):
    page = visitor()
    page.goto("/worksheet")
    page.goto("/instructions")
    saved = json.loads((OWN_DATA / "form-1.json").read_text("utf-8"))
    page.evaluate("(entries) => void Object.assign(sessionStorage, entries)", saved)
    travel(page, "back")
    expect(page.locator("#numbers")).to_have_value("6140\n7544")
    expect(page.get_by_label("A leading minus")).to_be_checked()


def test_a_form_is_not_kept_under_the_address_that_it_is_leaving_for(visitor):
    """Forward changes the address at once, but on a slow line the old page stays for a while."""
    page = visitor()
    page.goto("/calculator")
    for box, text in {"#start": "0", "#goal": "6", "#moves": "2", "#buttons": "+3"}.items():
        page.locator(box).fill(text)
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator(".presses")).to_be_visible()
    travel(page, "back")
    page.locator("#goal").fill("9")
    page.evaluate("addEventListener('popstate', () => document.querySelector('h1').click())")
    travel(page, "forward")
    expect(page.locator(".presses")).to_be_visible()
    expect(page.locator("#goal")).to_have_value("6")
    travel(page, "back")
    expect(page.locator("#goal")).to_have_value("9")


def test_a_second_back_before_the_first_ones_scripts_have_come_is_followed(visitor):
    page = visitor()
    page.goto("/solve/1234")
    for number in ("6140", "5807"):
        page.wait_for_timeout(500)  # The last tap's cover.
        ask(page, number, "Show solutions")
        page.wait_for_url(f"**/{number}")
    held = hold(page, "**/*.js*")
    page.evaluate("setTimeout(() => history.back())")
    expect(page.locator("#number")).to_have_value("6140")
    page.evaluate("new Promise((resolve) => ((onpopstate = () => resolve()), history.back()))")
    assert held()
    page.context.unroute_all()
    expect(page.locator("#number")).to_have_value("1234")
    assert page.url.endswith("/solve/1234")


def test_a_saved_reload_for_another_address_is_done_again_once(visitor):
    page = visitor()
    page.goto("/solve/1234")
    saved = json.loads((OWN_DATA / "reloading-1.json").read_text("utf-8"))
    page.evaluate("(entries) => void Object.assign(sessionStorage, entries)", saved)
    loads = []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    page.evaluate("setTimeout(() => location.reload())")
    assert eventually(lambda: look(page) and len(loads) >= 2)
    page.wait_for_timeout(1000)
    assert [load.url for load in loads] == [page.url] * 2
