"""Whether an answer was in time. It goes by the tap, however late the move reaches the site.

static/play/rounds.js says the same, and a test holds the two together.
"""

from make10web.play.rounds import Round


def is_in_time(moment: int, deadline: int | None) -> bool:
    return deadline is None or moment <= deadline


def scores(round: Round, deadline: int | None) -> bool:
    """Whether it was solved in time. No other occasion has a say in that."""
    return bool(round.win and round.is_solved and is_in_time(round.win.at, deadline))
