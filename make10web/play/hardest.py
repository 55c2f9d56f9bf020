"""The tricks that a class has found hardest."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from make10web.numbergame import tally
from make10web.numbergame.rules import Game, Puzzle
from make10web.play.work import CLEAN, UNTRIED, Work

ENOUGH_ROUNDS = 10
_MOST = 3


class Hard(NamedTuple):
    game: Game
    trick: str
    clean: int  # Of its rounds, those that were won with no hints.
    rounds: int


def hardest(played: Iterable[tuple[Work, Sequence[str]]]) -> list[Hard]:
    """Given each piece of work, with each pupil's marks in it. The hardest comes first."""
    clean, rounds = Counter[tuple[Game, str]](), Counter[tuple[Game, str]]()
    for work, entries in played:
        columns = zip_longest(*entries, fillvalue=UNTRIED)
        for puzzle, marks in zip(work.puzzles, columns, strict=False):
            for trick in _needed(puzzle) or filter(None, [work.settings.trick]):
                clean[puzzle.terms.game, trick] += marks.count(CLEAN)
                rounds[puzzle.terms.game, trick] += len(marks) - marks.count(UNTRIED)
    found = [Hard(*key, clean[key], count) for key, count in rounds.items()]
    hard = [each for each in found if each.rounds >= ENOUGH_ROUNDS and each.clean < each.rounds]
    return sorted(hard, key=lambda each: (each.clean / each.rounds, -each.rounds))[:_MOST]


def _needed(puzzle: Puzzle) -> list[str]:
    """Only the usual terms have a tally. Under others, work counts for the trick it was set for."""
    row = puzzle.terms.is_usual and tally.shipped(puzzle.terms.game).get(puzzle.numbers)
    # The most advanced first, so that it wins a tie with the tricks that it builds on.
    return row.tricks.split()[::-1] if row else []
