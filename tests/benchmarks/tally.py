"""The whole tally command, start-up included: `uv run python -m tests.benchmarks.tally`."""

from tests.benchmarks.measure import baseline_seconds, in_fresh_process
from tests.helpers import COMMAND

if __name__ == "__main__":
    output, seconds, _ = in_fresh_process([*COMMAND, "tally"])
    assert output.count("\n") == 10_001
    print(f"Tally: {seconds / baseline_seconds():.3f} of the baseline’s CPU time (target: 0.2)")
