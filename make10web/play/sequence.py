"""The order in which a set is played. static/play/rounds.js has it too, and a test holds them."""

from collections.abc import Sequence

from make10web.play.rounds import Round


def next_index(rounds: Sequence[Round], after: int = -1) -> int | None:
    """Of the next round that is still to play. Going round sends a skipped one to the back."""
    indexes = ((after + step) % len(rounds) for step in range(1, len(rounds) + 1))
    return next((index for index in indexes if index != after and not rounds[index].is_over), None)
