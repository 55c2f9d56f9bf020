"""A solution as the steps that tap it out on the board. It travels to a phone in this one form.

A step is a sign and the indexes of its tiles, so `+01 ×01 ÷01` makes (3+9)×5÷6 from 3956. The tile
that it makes takes the place of its last one. static/coach/steps.js plays them.
"""

from make10web.numbergame.expression import Expression, write
from make10web.numbergame.notation import Notation, Numbers
from make10web.numbergame.operators import NEGATE
from make10web.numbergame.rules import Puzzle

JOIN = "&"


def numbers_in(part: Expression, notation: Notation) -> Numbers:
    """The puzzle's numbers that it uses, in the order that they are written."""
    if not part.operands:
        return notation.numbers_in(write(part))
    return tuple(number for each in part.operands for number in numbers_in(each, notation))


def board_steps(puzzle: Puzzle, solution: Expression) -> str:
    unused = dict(enumerate(puzzle.numbers))
    row, steps = list(unused), []  # Each tile is known by the place of its last number.

    def take(number: int) -> int:
        place = next(place for place, each in unused.items() if each == number)
        del unused[place]
        return place

    def tap(sign: str, *tiles: int) -> int:
        steps.append(sign + "".join(str(row.index(tile)) for tile in tiles))
        for tile in tiles[:-1]:
            row.remove(tile)
        return tiles[-1]

    def work(part: Expression) -> int:
        if part.operator:
            sign = "±" if part.operator is NEGATE else part.operator.symbol
            return tap(sign, *map(work, part.operands))
        tile, *others = map(take, numbers_in(part, puzzle.terms.game.notation))
        for other in others:
            tile = tap(JOIN, tile, other)
        return tile

    work(solution)
    return " ".join(steps)
