"""The calculator solver: `uv run python -m tests.benchmarks.calculator`."""

from urllib.parse import urlencode

from make10web.calculator.solver import solve
from tests.benchmarks.measure import cpu_seconds, report_heavy_request
from tests.calculator import baseline
from tests.calculator.examples import WORST, puzzle_of
from tests.helpers import PUBLISHED_DATA, rows

REPEATS = 20

if __name__ == "__main__":
    levels = rows(PUBLISHED_DATA / "calculator-levels.tsv") * REPEATS
    plain = cpu_seconds(lambda: [baseline.fewest(level) for level in levels])
    ours = cpu_seconds(lambda: [solve(puzzle_of(level)) for level in levels])
    print(
        f"The game’s levels: {ours / REPEATS:.3f} s, {ours / plain:.2f} of the plain search’s "
        f"{plain / REPEATS:.3f} s (target: 0.5)"
    )
    for level in WORST:
        report_heavy_request(f"/calculator/solve?{urlencode(level)}")
