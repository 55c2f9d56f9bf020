"""The number solver: `uv run python -m tests.benchmarks.solver`."""

from make10web.numbergame.rules import MAKE_10
from make10web.numbergame.solver import Solver
from tests.benchmarks.measure import baseline_seconds, cpu_seconds, report_heavy_request

EVERY_RULE = "with=power,reorder,negate,factorial,sqrt"
HEAVY = [
    f"/solve/9483?{EVERY_RULE}",
    f"/solve/2349?target=0&{EVERY_RULE}",
    f"/solve/3499?target=1&{EVERY_RULE}",
    # An impossible target is the hardest work, since the nearest values must be found too.
    f"/solve/9483?target=9973&{EVERY_RULE}",
    f"/24/solve/16-36-64-81?target=9973&{EVERY_RULE}",
]


def decide_all():
    solver = Solver(MAKE_10.rules)
    assert sum(solver.can_make(numbers, 10) for numbers in MAKE_10.deck) == 7372


if __name__ == "__main__":
    seconds = cpu_seconds(decide_all)
    speed_up = baseline_seconds() / seconds
    print(
        f"Deciding all 10,000 from cold: {seconds:.2f} s, {speed_up:.0f} times faster (target: 25)"
    )
    for address in HEAVY:
        report_heavy_request(address)
