import csv
import re
import time
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser.actions import LOST, TAPS, join, press, visit_once, write
from tests.browser.looks import LAPTOP, assert_looks_right
from tests.helpers import eventually, serving, words
from tests.player import Player

SMALL_PROJECTOR = {"viewport": {"width": 800, "height": 600}}


def solve(page, number):
    expect(page.locator(".round[data-entry]")).to_have_attribute("data-puzzle", number)
    press(page, *TAPS[number])


def test_three_race_one_in_a_tunnel_and_one_late_and_all_agree(visitor):
    ann = visitor()
    ann.goto("/solve/6140")
    ann.get_by_role("link", name="Race this number").click()
    ann.get_by_label("Your nickname").fill("Ann")
    press(ann, "Make a room")
    code = ann.locator("h1 em").inner_text()
    assert_looks_right(ann)

    # Emulating no signal lets a request through as a page is left. So Bo has a second server on
    # the same database, and the tunnel is the time for which that is stopped.
    with serving() as second:
        bo = join(visit_once(visitor, base_url=second.address), code, "Bo")
        expect(ann.locator("#live")).to_contain_text("Bo")
        expect(ann.locator("#number")).to_have_value("6140")
        ann.locator("#number").fill("6140 1234")
        press(ann, "Start")
        expect(ann.locator(".countdown")).to_be_visible()
        board = ann.locator(".board").bounding_box()
        solve(bo, "6140")
        expect(ann.locator(".strip")).to_contain_text("takes the lead!")
        expect(ann.locator(".strip")).to_contain_text("Bo 1 on no. 2")
        assert ann.locator(".board").bounding_box() == board
    bo.reload()
    solve(bo, "1234")
    assert_looks_right(ann)
    press(ann, "Skip")
    solve(ann, "1234")
    press(ann, "It can’t be done")
    expect(ann.locator(".message")).to_contain_text("your one try")
    cy = join(visitor(), code, "Cy")
    press(cy, "Go", "More")
    cy.get_by_text("I’m done", exact=True).click()
    press(cy, "Yes, I’m done")
    expect(cy.locator("main")).to_contain_text("You’ve finished")
    expect(cy.locator(".standings tr", has_text="Bo")).to_contain_text("1 of 2")

    with serving("--port", second.address.rpartition(":")[2]):
        for page in (ann, bo, cy):
            expect(page.locator(".podium bdi")).to_have_text(["Bo", "Ann"])
            expect(page.locator(".answers").last).to_contain_text("Bo 1+2+3+4")
            expect(page.locator(".standings td")).to_have_text(
                ann.locator(".standings td").all_inner_texts()
            )
            expect(page.locator(".podium")).to_be_in_viewport(ratio=1)
        expect(ann.locator(".finale h2")).to_have_text("2nd")
        assert_looks_right(cy)
        press(cy, "Rematch")
        for page in (ann, bo, cy):
            expect(page.locator(".label")).to_contain_text("Race 2")


def test_a_teacher_runs_a_class_through_to_the_csv(visitor):
    teacher = visitor(SMALL_PROJECTOR)
    teacher.goto("/room")
    teacher.get_by_label("Your nickname").fill("Ms T")
    teacher.get_by_label("I’m a teacher").check()
    press(teacher, "Make a room")
    wall = teacher.context.new_page()
    wall.goto(f"{teacher.url}/projector")
    code = wall.locator("h1").inner_text()
    di = join(visitor(LAPTOP, expected=LOST), code, "Di")
    ed = join(visitor(LAPTOP, java_script_enabled=False), code, "Ed")
    expect(wall.locator("h2")).to_have_text("2 joined")
    assert_looks_right(wall)

    teacher.get_by_text("Race settings").click()
    teacher.locator("#number").fill("1234")
    teacher.locator("#terms > summary").click()
    teacher.get_by_label("Written answers only").check()
    press(teacher, "Start")
    expect(wall.locator(".track i")).to_have_count(2)
    expect(di.locator(".round")).to_have_attribute("data-entry", "written")
    expect(di.locator(".switch:not([hidden])")).to_have_count(0)
    write(di, "1+2+3-4")
    expect(di.locator(".error")).to_contain_text("That makes 2")
    write(di, "1*2*3+4")
    expect(ed.locator("#guess")).to_be_visible()
    write(ed, "1+2+3+4")

    wall.get_by_role("link", name="Go through them").click()
    expect(wall.locator("h1")).to_contain_text("2 of 2 got it")
    expect(wall.locator(".wall-ways li")).to_have_count(2)
    wall.get_by_label("Check an answer").fill("12-3+4")
    press(wall, "Check")
    expect(wall.get_by_role("status")).to_contain_text("That makes 13")
    expect(wall.get_by_role("link", name="The podium")).to_be_in_viewport(ratio=1)
    assert_looks_right(wall)
    expect(teacher.get_by_role("link", name="Download CSV")).to_be_visible()
    expect(teacher.locator(".results")).to_be_hidden()
    teacher.get_by_text("Everyone’s names and results").click()
    expect(teacher.locator(".results")).to_contain_text("1 wrong")
    assert_looks_right(teacher)
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    cells = [[row[name] for name in ("name", "puzzle", "wrong_tries", "answer")] for row in rows]
    assert cells == [["Di", "1234", "1", "1*2*3+4"], ["Ed", "1234", "0", "1+2+3+4"]]
    teacher.get_by_role("link", name="Manage").click()
    assert_looks_right(teacher)


