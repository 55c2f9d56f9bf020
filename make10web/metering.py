"""How a search reports its work, so that its caller can count it or call it off."""

from collections.abc import Callable

# Told how many steps a search is taking, each about one sum or one press. It may raise to stop it.
Spend = Callable[[int], None]


def freely(steps: int) -> None:
    """Let a search run to its end."""


class Meter:
    """Counts the steps that it passes on."""

    def __init__(self, onward: Spend = freely) -> None:
        self.spent = 0
        self._onward = onward

    def spend(self, steps: int) -> None:
        self.spent += steps
        self._onward(steps)


class OverBudget(Exception):
    """Calls a search off."""


def capped(most: float, onward: Spend = freely, stop: type[Exception] = OverBudget) -> Meter:
    """A meter that raises `stop` once it has counted more than `most` steps."""

    def check(steps: int) -> None:
        if meter.spent > most:
            raise stop
        onward(steps)

    meter = Meter(check)
    return meter
