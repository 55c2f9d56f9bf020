"""Players on a bad line, in a real browser. `python -m tests.simulation 1 200` runs 200 seeds."""
