"""Simulated players against the rating: `uv run python -m tests.benchmarks.ratings`.

The rating assumes a logistic curve on its own scale. These players know nothing of that. Each takes
a log-normal time that grows with a puzzle's raw difficulty, finds some puzzles harder than the
tally says, and runs out of patience.
"""

import math
import random
from statistics import fmean, median

from make10web.numbergame import tally
from make10web.numbergame.rules import GAMES
from make10web.play import ratings
from make10web.play.ratings import Rated, fold

RUNS, ROUNDS, WITHIN = 100, 120, 150
# After so many rounds, the share of all puzzles that each usually gets in a minute.
PLAYERS = {
    "weak": lambda played: 0.15,
    "middling": lambda played: 0.55,
    "strong": lambda played: 0.95,
    "improving": lambda played: min(0.15 + played / 150, 0.95),
}
_DIFFICULTIES = {
    game: sorted(float(row.difficulty) for row in tally.shipped(game).values() if row.level)
    for game in GAMES.values()
}


def attempt(game, reach, slug):
    every = _DIFFICULTIES[game]
    own, spread = every[int(reach * len(every))], every[-len(every) // 4] - every[len(every) // 4]
    difficulty = float(tally.shipped(game)[game.notation.numbers_in(slug)].difficulty)
    seconds = 60 * math.exp(2 * (difficulty - own) / spread + random.gauss(0, 0.8))
    if seconds <= 60:
        return "quick"
    if seconds <= random.uniform(60, 120):
        return "slow"
    return random.choice(["helped", "shown", "skipped"])


def simulate(game, player, rounds):
    played = []
    for count in range(rounds):
        met, slugs = {each.slug for each in played}, fold(game, played).candidates()
        slug = next(slug for slug in slugs if slug not in met)
        played.append(Rated(count, slug, attempt(game, player(count), slug)))
    return fold(game, played).steps


def settles_after(steps):
    """How many rounds it takes to come near where it stands over the second half of the run."""
    level = fmean(step.rating for step in steps[len(steps) // 2 :])
    return next(n for n, step in enumerate(steps, 1) if abs(step.rating - level) <= WITHIN)


if __name__ == "__main__":
    random.seed(0)
    for game in GAMES.values():
        for name, player in PLAYERS.items():
            runs = [simulate(game, player, ROUNDS) for _ in range(RUNS)]
            grades = [step.round.grade for steps in runs for step in steps[20:]]
            scores = [ratings.SCORES[grade] for grade in grades]
            quick = grades.count("quick") / len(grades)
            settling = sorted(map(settles_after, runs))
            print(
                f"{game.name}, {name}: after 20 rounds scores {fmean(scores):.0%} (target: 65 to "
                f"85), solves {fmean(map(bool, scores)):.0%}, and {quick:.0%} "
                f"clean in a minute. Ends at {median(steps[-1].rating for steps in runs):.0f}. "
                f"Settles in {median(settling):.0f} rounds, and nine in ten within "
                f"{settling[RUNS * 9 // 10]}"
            )
