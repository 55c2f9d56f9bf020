"""Nothing is clipped or overlapping, on any page, on any screen that players have."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from make10web.play.codes import ALPHABET
from tests.browser.actions import give_up, press, simplest, under_more, write
from tests.browser.looks import PHONE

SCREENS = {
    "320 px": PHONE | {"viewport": {"width": 320, "height": 500}},
    "landscape": PHONE | {"viewport": {"width": 640, "height": 320}},
    "200% text": PHONE,
    "laptop": {"viewport": {"width": 1366, "height": 650}},
}
LEVEL = "start=333&goal=123&moves=4&buttons=1,3,div2,inc1&portal=3-0"
EVERY_RULE = "with=negate,sqrt,factorial"
PAGES = f"""
    / /24/ /instructions /solve/2468 /solve/0123 /24/solve/10-11-12-13 /solve?number=614 /nowhere
    /play/9022 /play/3400?{EVERY_RULE} /24/play/1-11-12-13 /play/0123 /play/6140?beat=9
    /today /daily /learn /learn/zero /progress /card /link /numbers /numbers/61 /24/numbers/10
    /worksheet /worksheet/6140,7544 /worksheet/6140,7544/answers /worksheet/6140,7544/play
    /worksheet/6140,7544/play/1?own=1 /worksheet/6140,7544/show/1 /qr /offline /room /join
    /play/614052 /play/523?without=minus /solve/614052?target=100 /?digits=6
    /worksheet/614052,123456 /worksheet/614052/show/1 /privacy /choose /more
    /choose?target=7 /learn/backwards /again /24/numbers /rush/CHJLM?beat=12
    /calculator /calculator/solve?{LEVEL} /calculator/play?{LEVEL}
