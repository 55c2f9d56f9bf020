"""A set: puzzles played one after another, ending in a summary."""

from collections.abc import Sequence

from make10web.play.clock import duration
from make10web.play.rounds import Round

SQUARES = {"clean": "🟩", "helped": "🟨", "shown": "⬛", "unplayed": "⬜"}


def next_place(rounds: Sequence[Round], after: int = -1) -> int | None:
    """The next that is still to play. Going round in a circle sends a skipped one to the back."""
    places = [(after + step) % len(rounds) for step in range(1, len(rounds) + 1)]
    return next((place for place in places if rounds[place].mark == "unplayed"), None)


def solved_count(rounds: Sequence[Round]) -> int:
    return sum(round.mark in ("clean", "helped") for round in rounds)


def result(rounds: Sequence[Round]) -> str:
    """`🟩🟩🟨⬛⬜ 3/5`, with the time only when all are solved. It gives no number away."""
    solved = solved_count(rounds)
    text = f"{''.join(SQUARES[round.mark] for round in rounds)} {solved}/{len(rounds)}"
    total = sum(round.time or 0 for round in rounds)
    return f"{text} in {duration(total)}" if solved == len(rounds) else text