def test_a_whole_lesson_runs_from_the_projector_and_shows_nothing_private(visitor, app):
    wall, pages = visitor(SMALL_PROJECTOR), []
    wall.goto("/room")
    wall.get_by_label("Your nickname").fill("Ms T")
    wall.get_by_label("title").fill("8B Maths")
    wall.get_by_label("I’m a teacher").check()
    press(wall, "Make a room")
    room = wall.url

    def tap(name, role="link"):
        wall.wait_for_timeout(500)  # The last tap's cover may be over this one.
        pages.append(wall.content())
        wall.get_by_role(role, name=name, exact=True).click()

    def pupil(name):
        player = Player(app.test_client())  # It shares the site's database.
        player.open(urlsplit(room).path)
        player.send(name=name)
        return player

    tap("Projector")
    pupils = [pupil(name) for name in ("Zed", "Yan", "Wes", "Abe", "Moe", "Rude", "Gatecrasher")]
    expect(wall.locator("h2")).to_have_text("7 joined")
    assert not re.search("Zed|Rude", wall.content())
    tap("Show names")
    expect(wall.locator(".names li")).to_have_count(7)
    pupils.append(pupil("Ruder"))
    expect(wall.get_by_role("link", name="Show 1 more")).to_be_visible()
    assert "Ruder" not in wall.content()
    tap("Rude")
    wall.get_by_label("New nickname").fill("Ru")
    tap("Rename", "button")
    tap("Gatecrasher")
    tap("Remove")
    assert_looks_right(wall)
    tap("Yes, remove", "button")
    expect(wall.get_by_role("button", name="Undo")).to_be_visible()
    tap("Lock the room", "button")
    tap("Choose a race")
    wall.locator("#number").fill("6140")
    tap("Start", "button")
    expect(wall.locator(".track i")).to_have_count(7)
    assert eventually(lambda: pupils[0].open(f"{urlsplit(room).path}/play").select(".round"))
    for each in pupils[:5]:
        each.open(f"{urlsplit(room).path}/play")
        each.send(guess="6*1+4+0")
        time.sleep(0.2)
    expect(wall.locator(".track li:last-child i")).to_have_count(5)
    expect(wall.locator("#live")).to_contain_text(
        re.compile(r"2 still racing.*No. 1: 5", re.DOTALL)
    )
    assert_looks_right(wall)
    tap("End the race", "button")
    expect(wall.locator(".podium li")).to_have_count(3)
    expect(wall.locator(".podium bdi")).to_have_count(0)
    tap("Show names")
    expect(wall.locator(".podium bdi")).to_have_text(["Zed", "Yan", "Wes"])
    expect(wall.locator(".names li")).to_have_text(
        ["Abe", "Moe", "Ru", "Ruder", "Wes", "Yan", "Zed"]
    )
    assert_looks_right(wall)
    tap("Rematch", "button")
    tap("Past races")
    wall.get_by_role("link", name="Race 1").click()
    expect(wall.locator("h1")).to_contain_text("5 of 7 got it")
    tap("The projector")

    for page in (BeautifulSoup(html, "html.parser") for html in pages[1:]):
        assert not re.search(r"/host/|Ms T|\.csv|Give a place", str(page))
        for podium in page.select(".podium"):
            assert len(podium.extract().select("li")) <= 3
        assert not re.search(r"\d\.\d s|(Abe|Moe)\W+\d", words(page))


def test_on_a_slow_line_a_poll_never_cancels_the_way_to_the_race(visitor, app):
    host = Player(app.test_client())
    host.open("/room")
    host.send(name="Host")
    page = join(visitor(LAPTOP), host.response.request.path.rpartition("/")[2], "Bo")
    expect(page.locator("#live")).to_contain_text("Bo")
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", unlimited | {"latency": 1600})
    host.send(action="start")
    expect(page.locator(".round")).to_be_visible(timeout=40_000)


def test_a_poll_moves_neither_the_teachers_scroll_position_nor_their_focus(visitor, app):
    wall = visitor({"viewport": {"width": 500, "height": 400}})
    wall.goto("/room")
    wall.get_by_label("Your nickname").fill("Ms T")
    wall.get_by_label("I’m a teacher").check()
    press(wall, "Make a room")
    wall.wait_for_url("**/room/*")
    room = urlsplit(wall.url).path

    def add(name):
        player = Player(app.test_client())
        player.open(room)
        player.send(name=name)

    for number in range(24):
        add(f"Pupil number {number}")
    wall.goto(f"{room}/projector?names=now")
    last = wall.get_by_role("link", name="Pupil number 9")
    last.focus()
    scrolled = wall.locator("#live").evaluate("live => live.scrollTop")
    assert scrolled > 0
    add("Late")
    expect(wall.locator("h2")).to_have_text("25 joined")
    expect(last).to_be_focused()
    assert wall.locator("#live").evaluate("live => live.scrollTop") == scrolled
