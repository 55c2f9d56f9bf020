"""A breadth-first search, so the first answer that it finds is a shortest one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from make10web.calculator.buttons import HOLD, Button
from make10web.calculator.puzzle import CalculatorPuzzle, Press, State
from make10web.metering import Spend, freely

MAX_PRESSES = 1_000_000
# Once a puzzle is proved impossible, the search goes on for the fewest moves that would do. That
# is only a consolation, so it stops when this many presses have been tried in all.
PRESSES_FOR_FEWEST = 200_000
_BATCH = 5000
_SCREENS_REMEMBERED = 2048
FREE_HOLDS = "This needs the edition of the game in which holding Store takes no move."


@dataclass(frozen=True)
class Outcome:
    solvable: bool | None  # None where the search gave up.
    moves: tuple[int, ...] = ()  # Places in the puzzle's keys.
    fewest: int | None = None  # The fewest moves that reach the goal, if it was reached.
    ruled_out: int | None = None  # No answer has this many moves or fewer. None: there is none.


def solve(puzzle: CalculatorPuzzle, spend: Spend = freely, played: tuple[int, ...] = ()) -> Outcome:
    """The shortest way to the goal, from the start or from where some moves have led."""
    steps = puzzle.replay(played)
    start, allowed = puzzle.state_after(steps), puzzle.moves - puzzle.moves_in(steps)
    if start[0] == puzzle.goal:
        return Outcome(True, (), 0)
    presses, key_count = lru_cache(256)(partial(_presses, puzzle)), len(puzzle.keys)
    came_from: dict[State, State | None] = {start: None}
    most_states = MAX_PRESSES // key_count  # The search gives up before it gets to any more.
    frontier, depth, tried, reported = [start], 0, 0, 0
    while frontier:
        budget = MAX_PRESSES if depth < allowed else PRESSES_FOR_FEWEST
        if puzzle.free_holds and Button(HOLD) in puzzle.keys:
            frontier += _after_a_hold(frontier, came_from, presses(0)[-1])
        reached = []
        for state in frontier:
            tried += key_count
            if tried > budget:
                return Outcome(None if depth < allowed else False, ruled_out=depth)
            if tried - reported > _BATCH:
                spend(tried - reported)
                reported = tried
            for press in presses(state[2]):
                after = press(state)
                if after and after not in came_from:
                    if after[0] == puzzle.goal:
                        came_from[after] = state
                        moves = _moves_to(after, came_from, puzzle) if depth < allowed else ()
                        return Outcome(depth < allowed, moves, depth + 1, depth)
                    if len(came_from) <= most_states:
                        came_from[after] = state
                        reached.append(after)
        frontier, depth = reached, depth + 1
    return Outcome(False)


def in_either_edition(
    puzzle: CalculatorPuzzle, outcome_for: Callable[[CalculatorPuzzle], Outcome] = solve
) -> tuple[CalculatorPuzzle, Outcome]:
    """A level and its outcome: with free holds, if it is proved to work only with them."""
    outcome = outcome_for(puzzle)
    other = puzzle.other_edition if outcome.solvable is False else None
    if other and (freed := outcome_for(other)).solvable:
        return other, freed
    return puzzle, outcome


def _presses(puzzle: CalculatorPuzzle, raised: int) -> list[Press]:
    """With Store, a search meets each screen again with every stored number."""
    keys = zip(puzzle.keys, puzzle.presses(raised), strict=True)
    has_store = Button(HOLD) in puzzle.keys
    return [_remembering(press) if has_store and key.kind.effect else press for key, press in keys]


def _remembering(press: Press) -> Press:
    """For a key that changes only the screen."""
    on_screen = lru_cache(_SCREENS_REMEMBERED)(lambda screen: press((screen, None, 0)))
    return lambda state: (after := on_screen(state[0])) and (after[0], state[1], state[2])


def _after_a_hold(
    frontier: list[State], came_from: dict[State, State | None], hold: Press
) -> list[State]:
    """A free hold leads to states that are just as few moves away."""
    held = {after: state for state in frontier if (after := hold(state)) and after not in came_from}
    came_from.update(held)
    return list(held)


def _moves_to(
    state: State, came_from: dict[State, State | None], puzzle: CalculatorPuzzle
) -> tuple[int, ...]:
    before = came_from[state]
    if before is None:
        return ()
    move = [press(before) for press in puzzle.presses(before[2])].index(state)
    return (*_moves_to(before, came_from, puzzle), move)
