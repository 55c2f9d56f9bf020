"""The script keeps a copy of a little of the server's logic. These hold the two together."""

import random
from functools import reduce
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from make10web.numbergame.expression import raised
from make10web.numbergame.joins import joined
from make10web.play import clock, deadlines, timers
from make10web.play.occasions import CHALLENGE, PRACTICE, RUSH
from make10web.play.results import result_of
from make10web.play.rounds import Move, Round, Timer, play
from make10web.play.sets import PuzzleSet, Summary
from make10web.web.playing import plan
from tests.browser.actions import give_up, press, rounds_of, set_signal, visit_once
from tests.helpers import eventually, puzzle

MOVES = st.builds(
    Move,
    kind=st.sampled_from(["right", "wrong", "hint", "skip"]),
    id=st.sampled_from("ab"),
    timer=st.builds(Timer, st.just(100), st.sampled_from([100, 105])),
    at=st.integers(105, 109) | st.integers(clock.HOUR + 99, clock.HOUR + 107),
    hints=st.integers(0, 4),
    text=st.sampled_from(["1+2+3+4", "1×2×3+4"]),
    is_timed=st.booleans(),
)


def test_the_same_moves_in_any_order_and_with_repeats_give_the_same_round(script):
    replay = """({ play, markOf, timeOf, UNPLAYED }, [confirmed, moves, restarts]) => {
      const round = moves.reduce(play, confirmed ?? UNPLAYED);
      const win = round.win && Object.values(round.win);
      return [round.hints, win, timeOf(round, restarts), markOf(round), round.skipped ?? null];
    }"""

    @settings(max_examples=400)
    @given(st.lists(MOVES, max_size=6), st.sampled_from([PRACTICE, CHALLENGE]), st.randoms())
    def check(moves, occasion, dice):
        blank = Round(puzzle("1234"), occasion)
        round = reduce(play, moves, blank)
        arrived = dice.sample(moves, dice.randint(0, len(moves)))
        confirmed = next(iter(plan.confirmed([reduce(play, arrived, blank)]).values()), None)
        waiting = [
            {"kind": m.kind, "at": m.at, "started": m.timer.started * m.is_timed, "hints": m.hints}
            for m in dice.sample(moves * 2, 2 * len(moves))
        ]
        shown = script(
            "play/rounds play/timers", replay, [confirmed, waiting, occasion.restarts_clock]
        )
        assert shown == [
            list(round.hints),
            round.win and list(round.win[:3]),
            round.time,
            round.mark,
            round.skipped,
        ]

    check()


def test_a_set_goes_in_the_same_order(script):
    dice, cases, expected = random.Random(0), [], []
    for _ in range(300):
        hints = [(1,) * dice.choice([0, 2, 4, 4]) for _ in range(dice.randint(1, 6))]
        after = dice.randrange(-1, len(hints))
        row, skips = dice.choice([PRACTICE, RUSH]), [dice.choice([None, 5]) for _ in hints]
        rounds = [{"hints": h, "skipped": s} for h, s in zip(hints, skips, strict=True)]
        results = [result_of(Round(puzzle("1234"), row, **each)) for each in rounds]
        summary = Summary(PuzzleSet(row, (), tuple(range(len(hints)))), results)
        expected.append([summary.next_address(after), summary.skips_left])
        cases.append([rounds, after, row.skips])
    order = """(m, cases) => cases.map(([rounds, after, skips]) =>
      [m.nextIndex(rounds, { skips }, after) ?? null, skips ? m.skipsLeft(rounds, skips) : null])"""
    assert script("play/rounds", order, cases) == expected


def test_a_clock_starts_and_restarts_alike(script):
    moments = [100, 150, 100 + clock.HOUR, 101 + clock.HOUR, 151 + clock.HOUR]
    known = [None, Timer(100, 100), Timer(90, 150, dealt=True)]
    cases = list(product(known, moments, [True, False], [0, 150], [True, False]))
    run = """(m, cases) => cases.map((each) => m.running(...each))
      .map(({ shown, started, dealt }) => [shown, started, dealt])"""
    sent = [[timer and timer._asdict(), *rest] for timer, *rest in cases]
    assert script("play/timers", run, sent) == [list(timers.running(*case)) for case in cases]


