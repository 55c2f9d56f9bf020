"""A miss is a puzzle whose answer was shown, and that hasn't been solved since."""

from collections.abc import Iterable

from make10web.numbergame.rules import Puzzle
from make10web.play.clock import HOUR
from make10web.play.rounds import Round

MOST_AT_ONCE = 5
WAIT = 24 * HOUR  # Any sooner, the player would have a head start.


def due(rounds: Iterable[Round], now: int) -> list[Puzzle]:
    """Those that can be tried again, the oldest first, from all the rounds of some puzzles."""
    shown: dict[Puzzle, int] = {}
    solved: dict[Puzzle, int] = {}
    for round in rounds:
        if round.win and round.is_solved:
            solved[round.puzzle] = max(round.win.at, solved.get(round.puzzle, 0))
        elif round.answer_shown:
            shown[round.puzzle] = max(round.answer_shown, shown.get(round.puzzle, 0))
    misses = (each for each, at in shown.items() if solved.get(each, 0) < at <= now - WAIT)
    return sorted(misses, key=lambda puzzle: (shown[puzzle], puzzle.numbers))
