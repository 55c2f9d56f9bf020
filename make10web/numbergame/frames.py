"""A solution as the tiles that a board would show after each of its steps."""

from typing import NamedTuple

from make10web.numbergame.expression import Expression, working, write, write_value
from make10web.numbergame.rules import Puzzle


class Tile(NamedTuple):
    face: str
    width: int = 1  # How many of the puzzle's numbers went into it.
    is_made: bool = False


class Frame(NamedTuple):
    tiles: list[Tile]
    caption: str
    newest: int | None = None  # The place of the tile that this step made.


def frames(puzzle: Puzzle, solution: Expression) -> list[Frame]:
    tiles = {place: Tile(str(number)) for place, number in enumerate(puzzle.numbers)}
    unused = dict(enumerate(puzzle.numbers))
    shown = [Frame(list(tiles.values()), f"Start with {puzzle}")]

    def take(number: int) -> int:
        place = next(place for place, each in unused.items() if each == number)
        del unused[place]
        return place

    def work(part: Expression) -> int:
        """Gives the place of the tile that it makes."""
        if part.operator:
            first, *others = map(work, part.operands)
            alone = part._replace(operands=tuple(Expression(o.value) for o in part.operands))
            caption = (working(alone) or [f"Make it {write_value(part.value)}"])[0]
        else:
            first, *others = map(take, puzzle.terms.game.notation.numbers_in(write(part)))
            caption = f"Join them to make {part}"
        if part.operator or others:
            width = tiles[first].width + sum(tiles.pop(place).width for place in others)
            tiles[first] = Tile(write_value(part.value), width, is_made=True)
            shown.append(Frame(list(tiles.values()), caption, list(tiles).index(first)))
        return first

    work(solution)
    return shown
