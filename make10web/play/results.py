"""A result: all that a round can claim. Whatever speaks of a round prints its result."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from make10web.numbergame.judge import judge
from make10web.numbergame.methods import Form, normal_form
from make10web.numbergame.rules import Puzzle
from make10web.play.challenges import Challenge
from make10web.play.clock import AGREE_WITHIN, DAY, HOUR
from make10web.play.rounds import IMPOSSIBLE, Right, Round


@dataclass(frozen=True)
class Result:
    round: Round
    others: tuple[Round, ...]  # The player's rounds of its puzzle on other occasions.
    seen_answer: bool = False  # One of those showed the answer, in the day before this win.
    is_clock_sound: bool = True  # It was neither restarted nor changed.
    counted_time: int | None = None  # The time, if it can be in a total.
    best_time: int | None = None  # The time, if it can be a best time.
    challenge: Challenge | None = None

    @cached_property
    def ways(self) -> dict[Form, Right]:
        """Each way that the player has found on any occasion, as they first wrote it."""
        found: dict[Form, Right] = {}
        for right in sorted(r for round in (self.round, *self.others) for r in round.answers):
            if solution := judge(self.round.puzzle, right.text).solution:
                found.setdefault(normal_form(solution), right)
        return found

    @cached_property
    def wins(self) -> list["Result"]:
        """The result of each win of this puzzle on any occasion, the first first."""
        won = (result for result in results_of([self.round, *self.others]) if result.round.win)
        return sorted(won, key=lambda result: result.round.answers[0])


def result_of(round: Round, others: Iterable[Round] = ()) -> Result:
    others = tuple(others) if round.occasion.shows_answers else ()
    if not (win := round.win):
        return Result(round, others)
    shown = filter(None, (other.answer_shown for other in others))
    seen_answer = any(0 <= win.at - at <= DAY for at in shown)
    paused = win.started - round.timer.shown
    is_clock_sound = round.time is not None and paused <= HOUR
    time = round.time if is_clock_sound and round.is_solved and not seen_answer else None
    if time is None:
        return Result(round, others, seen_answer, is_clock_sound)
    is_first = all(round.timer.shown <= other.timer.shown for other in others)
    is_in_one_go = paused <= AGREE_WITHIN  # A skipped puzzle can be thought about for free.
    is_unaided = round.timer.dealt and is_first and is_in_one_go and not win.hints
    best_time = time if is_unaided and "best" in round.occasion.counts_for else None
    sets_challenge = is_in_one_go and win.text != IMPOSSIBLE
    challenge = Challenge(time, helped=bool(win.hints)) if sets_challenge else None
    return Result(round, others, False, True, time, best_time, challenge)


def results_of(rounds: Sequence[Round]) -> list[Result]:
    """Each round's, in order, where `rounds` has all of the player's rounds of those puzzles."""
    by_puzzle: dict[Puzzle, list[Round]] = {}
    for round in rounds:
        by_puzzle.setdefault(round.puzzle, []).append(round)
    return [result_of(r, (o for o in by_puzzle[r.puzzle] if o is not r)) for r in rounds]
