"""The coach: its search, its hints with no signal, slips of notation, and the answer played out."""

import random
from fractions import Fraction
from functools import cache
from itertools import product
from operator import add, mul, sub, truediv

import pytest
from playwright.sync_api import expect

from make10web.numbergame import offline_table, tricks
from make10web.numbergame.answer import find_methods
from make10web.numbergame.hints import hints, to_teach
from make10web.numbergame.rules import GAMES, MAKE_10
from make10web.numbergame.solver import Solver
from make10web.play.occasions import PRACTICE
from make10web.play.sets import PuzzleSet
from make10web.web.playing import plan
from make10web.web.serving import assets
from tests import baseline
from tests.browser.actions import give_up, hold, press, rounds_of, set_signal, visit_once, write
from tests.browser.looks import assert_looks_right
from tests.helpers import eventually, puzzle
from tests.plain_positions import is_alive, moves, start_of

TILES, STEPS = assets.address("play/tiles.js"), assets.address("coach/steps.js")
IS_ALIVE = f"""async ({{ wayFrom }}, cases) => {{
  const [{{ tileOf, equals }}, {{ framesOf }}] = [await import("{TILES}"), await import("{STEPS}")];
  return cases.map(([numbers, terms, steps]) => {{
    const {{ tiles }} = framesOf(numbers.map(tileOf), steps, terms).at(-1);
    const way = wayFrom(tiles, terms);
    const [last] = way ? framesOf(tiles, way, terms).at(-1).tiles : tiles;
    return way !== null && (equals(last, terms.target) || "a way that doesn’t win");
  }});
}}"""


def terms_in_plan(app, asked):
    with app.test_request_context():
        return plan.of_set(PuzzleSet(PRACTICE, (asked,), ()))["terms"]


def random_position(dice):
    """Its target is often one that a few more steps would reach."""
    length = dice.choice([3, 4, 4, 5, 6])
    is_hand = length == 4 and dice.random() < 0.4
    numbers = dice.choices(range(14 if is_hand else 10), k=length)
    typed = (" " if is_hand else "").join(map(str, numbers))
    extra = "power" if is_hand else dice.choice(["longjoin", "reorder" if length < 5 else "join"])
    on = [rule for rule in ("negate", extra) if dice.random() < 0.4]
    off = dice.sample(["plus", "minus", "times", "divide", "negatives", "fractions"], 2)
    rules = ",".join(on), ",".join(off[: dice.randrange(3)])
    asked = puzzle(typed, 0, *rules)
    row, path = start_of(asked), []
    while len(row) > 1 and (offered := list(moves(row, asked.terms))):
        path.append(dice.choice(offered))
        row = path[-1][1]
    reached = row[0][0]
    is_usable = reached.denominator == 1 and abs(reached) < 9999 and dice.random() < 0.5
    asked = puzzle(typed, int(reached) if is_usable else dice.randrange(-9, 40), *rules)
    most = 3 if "negate" in on else 4 + (dice.random() < 0.2)
    small = [n for n, (_, row) in enumerate(path) if len(row) <= most]
    taken = path[: dice.choice(small[:2]) + 1] if small else []
    return asked, taken