def test_a_changed_clock_is_void_alike(script):
    reports = [
        timers.Report(100, 100, elapsed=elapsed, sent=200, jumped=jumped)
        for elapsed, jumped in product([0, 30], ["", "back", "forward"])
    ]
    is_timed = "(m, reports) => reports.map((each) => m.timedFrom(each) !== m.UNTIMED)"
    expected = [timers.timing(report, 200, None).is_timed for report in reports]
    assert script("play/timers", is_timed, [report._asdict() for report in reports]) == expected


def test_the_same_wins_are_in_time(script):
    rounds = [
        play(Round(puzzle("1234"), RUSH), Move(kind, "", Timer(100, 100), at, hints))
        for kind, at, hints in product(["right", "wrong"], [199, 200, 201], [0, 2, 4])
    ]
    cases = list(product(rounds, [None, 200]))
    count = "(m, cases) => cases.map(([round, ends]) => m.countSolved([round], ends))"
    sent = [[*plan.confirmed([round]).values(), ends] for round, ends in cases]
    assert script("play/rounds", count, sent) == [deadlines.scores(*case) for case in cases]


def test_times_and_powers_are_written_alike(script):
    times = [1, 9, 10, 599, 600, 601, 35_999, 36_000, 36_600, 9_999_990]
    sums = ["2^3+1", "2^10", "2^3^2", "2^3!", "2^(1+2)", "(1+1)^3×2^2"]
    words = "(m, [times, sums]) => [times.map(m.duration), sums.map(m.raised)]"
    expected = [list(map(clock.duration, times)), list(map(raised, sums))]
    assert script("play/wording", words, [times, sums]) == expected


TAPS = {"1234": ("Plus",) * 3, "6140": ("Times", "Plus", "Plus"), "7544": ("Minus", "Plus", "Plus")}
SHEET = f"/worksheet/{','.join(TAPS)}/play"
MARKS = "all => all.map((mark) => mark.classList[1])"


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_through_a_random_walk_the_screen_agrees_with_the_record(visitor, seed):
    dice, first = random.Random(seed), visit_once(visitor)
    tabs, has_signal = [first, first.context.new_page()], True
    for tab in tabs:
        tab.goto(f"{SHEET}/1")

    def check():
        set_signal(first, True)
        assert eventually(lambda: "move " not in first.evaluate("Object.keys(localStorage).join()"))
        record = {round["puzzle"]: round for round in rounds_of(first)}
        marks = [record.get(number, {}).get("mark", "unplayed") for number in TAPS]
        for tab in tabs:
            assert eventually(
                lambda t=tab: t.locator(".round .train .mark").evaluate_all(MARKS) == marks
            )
            round = record.get(tab.locator(".round").get_attribute("data-puzzle"), {})
            if round.get("won"):
                said = tab.locator(".outcome:visible, .record:visible")
                expect(said).to_contain_text(clock.duration(int(10 * round["seconds"] + 0.5)))
            else:
                expect(tab.locator(".hints li")).to_have_count(round.get("hints", 0))

    steps = ["win", "hint", "give up", "open", "reload", "signal"]
    for step in dice.choices(steps, [3, 4, 1, 4, 2, 3], k=24):
        tab = dice.choice(tabs)
        tab.bring_to_front()
        expect(tab.locator(".round")).to_have_attribute("data-entry", "tapped")
        if step == "signal" and not (has_signal := not has_signal):
            set_signal(first, False)
        elif step == "signal":
            check()
        elif step in ("open", "reload") or tab.locator(".win").count():
            tab.goto(tab.url if step == "reload" else f"{SHEET}/{dice.randint(1, 3)}")
        elif step == "win":
            press(tab, *TAPS[tab.locator(".round").get_attribute("data-puzzle")])
        elif step == "hint" and tab.locator("[value=hint]:enabled").is_visible():
            press(tab, "Hint")
        elif step == "give up" and tab.locator("[data-action=give-up]").is_visible():
            give_up(tab)
    check()


@pytest.mark.parametrize("longest", [2, 6])
def test_the_same_digits_may_join(script, longest):
    runs = [run for size in (2, 3, 6) for run in product([0, 1, 9], repeat=size)]
    join = """({ step, tileOf }, [runs, longestJoin]) => runs.map((run) => {
      try {
        const tile = run.map(tileOf).reduce((a, b) => step("Join", a, b, { longestJoin }));
        return Number(tile.value[0]);
      } catch { return null; }
    })"""
    assert script("play/tiles", join, [runs, longest]) == [joined(run, longest) for run in runs]
