"""What a player had already met of a puzzle, in its rounds on other occasions."""

from collections.abc import Iterable, Iterator

from make10web.play.clock import DAY
from make10web.play.rounds import Round


def is_first_round(shown: int, ended: int, shown_elsewhere: int | None) -> bool:
    """Whether no other round had put the puzzle on screen by the time that this one ended."""
    return shown_elsewhere is None or (shown < shown_elsewhere and ended <= shown_elsewhere)


def is_first_win(round: Round, others: Iterable[Round]) -> bool:
    return bool(round.win) and not any(_won_before(other, round) for other in others)


def first_wins(rounds: Iterable[Round]) -> list[Round]:
    """One for each puzzle that has been won."""
    latest_first = sorted((round for round in rounds if round.win), key=order_of_wins, reverse=True)
    return list({round.puzzle: round for round in latest_first}.values())


def order_of_wins(round: Round) -> tuple[int, int, str]:
    """It has no ties, so that just one win is the first."""
    return round.answers[0].at, round.timer.shown, round.occasion.name


def had_head_start(round: Round, others: Iterable[Round]) -> bool:
    """A hint, the answer or a win, in the day before this round's win."""
    return any(_is_fresh(at, round) for other in others for at in _help_from(other, round))


def had_seen_answer(round: Round, others: Iterable[Round]) -> bool:
    """The one kind of head start that `seen_answer` reports."""
    return any(_is_fresh(other.answer_shown, round) for other in others)


def _help_from(other: Round, round: Round) -> Iterator[int | None]:
    yield from (*other.hints, other.answer_shown, other.offered)
    if _won_before(other, round):
        yield from (right.at for right in other.answers)


def _won_before(other: Round, round: Round) -> bool:
    return bool(other.win and round.win) and order_of_wins(other) < order_of_wins(round)


def _is_fresh(moment: int | None, round: Round) -> bool:
    return bool(moment and round.win and 0 <= round.win.at - moment <= DAY)