def test_alive_and_dead_agree_with_a_plain_search(app, script):
    dice = random.Random(0)
    cases = [case for case in (random_position(dice) for _ in range(600)) if case[1]]
    sent = [
        [asked.numbers, terms_in_plan(app, asked), " ".join(step for step, _ in path)]
        for asked, path in cases
    ]
    expected = [is_alive(path[-1][1], asked.terms) for asked, path in cases]
    assert script("coach/positions", IS_ALIVE, sent) == expected
    assert 150 < sum(expected) < len(expected) - 150


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_offline_hints_are_the_online_ones_for_every_puzzle(app, script, game):
    kept = [
        (slug, level, steps, tricks.idea(trick, game.usual))
        for steps, levels, trick in offline_table.table(game)
        for level, slugs in levels.items()
        for slug in slugs.split()
    ]
    terms = terms_in_plan(app, game.usual.puzzle(game.deck[0]))
    sent = [[game.notation.numbers_in(slug), steps, idea] for slug, _, steps, idea in kept]
    word = "(m, [terms, all]) => all.map(([n, steps, idea]) => m.hintsFor(n, steps, terms, idea))"
    worded = script("offline/hints", word, [terms, sent])
    solver, online = Solver(game.usual), {}
    for asked in map(game.usual.puzzle, game.deck):
        if (answer := find_methods(asked, solver)).methods:
            idea = tricks.idea(
                tricks.furthest(tricks.needed(answer.solutions, game.usual)), game.usual
            )
            said = hints(to_teach(answer.solutions, game), game.usual, idea)
            online[asked.slug] = (answer.level, said)
    assert {row[0]: (row[1], said) for row, said in zip(kept, worded, strict=True)} == online


SLIPS = f"""async ({{ slipIn }}, terms) => {{
  const {{ attempt, equals, step, tileOf }} = await import("{TILES}");
  const advised = [];
  function go(tile, rest, text) {{
    if (!rest.length) return !equals(tile, 10) && slipIn(tile, terms) && advised.push(text);
    for (const [next, after] of nexts(rest)) for (const sign of "+−×÷^") {{
      const made = attempt(() => step(sign, tile, next, terms));
      if (made.value) go(made, after, text + sign + next.text);
    }}
  }}
  function nexts([first, ...rest]) {{
    const joined = rest.length && attempt(() => step("Join", first, rest[0], terms));
    return joined.value ? [[first, rest], [joined, rest.slice(1)]] : [[first, rest]];
  }}
  for (let number = 0; number < 10000; number++) {{
    const tiles = [...String(number).padStart(4, "0")].map(tileOf);
    for (const [first, rest] of nexts(tiles)) go(first, rest, first.text);
  }}
  return advised;
}}"""
WORK = {"+": add, "−": sub, "×": mul, "÷": truediv, "^": baseline.power}
SHAPES = [(1, 1, 1, 1), (2, 1, 1), (1, 2, 1), (1, 1, 2)]  # With two numbers nothing comes first.


@cache
def worked(a, sign, b):
    if a is None or b is None or (sign == "÷" and not b):
        return None
    made = WORK[sign](Fraction(a), Fraction(b))
    if made is None or not baseline.fits(made):
        return None
    return int(made) if made.denominator == 1 else made  # An int is far quicker to look up.


@cache
def last_worked(signs):
    """The last of the weakest signs or, among powers, the first."""
    weakest = next(kind for kind in ("+−", "×÷", "^") if set(kind) & set(signs))
    return [n for n, sign in enumerate(signs) if sign in weakest][0 if weakest == "^" else -1]


def as_written(values, signs):
    if not signs:
        return values[0]
    at = last_worked(signs)
    left, right = (
        as_written(values[: at + 1], signs[:at]),
        as_written(values[at + 1 :], signs[at + 1 :]),
    )
    return worked(left, signs[at], right)


def test_the_advice_is_given_exactly_when_true_over_every_left_to_right_miss(app, script):
    true = set()
    for shape in SHAPES:
        ranges = [range(10) if size == 1 else range(10, 100) for size in shape]
        for numbers in product(*ranges):
            values = numbers
            for signs in product("+−×÷^", repeat=len(shape) - 1):
                if as_written(values, signs) == 10:
                    so_far = values[0]
                    for sign, value in zip(signs, values[1:], strict=True):
                        so_far = worked(so_far, sign, value)
                    if so_far not in (None, 10):
                        true.add(
                            "".join(f"{n}{s}" for n, s in zip(numbers, (*signs, ""), strict=True))
                        )
    terms = terms_in_plan(app, MAKE_10.usual.puzzle((0, 0, 0, 0)))
    assert set(script("play/as-written", SLIPS, terms)) == true
    assert "9+0+2÷2" in true


def position(page):
    return page.locator("[data-position]")