""".split()
# It measures each word where it is drawn. What is scrolled out of a scrolling box isn't at fault.
FAULTS = """() => {
  const faults = [];
  const words = [];
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) faults.push("The page scrolls sideways");
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, parent] = [walker.currentNode, walker.currentNode.parentElement];
    const unseen = ".unseen, .skip, select, textarea, .is-known h1, .folded";
    if (!parent.checkVisibility() || parent.closest(unseen)) continue;
    for (const found of node.data.matchAll(/\\S+/g)) {
      const range = new Range();
      range.setStart(node, found.index);
      range.setEnd(node, found.index + found[0].length);
      const pieces = [...range.getClientRects()].filter((piece) => piece.width);
      if (pieces.length > 1 && /^[a-z]{2,9}$/i.test(found[0])) faults.push(`${found[0]} breaks`);
      for (const piece of pieces) {
        const slack = piece.height / 4;
        const box = { left: piece.left + 1, right: piece.right - 1 };
        Object.assign(box, { top: piece.top + slack, bottom: piece.bottom - slack });
        let isShown = true;
        for (let outer = parent; outer !== document.body && isShown; outer = outer.parentElement) {
          const [edge, style] = [outer.getBoundingClientRect(), getComputedStyle(outer)];
          const spills = box.left < edge.left || box.right > edge.right
            || box.top < edge.top || box.bottom > edge.bottom;
          if (!spills) continue;
          if (/auto/.test(style.overflow) || style.textOverflow === "ellipsis") isShown = false;
          else if (style.overflow !== "visible" || outer.matches("button, .button, .grid a")) {
            faults.push(`${found[0]} is clipped`);
          }
        }
        if (isShown && (box.left < 0 || box.right > width)) faults.push(`${found[0]} is outside`);
        if (isShown) words.push({ ...box, text: found[0], layer: parent.closest(".tabs") });
      }
    }
  }
  for (const [place, a] of words.entries()) {
    const over = (b) => a.layer === b.layer &&
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    for (const b of words.slice(place + 1).filter(over)) faults.push(`${a.text} is over ${b.text}`);
  }
  for (const key of document.querySelectorAll(".round :is(.keys > *, .tile)")) {
    const { left, right, bottom, width: wide } = key.getBoundingClientRect();
    const isOut = left < 0 || right > width || bottom + scrollY > innerHeight;
    if (wide && (isOut || wide < 43.5)) faults.push(`The key ${key.innerText} is out of reach`);
  }
  for (const input of document.querySelectorAll("input:not([readonly])")) {
    const isShort = input.checkVisibility() && input.value.length < 7;
    if (isShort && input.scrollWidth > input.clientWidth + 1) faults.push(input.name);
  }
  return [...new Set(faults)];
}"""

# Codes are random, so each is swapped for the widest that could have been drawn.
WIDEN_CODES = r"""(alphabet) => {
  const code = new RegExp(`\\b[${alphabet}]{3,5}(-[${alphabet}]{3,5})+\\b`, "g");
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    node.data = node.data.replace(code, (found) => found.replace(/\w/g, "W"));
  }
}"""

ANIMATED = """() => [...document.querySelectorAll("body *")].filter((each) => {
  const { animationName, transitionDuration } = getComputedStyle(each);
  return animationName !== "none" || transitionDuration !== "0s";
}).map((each) => `${each.className} moves`)"""


def tour(page, look):
    """Call `look`, with a name, at every page and at the states that have no address."""
    for address in PAGES:
        page.goto(address)
        look(address)
        if page.locator(".news .switch").is_visible():
            press(page, "Use the board")
            look(f"{address}, switched")
        elif page.locator("[data-entry=tapped] .more .switch").count():
            under_more(page, "Write it out")
            look(f"{address}, switched")
    page.goto("/play/6140")
    write(page, "6*1+4+0")
    expect(page.locator(".outcome")).to_contain_text("1 of 1")
    look("a win")
    page.goto("/rush/CHJLM?beat=12")
    press(page, "Go")
    expect(page.locator(".round[data-entry]")).to_be_visible()
    look("a rush")
    page.goto("/play")
    give_up(page)
    expect(page.locator(".hints li")).to_have_count(4)
    look("a miss")
    for nth in range(1, 6):
        page.goto(f"/learn/zero/{nth}")
        write(page, simplest(page))
        expect(page.locator(".outcome")).to_contain_text("ways found")
        page.goto("/play")
        write(page, simplest(page))
        expect(page.locator(".outcome")).to_contain_text("rating")
    look("a rated win")
    for address in ("/", "/learn/zero", "/learn"):
        page.goto(address)
        look(f"{address}, for a player")
    page.goto("/card")
    press(page, "Make my card")
    expect(page.locator(".ticket")).to_be_visible()
    look("a card")
    page.goto("/day/2026-01-05")
    page.get_by_label("Your nickname").fill("Alexandrina-Wilhelmina")
    press(page, "Start")
    expect(page.locator(".days")).to_be_visible()
    look("a week")
    page.goto("/today")
    look("a day among friends")
    page.goto("/room")
    page.get_by_label("Your nickname").fill("Alexandrina-Wilhelmina")
    page.get_by_label("I’m a teacher").check()
    press(page, "Make a room")
    room = page.url
    page.goto(f"{room}/homework")
    press(page, "Set as homework")
    expect(page.locator(".term")).to_be_visible()
    endings = (
        "homework homework/1 term manage projector projector/choose races not-me ask?action=leave"
    )
    for address in (room, *(f"{room}/{ending}" for ending in endings.split()), "/progress"):
        page.goto(address)
        look(address)
    for outcome in (".own-card", "#code"):  # A pupil joins, and again from a wiped laptop.
        page.goto(f"{room}/not-me")
        press(page, "Start afresh")
        page.get_by_label("Your nickname").fill("Maximiliana-Wilhelmina")
        press(page, "Join")
        expect(page.locator(outcome)).to_be_visible()
    look("a name that is taken")
    page.get_by_role("button", name="Ask my teacher").click()
    expect(page.locator(".own-card")).to_be_visible()
    look("a new pupil")
    for address in (f"{room}/homework/1", f"{room}/homework/1/1"):
        page.goto(address)
        look(f"{address}, for a pupil")


@pytest.mark.parametrize("screen", SCREENS)
def test_nothing_is_clipped_or_overlapping(visitor, screen):
    page, faults = visitor(SCREENS[screen], reduced_motion="reduce"), {}

    def look(name):
        if screen == "200% text":
            page.evaluate("document.documentElement.style.fontSize = '200%'")
        page.evaluate(WIDEN_CODES, ALPHABET)
        if found := page.evaluate(FAULTS):
            faults[name] = found[:5]

    tour(page, look)
    assert not faults, str(faults)


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "light"), (SCREENS["laptop"], "dark")])
def test_axe_finds_nothing_and_nothing_moves_for_those_who_ask(visitor, device, scheme):
    page, faults = visitor(device, color_scheme=scheme, reduced_motion="reduce"), {}

    def look(name):
        broken = Axe().run(page).response["violations"]
        found = [(rule["id"], rule["nodes"][0]["target"]) for rule in broken]
        if found := found + page.evaluate(ANIMATED):
            faults[name] = found

    tour(page, look)
    assert not faults, str(faults)


def test_the_layout_check_can_fail(visitor):
    page = visitor()
    page.goto("/")
    page.locator("h1").evaluate("heading => (heading.style.marginBottom = '-25px')")
    assert any("is over" in fault for fault in page.evaluate(FAULTS))


def test_the_play_screens_words_grow_with_the_phones_text(visitor):
    page = visitor()
    page.goto("/play/6140")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    expect(page.locator(".task")).to_have_css("font-size", "30px")
