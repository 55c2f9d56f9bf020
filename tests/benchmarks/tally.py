"""The whole tally command, start-up included: `uv run python -m tests.benchmarks.tally`."""

from tests.benchmarks.measure import baseline_seconds, in_fresh_process
from tests.helpers import COMMAND

if __name__ == "__main__":
    for words, target in [(["tally"], " (target: 8)"), (["tally", "--tricks"], "")]:
        output, seconds, _ = in_fresh_process([*COMMAND, *words])
        assert output.count("\n") == 10_001
        speed_up = baseline_seconds() / seconds
        print(f"{' '.join(words)}: {seconds:.2f} s, {speed_up:.1f} times faster{target}")
