"""A player's rating, and dealing at their level. docs/playing.md gives the formula.

It is an Elo rating, as in Math Garden (Klinkenberg, Straatemeier and van der Maas, 2011).
"""

import math
import random
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import NamedTuple

from make10web.numbergame import tally
from make10web.numbergame.difficulty import LEVELS
from make10web.numbergame.rules import Game, Puzzle
from make10web.play.clock import MINUTE
from make10web.play.dealing import never_dealt
from make10web.play.rounds import Round

ROUNDS_RATED = 200
ROUNDS_TO_SHOW = 5  # Until then a rating swings too much to mean anything.
START = 850
# The ratings of the easiest puzzle, of the starts of medium, hard and expert, and of the hardest.
SCALE = (600, 900, 1200, 1500, 2000)
SCORES = {"quick": 1, "slow": 0.7, "helped": 0.5, "shown": 0, "skipped": 0}
QUICK = MINUTE
ROUNDS_FOR_A_TRICK = 8
_CLEAR_GAP = 0.1
_THREE_IN_FOUR = 400 * math.log10(3)  # The lead at which a player expects to score 0.75.
_SETTLING = 20  # Rounds in which a rating still shows where it started.
_SPREADS = (0.02, 0.06, 0.2, 1)  # Shares of the deck, to either side of the aim.
_DRAWS = 15


class Rated(NamedTuple):
    """How a round ended, for the rating."""

    at: int
    slug: str
    grade: str


def rated(round: Round) -> Rated | None:
    """Whichever came first of a win, the answer and a skip. It must also be a first round."""
    if not ("rating" in round.occasion.counts_for and round.timer.dealt):
        return None
    endings = [(round.answer_shown, "shown"), (round.skipped, "skipped")]
    if round.win and round.is_solved:
        is_quick = round.time and round.win.at - round.timer.shown <= QUICK
        grade = "helped" if round.win.hints else "quick" if is_quick else "slow"
        endings.insert(0, (round.win.at, grade))
    ended = [Rated(at, round.puzzle.slug, grade) for at, grade in endings if at]
    first = min(ended, key=lambda ending: ending.at, default=None)
    return first if tally.level_of(round.puzzle) else None


class Step(NamedTuple):
    round: Rated
    rating: int  # After it.
    change: int


@dataclass(frozen=True)
class Rating:
    game: Game
    steps: list[Step]  # The earliest first.
    is_whole: bool  # They go back to the player's first.

    @property
    def now(self) -> int | None:
        return self.steps[-1].rating if self.steps else None

    @property
    def course(self) -> list[int]:
        """The rating before the first step, and after each."""
        before = [step.rating - step.change for step in self.steps[:1]]
        return [*before, *(step.rating for step in self.steps)]

    @property
    def is_shown(self) -> bool:
        return len(self.steps) >= ROUNDS_TO_SHOW

    def count_at(self, step: Step) -> int:
        """How many rounds were rated by then, or enough for it to show."""
        return self.steps.index(step) + 1 if self.is_whole else ROUNDS_RATED

    def high_before(self, step: Step) -> int:
        return max(self.course[: self.steps.index(step) + 1])

    def step_for(self, puzzle: Puzzle) -> Step | None:
        slug = puzzle.slug
        return next((step for step in reversed(self.steps) if step.round.slug == slug), None)

    @property
    def aim(self) -> float:
        """The rating of a puzzle that they should get three times in four."""
        return (self.now or START) - _THREE_IN_FOUR

    @property
    def level(self) -> str:
        return LEVELS[bisect_right(SCALE[1:-1], self.aim)]

    def candidates(self) -> list[str]:
        """Slugs to deal the first unplayed one of. They stray further and further from the aim."""
        deck, ratings = _deck(self.game), puzzle_ratings(self.game)
        # Many puzzles share a rating, so start from any one of those.
        aim = min(self.aim, ratings[deck[-1]])
        first = bisect_left(deck, aim, key=ratings.__getitem__)
        last = bisect_right(deck, ratings[deck[first]], key=ratings.__getitem__)
        middle, drawn = random.randrange(first, last), []
        for spread in _SPREADS:
            reach = round(spread * len(deck))
            drawn += random.sample(deck[max(0, middle - reach) : middle + reach], _DRAWS)
        return drawn

    def strongest_and_weakest(self) -> list[tuple[str, list[float]]]:
        """Two tricks with their scores, if there are enough rounds to tell them apart."""
        rows, scores = tally.shipped(self.game), dict[str, list[float]]()
        for (_, slug, grade), _, _ in self.steps:
            for trick in rows[self.game.notation.numbers_in(slug)].tricks.split():
                scores.setdefault(trick, []).append(SCORES[grade])
        often = [pair for pair in scores.items() if len(pair[1]) >= ROUNDS_FOR_A_TRICK]
        often.sort(key=lambda pair: -fmean(pair[1]))
        is_clear = often and fmean(often[0][1]) - fmean(often[-1][1]) >= _CLEAR_GAP
        return [often[0], often[-1]] if is_clear else []


def fold(game: Game, rounds: Sequence[Rated]) -> Rating:
    """`rounds` are the player's latest. One more than is rated shows that there were others."""
    steps, is_whole = (
        list(_steps(game, sorted(rounds)[-ROUNDS_RATED:])),
        len(rounds) <= ROUNDS_RATED,
    )
    return Rating(game, steps if is_whole else steps[_SETTLING:], is_whole)


def high_of(game: Game, rounds: Sequence[Rated]) -> int:
    """Over any number of rounds."""
    return max((step.rating for step in _steps(game, sorted(rounds))), default=START)


def _steps(game: Game, rounds: Sequence[Rated]) -> Iterator[Step]:
    rating, puzzles = float(START), puzzle_ratings(game)
    for count, each in enumerate(rounds):
        expected = 1 / (1 + 10 ** ((puzzles[each.slug] - rating) / 400))
        pace = max(64, 480 * 0.9**count)
        score = SCORES[each.grade]
        floor = rating if score else SCALE[0]  # A win never lowers it, however slow or helped.
        before, rating = rating, max(floor, rating + pace * (score - expected))
        yield Step(each, round(rating), round(rating) - round(before))


@cache
def puzzle_ratings(game: Game) -> dict[str, float]:
    """By slug. Within each level, a rating rises in step with the difficulty."""
    solvable = {n: float(row.difficulty) for n, row in tally.shipped(game).items() if row.level}
    starts = game.usual.level_starts
    bounds = (min(solvable.values()), *starts, max(solvable.values()))

    def rating(difficulty: float) -> float:
        at = bisect_right(starts, difficulty)
        share = (difficulty - bounds[at]) / (bounds[at + 1] - bounds[at])
        return SCALE[at] + share * (SCALE[at + 1] - SCALE[at])

    return {game.notation.slug(numbers): rating(each) for numbers, each in solvable.items()}


@cache
def _deck(game: Game) -> list[str]:
    """All that may be dealt, the easiest first."""
    ratings, unfair = puzzle_ratings(game), set(map(game.notation.slug, never_dealt(game)))
    return sorted((slug for slug in ratings if slug not in unfair), key=ratings.__getitem__)
