"""A puzzle, and what a press does to its calculator."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from make10web.calculator.buttons import HOLD, RAISE, STORE, Button
from make10web.words import counted

MAX_BUTTONS = 8
MAX_MOVES = 12
MAX_STEPS = 2 * MAX_MOVES  # A free hold can come before every move.
MAX_DIGITS = 6
PLACES = ("units", "tens", "hundreds", "thousands", "ten thousands", "hundred thousands")
LARGEST = 10**MAX_DIGITS - 1

# The screen, the stored number if there is one, and how much [+] has added so far.
State = tuple[int, int | None, int]
Press = Callable[[State], State | None]


class Portal(NamedTuple):
    """Its two places, counted from the units, which are place 0."""

    entrance: int
    exit: int

    def __str__(self) -> str:
        return f"{self.entrance}-{self.exit}"

    def trips(self, screen: int) -> list[tuple[int, int]]:
        """Each digit that goes through, with the screen that it leaves behind."""
        size, edge, step, trips = abs(screen), 10**self.entrance, 10**self.exit, []
        while size >= edge:
            above, below = divmod(size, edge)
            size = above // 10 * edge + below + above % 10 * step
            trips.append((above % 10, size if screen > 0 else -size))
        return trips


class Step(NamedTuple):
    """A press, as a player sees it."""

    button: Button  # As it read when it was pressed.
    state: State
    before_portal: int
    trips: list[tuple[int, int]]

    @property
    def screen(self) -> int:
        return self.state[0]

    @property
    def note(self) -> str:
        """What the key and the screen don't show by themselves."""
        stored = self.state[1]
        if self.button.kind is HOLD:
            return f"Press and hold Store, so that it remembers {stored}."
        if self.button.kind is STORE:
            return f"Tap Store, which now reads {stored}."
        if self.button.kind is RAISE:
            return f"The numbers on the other buttons go up by {self.button.printed[0]}."
        return ""


@dataclass(frozen=True)
class CalculatorPuzzle:
    start: int
    goal: int
    moves: int
    buttons: tuple[Button, ...]
    portal: Portal | None = None
    free_holds: bool = False  # In one edition of the game, holding Store takes no move.

    @cached_property
    def keys(self) -> tuple[Button, ...]:
        """The buttons, and a long press on Store. A move is a place in this list."""
        return (*self.buttons, Button(HOLD)) if Button(STORE) in self.buttons else self.buttons

    @property
    def other_edition(self) -> "CalculatorPuzzle | None":
        """The same level with free holds, where that would be a different puzzle."""
        is_different = Button(STORE) in self.buttons and not self.free_holds
        return replace(self, free_holds=True) if is_different else None

    def moves_in(self, steps: list[Step]) -> int:
        return sum(not (self.free_holds and step.button.kind is HOLD) for step in steps)

    def length(self, moves: int) -> str:
        """`4 presses`, unless some presses are free."""
        return counted(moves, "move") if self.free_holds else counted(moves, "press", "presses")

    def state_after(self, steps: list[Step]) -> State:
        return steps[-1].state if steps else (self.start, None, 0)

    def presses(self, raised: int) -> list[Press]:
        """What each key does, once [+] has added `raised`."""
        return [_press(key.raised(raised), self.portal) for key in self.keys]

    def next_step(self, steps: list[Step], move: int) -> Step | None:
        """One more press, or None where it isn't allowed or the game is over."""
        state = self.state_after(steps)
        if state[0] == self.goal or self.moves_in(steps) == self.moves:
            return None
        button = self.keys[move].raised(state[2])
        after, bare = _press(button, self.portal)(state), _press(button, None)(state)
        is_idle = self.free_holds and button.kind is HOLD and after == state
        if after is None or bare is None or is_idle:
            return None
        trips = self.portal.trips(bare[0]) if self.portal and after != bare else []
        return Step(button, after, bare[0], trips)

    def replay(self, moves: Iterable[int]) -> list[Step]:
        """The steps of some moves, as far as the goal, the last move or the first not allowed."""
        steps: list[Step] = []
        for move in moves:
            if not (step := self.next_step(steps, move)):
                break
            steps.append(step)
        return steps


def _press(button: Button, portal: Portal | None) -> Press:
    if button.kind is HOLD:
        return lambda state: (state[0], state[0], state[2]) if state[0] >= 0 else None
    if button.kind is RAISE:
        by = int(button.printed[0])
        return lambda state: (state[0], None if state[1] is None else state[1] + by, state[2] + by)
    edge = 10**portal.entrance if portal else LARGEST + 1
    effect = button.kind.effect(*button.printed) if button.kind.effect else None

    def press(state: State) -> State | None:
        screen, stored, raised = state
        result = effect(screen) if effect else _append_stored(screen, stored)
        if result is not None and -edge < result < edge:
            return result, stored, raised
        if result is None or portal is None or abs(result) > LARGEST:
            return None
        return portal.trips(result)[-1][1], stored, raised

    return press


def _append_stored(screen: int, stored: int | None) -> int | None:
    return None if stored is None else int(f"{screen}{stored}")
