"""What a move does: a set, its round and what the player sent give an outcome."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from make10web.numbergame.expression import Expression
from make10web.numbergame.hints import HINT_COUNT
from make10web.numbergame.judge import judge
from make10web.play.rounds import IMPOSSIBLE, Move, Round
from make10web.play.sets import Summary
from make10web.user_input import visible


@dataclass(frozen=True)
class Outcome:
    move: Move | None = None  # What to store.
    solution: Expression | str | None = None  # A right answer that counts.
    problem: str = ""
    remark: str = ""  # On a slip in a right answer.
    is_refused: bool = False  # It doesn't count, whether or not it was right.


def decide(
    summary: Summary, round: Round, action: str, sent: Move, is_possible: Callable[[], bool]
) -> Outcome:
    """`sent` is a wrong try until this says otherwise."""
    puzzle_set, outcome = summary.set, _unhindered(summary, round, action, sent, is_possible)
    was_shown = round.mark == "shown" and (sent.hints == HINT_COUNT or round.hints[-1] < sent.at)
    if puzzle_set.ends and sent.at > puzzle_set.ends:
        reason = f"{puzzle_set.name} had ended for you by then"
    elif was_shown and not puzzle_set.says_possible and action in ("", "impossible"):
        reason = "you had already had your one try at it"
    else:
        return outcome
    verdict = "was right, but doesn’t count" if outcome.solution else "doesn’t count"
    answer = {"impossible": IMPOSSIBLE, "": sent.text}.get(action)
    problem = f"Your answer, {answer}, {verdict}: {reason}." if answer else ""
    return Outcome(problem=problem, is_refused=True)


def _unhindered(
    summary: Summary, round: Round, action: str, sent: Move, is_possible: Callable[[], bool]
) -> Outcome:
    puzzle_set, occasion = summary.set, summary.set.occasion
    match action:
        case "go":
            has_go = puzzle_set.challenge or occasion.time_limit
            return Outcome(replace(sent, kind="go") if has_go else None)
        case "skip":
            return Outcome(
                replace(sent, kind="skip") if _skip_counts(summary, round, sent) else None
            )
        case "done" if occasion.has_done:
            return Outcome(replace(sent, kind="done"))
        case "hint" if puzzle_set.has_hints:
            # Counting from the hints on the page means that a request sent twice gives only one.
            return Outcome(replace(sent, kind="hint", hints=min(sent.hints + 1, HINT_COUNT)))
        case "give-up" if occasion.has_give_up:
            return Outcome(replace(sent, kind="hint", hints=HINT_COUNT))
        case "impossible" if not puzzle_set.says_possible:
            if not is_possible():
                return Outcome(replace(sent, kind="right", text=IMPOSSIBLE), IMPOSSIBLE)
            # There is one try, or it would be a free way to learn that a number is possible.
            lost = replace(sent, hints=HINT_COUNT)
            return Outcome(lost, problem="It can be done, and that was your one try.")
    verdict = judge(round.puzzle, sent.text)
    if verdict.correct:
        return Outcome(
            replace(sent, kind="right", text=visible(sent.text)),
            verdict.solution,
            remark=verdict.slip,
        )
    return Outcome(None if verdict.reason == "syntax" else sent, problem=verdict.message)


def _skip_counts(summary: Summary, round: Round, sent: Move) -> bool:
    wait = round.occasion.skip_counts_after
    if wait is None or sent.at - sent.timer.started < wait:
        return False
    return bool(round.skipped) or summary.skips_left != 0