def opened(page, address):
    page.goto(address)
    page.locator(".lesson-keys").wait_for(state="attached")
    return page


def test_a_hint_says_whether_the_board_is_alive_and_then_it_can_be_asked_again(visitor):
    page = opened(visitor(), "/play/3956")
    press(page, "Times")
    expect(page.get_by_role("button", name="Check my board")).to_be_hidden()
    press(page, "Hint")
    expect(position(page)).to_have_text("3×9 is a dead end. Undo it.")
    expect(position(page)).to_have_attribute("data-position", "dead")
    for part in (".position", ".hints li", ".check-board"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
    assert_looks_right(page)
    press(page, "Undo", "Plus")
    expect(position(page)).to_have_count(0)
    press(page, "Check my board")
    expect(position(page)).to_have_text("You’re on track.")
    press(page, "Times", "Divide")
    expect(page.locator(".outcome")).to_contain_text("with 1 hint")


def test_on_a_slow_signal_a_hint_comes_at_once_and_its_verdict_with_the_coach(visitor):
    page = visitor()
    held = hold(page, "**/coach/coach.js")
    page.goto("/play/3956", wait_until="domcontentloaded")
    press(page, "Times", "Hint")
    expect(page.locator(".hints li")).to_contain_text("Leave the 6 for last.")
    held()[0].continue_()
    expect(position(page)).to_have_attribute("data-position", "dead")


def test_a_live_way_that_the_hints_dont_take_works_too(visitor):
    page = opened(visitor(), "/play/1234")
    press(page, "Dot between 2 and 3", "Plus", "Hint")
    expect(position(page)).to_contain_text("Your way works too")


def test_with_roots_the_coach_says_nothing_of_a_board(visitor):
    page = opened(visitor(), "/play/3956?with=sqrt")
    press(page, "Times", "Hint")
    expect(page.locator(".hints li")).to_have_count(1)
    expect(page.locator("[data-position], .check-board:visible")).to_have_count(0)


def test_a_miss_that_is_no_slip_gets_no_advice(visitor):
    page = visitor()
    page.goto("/play/3802")
    press(page, "Plus", "Times", "Plus")
    expect(page.locator(".message")).to_have_text("That makes 2, not 10. Undo goes back.")


def test_give_up_in_a_tunnel_plays_the_answer_through_where_they_were_on_track(visitor):
    page = visit_once(visitor)
    set_signal(page, False)
    page.goto("/play/3956")
    press(page, "Plus", "Plus", "Undo", "Undo", "Times")
    give_up(page)
    expect(page.locator(".on-track")).to_have_text("You were on track when you tried 3+9.")
    expect(page.locator(".trick")).to_contain_text("work backwards")
    for faces in (["12", "5", "6"], ["60", "6"], ["10"]):
        expect(page.locator(".board .face")).to_have_text(faces)
        page.keyboard.press("ArrowRight")
    assert_looks_right(page)
    expect(page.get_by_role("link", name="Learn")).to_have_attribute("href", "/learn/backwards")
    page.get_by_role("link", name="Play it").click()
    press(page, "Plus", "Times", "Divide")
    expect(page.locator(".outcome")).to_contain_text("with the answer shown")
    set_signal(page, True)
    assert eventually(lambda: [round["mark"] for round in rounds_of(page)] == ["shown"])


def test_watching_a_way_needs_no_signal(visitor):
    page = visit_once(visitor)
    page.goto("/24/solve/3-3-8-8")
    set_signal(page, False)
    press(page, "Watch it", "Next step", "Next step", "Next step")
    expect(page.locator(".caption")).to_have_text("8÷(3−8÷3) = 24")
    assert_looks_right(page)


def test_a_written_slip_is_named_and_is_no_hint(visitor):
    page = visitor()
    page.goto("/play/3936")
    write(page, "3+9/3+6")
    expect(page.locator(".message")).to_contain_text("you have the idea. It needs brackets.")
    write(page, "(3+9)/3+6")
    expect(page.locator(".outcome")).to_contain_text("with no hints")
