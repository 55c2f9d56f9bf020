"""A sheet of puzzles for a class: reading a list of them, and answering it."""

import re
from collections.abc import Iterable
from contextlib import suppress

from make10web.metering import Meter, Spend, freely
from make10web.numbergame.answer import plain_solution
from make10web.numbergame.expression import Expression
from make10web.numbergame.notation import Numbers
from make10web.numbergame.reading import read_numbers
from make10web.numbergame.rules import Game, Puzzle
from make10web.numbergame.solver import Solver
from make10web.user_input import BadInput, quoted, tidy

MAX_PUZZLES = 100
MAX_TYPED = 3000
_MAX_STEPS = 1_500_000
# A bullet or a line's number from a pasted list, but not the first card of “1. 2. 3. 4.”
_LIST_MARKER = re.compile(r"^\s*([0-9]{1,3}[.)]|[•*–-])\s+(?![0-9]{1,2}\.\s)")


def read_list(game: Game, typed: str) -> list[Numbers]:
    """Puzzles on lines of their own, or with commas or spaces between them."""
    noun = game.notation.noun
    if len(typed) > MAX_TYPED:
        raise BadInput(f"That is too long. A sheet holds up to {MAX_PUZZLES} {noun}s.")
    # A space may also follow a carriage's letters, as in ONL 5971.
    separators = [";", ",", game.notation.between or "(?<=[0-9.]) |(?<=[0-9][A-Za-z]) "]
    lines = (_LIST_MARKER.sub("", line) for line in typed.splitlines())
    found = [numbers for line in lines for numbers in _read(game, line, separators)]
    if not 1 <= len(found) <= MAX_PUZZLES:
        raise BadInput(f"A sheet holds from 1 to {MAX_PUZZLES} {noun}s, not {len(found)}.")
    return found


def _read(game: Game, text: str, separators: list[str]) -> list[Numbers]:
    """One puzzle or, failing that, several: split at the first separator that parts any."""
    if not (text := tidy(text).strip(" ,;")):
        return []
    try:
        return [read_numbers(game, text)]
    except BadInput as error:
        for place, separator in enumerate(separators):
            pieces, finer = re.split(separator, text), separators[place + 1 :]
            if len(pieces) > 1 and any(_is_readable(game, piece, finer) for piece in pieces):
                return [numbers for piece in pieces for numbers in _read(game, piece, finer)]
        raise BadInput(f"Check {quoted(text)}. {error}") from None


def _is_readable(game: Game, text: str, separators: list[str]) -> bool:
    with suppress(BadInput):
        return bool(_read(game, text, separators))
    return False


def answers(puzzles: Iterable[Puzzle], spend: Spend = freely) -> list[Expression | None]:
    """A solution to each, or None if it has none. Many added rules can cut the list short."""
    meter, found = Meter(spend), []
    for puzzle in puzzles:
        if meter.spent > _MAX_STEPS:
            break
        found.append(plain_solution(puzzle, Solver(puzzle.terms.rules, meter.spend)))
    return found
