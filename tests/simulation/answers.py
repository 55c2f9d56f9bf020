"""An answer to a carriage number, as taps on the board or as writing."""

import ast
from functools import cache

from make10web.numbergame import tally
from make10web.numbergame.rules import MAKE_10
from tests.simulation import markup

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}


@cache
def solvable():
    """Each number that can make 10, with its simplest answer."""
    rows = tally.shipped(MAKE_10).items()
    return {"".join(map(str, digits)): row.simplest for digits, row in rows if row.simplest}


def writing(number):
    answer = solvable()[number]
    return [*_under_more(markup.USE_KEYPAD), ("fill", "box", answer), ("press", markup.CHECK)]


def tapping(number):
    answer = ast.parse(solvable()[number].replace("^", "**"), mode="eval").body
    return [("pressIfThere", markup.USE_BOARD), *_under_more(markup.CLEAR), *_taps(answer, 0)]


def _under_more(label):
    return [("unfold", markup.MORE), ("pressIfThere", label), ("pressIfThere", markup.CLOSE)]


def _taps(part, place):
    """Those that make `part` one tile, where `place` tiles are to its left."""
    if isinstance(part, ast.Constant):
        return [("gap", place), ("press", markup.KEYS["join"])] * (part.value > 9)
    sides = _taps(part.left, place) + _taps(part.right, place + 1)
    return [*sides, ("gap", place), ("press", markup.KEYS[_SIGNS[type(part.op)]])]
