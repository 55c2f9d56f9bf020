"""A result: all that a round can claim. Whatever speaks of a round prints its result."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from make10web.numbergame.judge import judge
from make10web.numbergame.methods import Form, normal_form
from make10web.play import meetings
from make10web.play.challenges import Challenge
from make10web.play.rounds import IMPOSSIBLE, Right, Round, by_puzzle


@dataclass(frozen=True)
class Result:
    round: Round
    others: tuple[Round, ...]  # The player's rounds of its puzzle on other occasions.
    had_head_start: bool = False
    seen_answer: bool = False  # That head start was the answer, in one of those rounds.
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
        return sorted(won, key=lambda result: meetings.order_of_wins(result.round))

    def is_first_round(self, ended: int) -> bool:
        return _is_first_round(self.round, ended, self.others)


def result_of(round: Round, others: Iterable[Round] = ()) -> Result:
    others = tuple(others)
    visible = others if round.occasion.shows_answers else ()
    if not (win := round.win):
        return Result(round, visible)
    if meetings.had_head_start(round, others):
        return Result(round, visible, True, meetings.had_seen_answer(round, visible))
    time, is_sound, is_unbroken = round.reading
    if not (time and is_sound and round.is_solved):
        return Result(round, visible)
    # A skipped puzzle can be thought about for free, so only an unbroken time is a rival to others.
    is_unaided = round.timer.dealt and not win.hints and _is_first_round(round, win.at, others)
    is_best = is_unbroken and is_unaided and "best" in round.occasion.counts_for
    sets_challenge = is_unbroken and win.text != IMPOSSIBLE and meetings.is_first_win(round, others)
    return Result(
        round,
        visible,
        counted_time=time,
        best_time=time if is_best else None,
        challenge=Challenge(time, helped=bool(win.hints)) if sets_challenge else None,
    )


def _is_first_round(round: Round, ended: int, others: Iterable[Round]) -> bool:
    elsewhere = min((other.timer.shown for other in others if other.touched), default=None)
    return meetings.is_first_round(round.timer.shown, ended, elsewhere)


def results_of(rounds: Sequence[Round], among: Sequence[Round] = ()) -> list[Result]:
    """Each round's, in order. `among` is all of the player's rounds of them, if there are more."""
    played = by_puzzle(among or rounds)
    return [result_of(r, (o for o in played[r.puzzle] if o.occasion != r.occasion)) for r in rounds]
