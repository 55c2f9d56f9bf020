"""Fit the costs to people's times: `uv run python -m tests.benchmarks.difficulty`.

It prints what to put in make10web/numbergame/difficulty.py, and how well such a fit predicts hands
that it hasn't seen. The times are those of players of 4nums.com, as published in
github.com/princeton-nlp/tree-of-thought-llm (MIT).
"""

import random
from collections import Counter

import numpy as np
from scipy.optimize import minimize
from scipy.stats import norm, rankdata, spearmanr

from make10web.numbergame import tally
from make10web.numbergame.answer import find_methods
from make10web.numbergame.difficulty import FITTED_COSTS, LEVELS, charges, puzzle_charges
from make10web.numbergame.expression import steps
from make10web.numbergame.rules import GAME_24, GAMES
from make10web.numbergame.solver import Solver
from tests.helpers import PUBLISHED_DATA, puzzle, rows

NAMES = list(FITTED_COSTS)
# No cost may be a reward. The floors keep the order that a reader expects: 6×1+4+0 is simpler than
# 6÷1+4−0, and 7−5+4+4 is simpler than 7−(5−4−4).
BOUNDS = {
    "plus": (0, 0),
    "minus": (0.1, 5),
    "times": (0.1, 0.3),
    "divide": (0.4, 5),
    "negative": (2.5, 5),
}
SAMPLE = 1500
FOLDS = 10
LEVEL_SHARES = [0.3, 0.3, 0.25, 0.15]


class Hands:
    """One row for each solution of each hand, counting how often it is charged each cost."""

    def __init__(self, puzzles):
        solver, counts, owners = Solver(GAME_24.usual), [], []
        for place, hand in enumerate(puzzles):
            for solution in solver.solutions(hand.numbers, 24):
                charged = Counter(puzzle_charges(hand))
                for step in steps(solution):
                    charged.update(charges(step, 24, game=GAME_24, last=step is solution))
                counts.append([charged[name] for name in NAMES])
                owners.append(place)
        self.counts, self.owners = np.array(counts), np.array(owners)

    def difficulty(self, costs):
        """Each hand's difficulty, and each solution's share of its hand's chance."""
        chances = np.exp(-self.counts @ costs)
        totals = np.bincount(self.owners, chances)
        return -np.log(totals), chances / totals[self.owners]

    def fit(self, scores, training):
        """Least squares of a straight line from difficulty to score. Gives costs in tenths."""

        def loss(guess):
            costs, slope, offset = guess[:-2], guess[-2], guess[-1]
            difficulty, shares = self.difficulty(costs)
            misses = (slope * difficulty + offset - scores) * training
            by_cost = slope * (misses[self.owners] * shares) @ self.counts + 0.3 * costs
            gradient = 2 * np.r_[by_cost, misses @ difficulty, misses.sum()]
            return misses @ misses + 0.3 * costs @ costs, gradient

        bounds = [BOUNDS.get(name, (0, 5)) for name in NAMES] + [(0, None), (None, None)]
        start = np.r_[np.full(len(NAMES), 0.3), 0.5, 0]
        *costs, slope, offset = minimize(loss, start, jac=True, bounds=bounds).x
        tenths = np.round(np.array(costs) * 10)
        return tenths, slope * self.difficulty(tenths / 10)[0] + offset


def main():
    human = rows(PUBLISHED_DATA / "human-24.tsv")
    hands = Hands([puzzle(row["numbers"]) for row in human])
    seconds = [float(row["seconds"]) for row in human]
    scores = norm.ppf((rankdata(seconds) - 0.5) / len(seconds))

    folds = np.random.default_rng(0).permutation(len(human)) % FOLDS
    unseen = sum(hands.fit(scores, folds != k)[1] * (folds == k) for k in range(FOLDS))
    print(f"Spearman, {FOLDS}-fold cross-validated: {spearmanr(unseen, seconds)[0]:.3f}")
    tenths, _ = hands.fit(scores, np.ones(len(human)))
    print("Fitted costs:", dict(zip(NAMES, map(int, tenths), strict=True)))

    for game in GAMES.values():
        for length in game.level_starts:
            report_levels(game.usual.at_length(length))


def report_levels(terms):
    """Other lengths are cut to match four digits, from a sample where there are too many."""
    deck, solver = list(terms.game.notation.deck(terms.length)), Solver(terms)
    sample = deck if len(deck) <= 10_000 else random.Random(0).sample(deck, SAMPLE)
    answers = (find_methods(terms.puzzle(numbers), solver) for numbers in sample)
    rated = [(answer.difficulty, answer.level) for answer in answers if answer.methods]
    usual = [len(tally.at_level(terms.game, level)) for level in LEVELS]
    wanted = LEVEL_SHARES if terms.is_usual else np.divide(usual, sum(usual))
    starts = np.quantile([difficulty for difficulty, _ in rated], np.cumsum(wanted)[:-1])
    counts = Counter(level for _, level in rated)
    shares = {level: f"{counts[level] / len(rated):.1%}" for level in LEVELS}
    print(f"{terms.game.name}, {terms.pieces}: levels should start at {starts}. Shares: {shares}")


if __name__ == "__main__":
    main()
