"""The number solver: `uv run python -m tests.benchmarks.solver`."""

import random

from make10web.numbergame.rules import MAKE_10, named_sets
from make10web.numbergame.solver import Solver
from tests import baseline
from tests.benchmarks.measure import baseline_seconds, cpu_seconds, report_heavy_request

EVERY_RULE = "with=power,reorder,negate,factorial,sqrt"
TICKET = "target=100&with=longjoin,negate"
HEAVY = [
    f"/solve/9483?{EVERY_RULE}",
    f"/solve/2349?target=0&{EVERY_RULE}",
    # An impossible target is the hardest work, since the nearest values must be found too.
    f"/solve/9483?target=9973&{EVERY_RULE}",
    f"/24/solve/16-36-64-81?target=9973&{EVERY_RULE}",
    f"/24/solve/16-36-64-81?target=9973&{EVERY_RULE}&without=plus",
    "/solve/987654?target=9973&with=negate",
    "/worksheet?digits=6&count=100&target=100&level=expert",
    f"/worksheet?digits=6&count=100&level=expert&{TICKET}",
    "/solve/987654?target=9973&with=longjoin,negate",
    f"/play?digits=6&trick=fraction&{TICKET}",
    f"/play?target=7919&{EVERY_RULE}&trick=fraction",
    f"/play?target=7919&{EVERY_RULE}&level=easy",
    f"/24/play?target=9973&{EVERY_RULE}&level=expert",
    f"/choose?target=7919&{EVERY_RULE}",
]
SIX_DIGITS = [
    "/solve/614052",
    "/solve/232323",
    "/solve/614052?target=100",
    "/solve/987654?target=9973",
    *(f"/solve/{ticket}?{TICKET}" for ticket in ("614052", "878778", "101010", "000007")),
]


def decide_all():
    solver = Solver(MAKE_10.usual)
    assert sum(solver.can_make(numbers, 10) for numbers in MAKE_10.deck) == 7372


def decide_tickets(name, terms):
    dice, solver, found = random.Random(0), Solver(terms), []
    tickets = [tuple(dice.choices(range(10), k=6)) for _ in range(100)]
    seconds = cpu_seconds(lambda: found.append([solver.can_make(each, 100) for each in tickets]))
    values = (baseline.values(each, terms.rules) for each in tickets)
    plain = cpu_seconds(lambda: found.append([100 in each for each in values]))
    assert found[0] == found[1]
    print(f"100 tickets, {name}: {seconds:.2f} s, {plain / seconds:.0f} times faster (target: 25)")


if __name__ == "__main__":
    seconds = cpu_seconds(decide_all)
    speed_up = baseline_seconds() / seconds
    print(
        f"Deciding all 10,000 from cold: {seconds:.2f} s, {speed_up:.0f} times faster (target: 25)"
    )
    decide_tickets("by the usual rules", MAKE_10.usual)
    decide_tickets("by their own", named_sets(MAKE_10)["A six-digit ticket to 100"].terms)
    for address in SIX_DIGITS:
        report_heavy_request(address, target=0.25)
    for address in HEAVY:
        report_heavy_request(address)
