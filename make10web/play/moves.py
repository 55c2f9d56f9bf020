"""What a move does: a set, its round and what the player sent give an outcome."""

from collections.abc import Callable
from dataclasses import dataclass

from make10web.numbergame.expression import Expression
from make10web.numbergame.hints import HINT_COUNT
from make10web.numbergame.judge import judge
from make10web.play.deadlines import is_in_time
from make10web.play.rounds import IMPOSSIBLE, Kind, Move, Round
from make10web.play.sets import Summary
from make10web.play.timers import Timing
from make10web.user_input import visible


@dataclass(frozen=True)
class Sent:
    """What a player sent, before anything has been decided about it."""

    action: str  # Empty for a guess.
    id: str
    timing: Timing
    hints: int  # How many their page showed.
    text: str

    def as_move(self, kind: Kind, hints: int = 0, text: str = "") -> Move:
        timer, at, is_timed = self.timing
        return Move(kind, self.id, timer, at, hints or self.hints, text, is_timed)


@dataclass(frozen=True)
class Outcome:
    move: Move | None = None  # What to store.
    solution: Expression | str | None = None  # A right answer that counts.
    problem: str = ""
    remark: str = ""  # On a slip in a right answer.
    is_refused: bool = False  # It doesn't count, whether or not it was right.


def decide(summary: Summary, round: Round, sent: Sent, is_possible: Callable[[], bool]) -> Outcome:
    puzzle_set, outcome = summary.set, _unhindered(summary, round, sent, is_possible)
    at, answer = sent.timing.at, {"impossible": IMPOSSIBLE, "": sent.text}.get(sent.action)
    was_shown = round.mark == "shown" and (sent.hints == HINT_COUNT or round.hints[-1] < at)
    if not is_in_time(at, puzzle_set.deadline):
        reason = f"{puzzle_set.name} had ended for you by then"
    elif was_shown and not puzzle_set.says_possible and answer is not None:
        reason = "you had already had your one try at it"
    else:
        return outcome
    verdict = "was right, but doesn’t count" if outcome.solution else "doesn’t count"
    problem = f"Your answer, {answer}, {verdict}: {reason}." if answer else ""
    return Outcome(problem=problem, is_refused=True)


def _unhindered(
    summary: Summary, round: Round, sent: Sent, is_possible: Callable[[], bool]
) -> Outcome:
    puzzle_set, occasion = summary.set, summary.set.occasion
    match sent.action:
        case "go":
            has_go = puzzle_set.challenge or occasion.time_limit
            return Outcome(sent.as_move("go") if has_go else None)
        case "skip":
            return Outcome(sent.as_move("skip") if _skip_counts(summary, round, sent) else None)
        case "done" if occasion.has_done:
            return Outcome(sent.as_move("done"))
        case "hint" if puzzle_set.has_hints:
            # Counting from the hints on the page means that a request sent twice gives only one.
            return Outcome(sent.as_move("hint", min(sent.hints + 1, HINT_COUNT)))
        case "give-up" if occasion.has_give_up:
            return Outcome(sent.as_move("hint", HINT_COUNT))
        case "impossible" if not puzzle_set.says_possible:
            if not is_possible():
                return Outcome(sent.as_move("right", text=IMPOSSIBLE), IMPOSSIBLE)
            # There is one try, or it would be a free way to learn that a number is possible.
            lost = sent.as_move("wrong", HINT_COUNT)
            return Outcome(lost, problem="It can be done, and that was your one try.")
    verdict = judge(round.puzzle, sent.text)
    if verdict.correct:
        right = sent.as_move("right", text=visible(sent.text))
        return Outcome(right, verdict.solution, remark=verdict.slip)
    wrong = None if verdict.reason == "syntax" else sent.as_move("wrong")
    return Outcome(wrong, problem=verdict.message)


def _skip_counts(summary: Summary, round: Round, sent: Sent) -> bool:
    wait, (timer, at, _) = round.occasion.skip_counts_after, sent.timing
    if wait is None or at - timer.started < wait:
        return False
    return bool(round.skipped) or summary.skips_left != 0
