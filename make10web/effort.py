"""How a search reports its work, so that its caller can count it or call it off."""

from collections.abc import Callable

# Told how many steps a search is taking, each about one sum or one press. It may raise to stop it.
Spend = Callable[[int], None]


def freely(steps: int) -> None:
    """Let a search run to its end."""
