import pytest
from playwright.sync_api import expect

from tests.browser.looks import assert_looks_right


def show_solutions(page, number):
    page.locator("#number").fill(number)
    page.get_by_role("button", name="Show solutions").click()


@pytest.mark.parametrize("script", [True, False], ids=["htmx", "no script"])
def test_solve_then_go_back_then_make_an_error(visitor, device, site, script):
    page = visitor(device, java_script_enabled=script)
    page.goto("/")
    loads = []
    page.on("load", lambda _: loads.append(page.url))

    show_solutions(page, "6140")
    expect(page).to_have_url(f"{site}/solve/6140")
    expect(page).to_have_title("Can 6140 make 10? · Make 10")
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    page.locator(".ways summary").first.click()
    expect(page.locator(".steps").first).to_contain_text("6+4 = 10")
    assert bool(loads) != script

    show_solutions(page, "0123")
    expect(page.locator("h1")).to_have_text("0123 is impossible")
    page.go_back(wait_until="commit")  # A page from the back/forward cache has no load event.
    expect(page.locator(".verdict")).to_contain_text("6140 makes 10")
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("6140 makes 10")

    show_solutions(page, "6l40")
    expect(page.locator(".error")).to_contain_text("“l” is a letter")
    expect(page.locator("#number")).to_have_value("6l40")


def test_a_shared_link_opens_afresh_with_its_rules(visitor, device):
    page = visitor(device, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/")
    page.locator("#terms > summary").click()
    page.get_by_label("Target", exact=True).fill("5")
    page.get_by_role("button", name="Change the sign").click()
    page.get_by_label("Factorials").check()
    show_solutions(page, "N3400")
    expect(page.locator("#announcer")).to_contain_text("3400 makes −5 with factorials")
    page.get_by_text("Share", exact=True).click()
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()").split()[-1]
    assert link.endswith("/solve/3400?target=-5&with=factorial")

    friend = visitor(device)
    friend.goto(link)
    expect(friend.locator(".verdict")).to_contain_text("3400 makes −5 with factorials")


@pytest.mark.parametrize(
    "sheet", ["undefined", "() => Promise.reject(new DOMException('', 'NotAllowedError'))"]
)
def test_with_no_share_sheet_or_clipboard_the_words_and_link_are_still_copied(visitor, site, sheet):
    page = visitor(permissions=["clipboard-read"])
    page.add_init_script(
        f"window.board = navigator.clipboard; navigator.share = {sheet};"
        "delete Navigator.prototype.clipboard"
    )
    page.goto("/solve/6140")
    page.get_by_text("Share", exact=True).click()
    page.locator("[data-send]").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("board.readText()")
    assert copied == f"Can 6140 make 10? Here’s the answer. {site}/solve/6140"


@pytest.mark.parametrize(
    "address",
    [
        "/",
        "/24/",
        "/instructions",
        "/solve/2496",
        "/solve/0123",
        "/solve/9999?target=9999&with=factorial",
        "/24/solve/10-11-12-13",
        "/solve?number=ten&target=x",
        "/nowhere",
    ],
)
def test_the_page_looks_right_with_everything_unfolded(visitor, device, address):
    page = visitor(device)
    page.goto(address)
    page.evaluate(
        "document.querySelectorAll('main details:not(.popup)').forEach((d) => (d.open = true))"
    )
    assert_looks_right(page)


def test_a_long_plate_fits_and_cards_go_back_to_their_typed_order(visitor):
    page = visitor()
    page.goto("/")
    page.locator("#number").fill("ONL 5971")
    assert page.locator("#number").evaluate("box => box.scrollWidth <= box.clientWidth")
    page.goto("/24/")
    show_solutions(page, "8 4 1 2")
    expect(page.locator("#number")).to_have_value("1 2 4 8")
    page.locator("#terms > summary").click()
    page.get_by_label("Reordering").check()
    page.get_by_role("button", name="Show solutions").click()
    expect(page.locator(".verdict")).to_contain_text("8 4 1 2 makes 24 without reordering")
