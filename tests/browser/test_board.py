"""The board's arithmetic is a second copy of the server's. These hold the two together."""

import json
import random
from statistics import mean

import pytest

from make10web.numbergame import arithmetic as exact
from make10web.numbergame import tally
from make10web.numbergame.judge import judge
from make10web.numbergame.operators import BINARY, NEGATE, UNARY
from make10web.numbergame.rules import GAMES, MAKE_10, Terms
from make10web.numbergame.solver import Solver
from make10web.web.serving import assets

EDGES = [0, 1, 2, 3, 4, 8, 9, 27, 64, 69, 70, 100, 209, 210, 332, 333, 2**332, 3**209, 7**90]
EDGES += [10**50, 10**50 - 1, 10**50 + 1, 10**99, 10**100 - 1, (10**50 - 1) ** 2, (10**33) ** 3]
WORK_OUT = """async ([address, steps]) => {
  const { STEPS, Refusal } = await import(address);
  return steps.map(([sign, ...values]) => {
    try {
      return STEPS[sign](...values.map((value) => value.map(BigInt))).map(String);
    } catch (error) {
      if (error instanceof Refusal) return null;
      throw error;
    }
  });
}"""
# It taps the real board as a player who knows the solution would. Gives its post and the taps.
TAP_OUT = """async ([address, puzzles, style]) => {
  const { makeBoard } = await import(address);
  const form = document.querySelector(".round").cloneNode(true);
  let posted, taps;
  const board = makeBoard(form, { say() {}, miss() {}, win: (text) => (posted = text) });
  const all = (selector) => [...form.querySelectorAll(selector)];
  const tap = (button) => (taps++, button.click());
  const press = (sign) => (taps++, board.press(sign, sign));
  const starts = (tile) => parseInt(tile.style.gridColumn) - 1;
  const tileAt = (slot) => all(".board .tile").findLast((tile) => starts(tile) <= slot);
  return puzzles.map(([numbers, terms, tree]) => {
    [posted, taps] = [null, 0];
    board.deal({ numbers }, terms);
    const unused = [...numbers];
    (function work([sign, ...operands]) {
      if (!operands.length) {
        const slot = unused.indexOf(sign);
        unused[slot] = null;
        return slot;
      }
      const [first, second] = operands.map(work);
      if (second === undefined) return press(sign), tap(tileAt(first)), first;
      const anyOrder = terms.rules.includes("reorder");
      const start = anyOrder ? tileAt(first) : tileAt(first).nextSibling;
      if (style) tap(tileAt(first));
      else if (start.ariaPressed !== "true") tap(start);
      if (style === "tile, tile, sign") tap(tileAt(second));
      press(sign);
      if (anyOrder || style === "tile, sign, tile") tap(tileAt(second));
      return anyOrder ? second : first;
    })(tree);
    return [posted, taps];
  });
}"""


@pytest.fixture
def page(visitor):
    page = visitor()
    page.goto("/play/6140")
    return page


def sign_of(operator):
    return "±" if operator is NEGATE else operator.symbol


def test_the_script_and_the_server_agree_on_twenty_thousand_steps(page):
    dice = random.Random(0)

    def whole():
        return dice.choice(
            [dice.choice(EDGES), dice.randrange(13), dice.randrange(9) ** dice.randrange(9)]
        )

    def value():
        return exact.fraction(
            whole() * dice.choice([1, 1, -1]), dice.choice([1, 1, 2, whole() or 1])
        )

    operators = dice.choices([*BINARY, *UNARY, BINARY[-1]], k=20_000)
    steps = [(op, [value() for _ in range(1 + (op in BINARY))]) for op in operators]
    asked = [[sign_of(op), *(list(map(str, v)) for v in values)] for op, values in steps]
    given = page.evaluate(
        f"async ([a, s]) => JSON.stringify(await ({WORK_OUT})([a, JSON.parse(s)]))",
        [assets.address("play/arithmetic.js"), json.dumps(asked)],
    )
    expected = [op.apply(*values) for op, values in steps]
    assert [made and tuple(map(int, made)) for made in json.loads(given)] == expected
    assert 2000 < expected.count(None) < 10_000


def tap_out(page, cases, style=None):
    def tree(part, game):
        if part.operator:
            return [sign_of(part.operator), *(tree(each, game) for each in part.operands)]
        numbers = game.notation.numbers_in(str(part))
        return ["Join", *([n] for n in numbers)] if len(numbers) > 1 else list(numbers)

    asked = [
        [
            p.numbers,
            {"target": p.terms.target, "rules": list(p.terms.rules), "letters": {}},
            tree(s, p.terms.game),
        ]
        for p, s in cases
    ]
    script = f"async ([a, s]) => JSON.stringify(await ({TAP_OUT})([a, ...JSON.parse(s)]))"
    return json.loads(
        page.evaluate(script, [assets.address("play/board.js"), json.dumps([asked, style])])
    )


def test_every_listed_solution_can_be_tapped_and_the_judge_accepts_what_is_posted(page):
    dice, cases = random.Random(0), []
    while len(cases) < 3000:
        game = dice.choice(list(GAMES.values()))
        rules = frozenset(dice.sample(game.offered_rules, dice.randrange(4)))
        puzzle = Terms(game, dice.randrange(-5, 30), rules).puzzle(dice.choice(game.deck))
        solutions = Solver(puzzle.terms).solutions(puzzle.numbers, puzzle.terms.target)
        cases += [(puzzle, solution) for solution in solutions if len(solutions) < 150]
    for (puzzle, solution), (posted, _) in zip(cases, tap_out(page, cases), strict=True):
        assert posted == str(solution)
        assert judge(puzzle, posted).correct


def simplest_answers(every=1):
    rows = tally.shipped(MAKE_10)
    puzzles = map(MAKE_10.usual.puzzle, tally.at_level(MAKE_10, None)[::every])
    return [(puzzle, judge(puzzle, rows[puzzle.numbers].simplest).solution) for puzzle in puzzles]


def test_the_simplest_answers_win_in_at_most_3_point_7_taps_on_average_and_never_over_five(page):
    cases = simplest_answers()
    posted, taps = zip(*tap_out(page, cases), strict=True)
    print(f"Taps: {mean(taps):.3f} on average, and at most {max(taps)}")
    assert list(posted) == [str(solution) for _, solution in cases]
    assert round(mean(taps), 2) <= 3.7
    assert max(taps) <= 5


@pytest.mark.parametrize("style", ["tile, tile, sign", "tile, sign, tile"])
def test_they_also_win_as_a_newcomer_would_tap_them(page, style):
    cases = simplest_answers(every=7)
    posted = [text for text, _ in tap_out(page, cases, style)]
    assert posted == [str(solution) for _, solution in cases]
