import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.looks import assert_looks_right
from tests.helpers import ROOT, serving

LOST = r"Failed to load resource|htmx:|Code 503|fetching the script"  # What Chromium and htmx log.
WORKER_IN_CHARGE = """async () => navigator.serviceWorker.controller
  ?? new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve))"""
UNTIL_CACHE_IS_GONE = """async (name) => {
  for (let tries = 0; tries < 900 && (await caches.has(name)); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}"""


def visit_once(visitor, server):
    page = visitor(base_url=server.address, expected=LOST, service_workers="allow")
    page.goto("/")
    page.evaluate(f"({WORKER_IN_CHARGE})().then(() => true)")
    return page


def ask(page, number, button="Is it possible?"):
    page.locator("#number").fill(number)
    page.get_by_role("button", name=button).click()


@pytest.fixture
def in_a_tunnel(visitor):
    """The welcome page, whose server has since stopped."""
    with serving() as server:
        return visit_once(visitor, server)


def test_with_the_server_stopped_a_number_gets_its_verdict_hints_and_solution(in_a_tunnel):
    page, verdict = in_a_tunnel, in_a_tunnel.locator(".verdict")
    ask(page, "N6140")
    expect(verdict).to_contain_text("6140 makes 10, and its level is easy.")
    assert page.url.endswith("/play/6140")
    for _ in range(3):
        page.get_by_role("button", name="Hint").click()
    assert "6×1+4+0" not in page.content()
    page.get_by_role("button", name="Show the answer").click()
    expect(page.locator(".hints li").last).to_have_text("The answer is 6×1+4+0")
    assert_looks_right(page)

    ask(page, "0123")
    expect(verdict).to_contain_text("0123 can’t make 10")
    ask(page, "61x40")
    expect(verdict).to_contain_text("With no signal, type just the four digits")
    expect(page.locator("#number")).to_have_value("61x40")
    page.get_by_role("link", name="Expert").click()
    expect(verdict).to_contain_text("its level is expert")


def test_with_the_server_stopped_links_still_open(in_a_tunnel):
    for address, text in [
        ("/solve/7544", "7−5+4+4"),
        ("/7544.?fbclid=x", "7−5+4+4"),
        ("/solve/7544?target=10.", "7−5+4+4"),
        ("/24/solve/8-3-8-3", "8÷(3−8÷3)"),
        ("/play/2496", "Yes, it’s possible"),
        ("/solve/6140?target=24", "This link needs a signal"),
        ("/play/6140?without=join", "This link needs a signal"),
        ("/play/6140?beat=9", "This challenge needs a signal"),
        ("/24/solve/1-2-3-99", "With no signal, type just four cards"),
        ("/daily", "This page needs a signal"),
        ("/instructions", "Find the four-digit number"),
    ]:
        in_a_tunnel.goto(address)
        expect(in_a_tunnel.locator("main")).to_contain_text(text)


def test_a_new_release_replaces_the_kept_files(visitor, tmp_path):
    for folder in ("make10web", "templates", "static"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    copy = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path)}}
    with serving(**copy) as server:
        page = visit_once(visitor, server)
    (old,) = page.evaluate("caches.keys()")

    offline = tmp_path / "templates" / "offline" / "page.html"
    offline.write_text(offline.read_text("utf-8").replace("from memory", "afresh"), "utf-8")
    with serving("--port", server.address.rpartition(":")[2], **copy):
        page.goto("/")
        page.evaluate(UNTIL_CACHE_IS_GONE, old)
    page.goto("/solve/6140")
    expect(page.locator("main")).to_contain_text("Answering afresh")
    expect(page.locator(".verdict")).to_contain_text("6×1+4+0")


@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        (lambda route: route.abort(), "No signal"),
        (lambda route: None, "No signal"),
        (lambda route: route.fulfill(status=503), "busy with a big search"),
    ],
    ids=["fails", "hangs", "busy"],
)
def test_a_request_in_trouble_keeps_what_was_typed_and_can_be_retried(visitor, trouble, message):
    page = visitor(expected=LOST)
    page.goto("/")
    page.route("**/solve?*", trouble, times=1)
    ask(page, "6140", "Show solutions")
    expect(page.get_by_role("alert")).to_contain_text(message)
    expect(page.locator("#number")).to_have_value("6140")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".verdict")).to_contain_text("6140 makes 10")
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("script", [True, False], ids=["htmx", "no script"])
def test_a_page_that_is_told_to_wait_tries_again_by_itself(visitor, script):
    page = visitor(expected=LOST, java_script_enabled=script)
    page.goto("/")
    headers = {"Retry-After": "1", "Refresh": "1", "Content-Type": "text/html"}
    page.route("**/solve?*", lambda r: r.fulfill(status=503, headers=headers, body="…"), times=1)
    ask(page, "6140", "Show solutions")
    expect(page.locator(".verdict")).to_contain_text("6140 makes 10")


def test_guesses_made_in_a_tunnel_are_sent_later_with_their_times(visitor):
    page, sent = visitor(expected=LOST), []
    page.goto("/play/6140")
    page.on("request", lambda request: request.post_data and sent.append(request.post_data_json))
    page.context.set_offline(True)
    for guess in ("6+1+4+0", "6*1+4+0"):
        page.get_by_label("Your answer").fill(guess)
        page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("alert")).to_contain_text("Your answer and its time are saved")
    expect(page.locator("output")).to_be_hidden()
    assert_looks_right(page)
    tapped = page.evaluate("JSON.parse(localStorage.outbox)[1].values.elapsed")

    page.context.set_offline(False)
    expect(page.locator(".win")).to_contain_text(f"{max(tapped, 1) / 10:.1f} s, with no hints")
    assert [form["guess"] for form in sent[-2:]] == ["6+1+4+0", "6*1+4+0"]
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("keeps_cookie", [True, False])
def test_a_guess_sent_by_another_tab_is_reported_in_both(visitor, keeps_cookie):
    page = visitor(expected=LOST)
    page.goto("/play/6140")
    page.route("**/play/6140", lambda r: r.abort() if r.request.post_data else r.continue_())
    page.get_by_label("Your answer").fill("6*1+4+0")
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("alert")).to_contain_text("No signal")
    if not keeps_cookie:
        page.context.clear_cookies()
    other = page.context.new_page()
    other.goto("/")
    news = "was right!" if keeps_cookie else "couldn’t be counted"
    expect(other.get_by_role("alert")).to_contain_text(news)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_round_in_a_tunnel_has_hints_and_its_guess_is_sent_from_another_page(visitor):
    with serving() as server:
        page = visit_once(visitor, server)
        page.goto("/play/6140")
    for count in (1, 2):
        page.get_by_role("button", name="Hint").click()
        expect(page.locator(".hints li")).to_have_count(count)
    expect(page.locator(".hints li").last).to_have_text("Start with 6×1.")
    page.get_by_label("Your answer").fill("6*1+4+0")
    page.get_by_role("button", name="Check").click()
    page.goto("/instructions")

    with serving("--port", server.address.rpartition(":")[2]):
        expect(page.get_by_role("alert")).to_contain_text("Your saved answer, 6*1+4+0, was right!")
        page.get_by_role("button", name="Open").click()
        expect(page.locator(".board")).to_contain_text("with 2 hints")
        expect(page.get_by_label("Ways found")).to_contain_text("6×1+4+0")


def test_the_site_can_be_installed(visitor):
    page = visitor()
    page.goto("/")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["display"] == "kStandalone"
    assert [page.request.get(icon["url"]).ok for icon in manifest["manifest"]["icons"]] == [
        True
    ] * 3
