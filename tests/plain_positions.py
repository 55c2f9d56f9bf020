"""Whether a row of tiles can be won, by trying every step. It shares no code with the script."""

from fractions import Fraction
from functools import cache
from itertools import pairwise, permutations

from tests import baseline

SIGNS = {"plus": "+", "minus": "−", "times": "×", "divide": "÷"}


def start_of(puzzle):
    """A tile is its value and, while it can still join, its digits."""
    return tuple((Fraction(number), str(number)) for number in puzzle.numbers)


def moves(row, terms):
    """Each board step, with the row that it leads to."""
    places = range(len(row))
    for i, j in permutations(places, 2) if "reorder" in terms.rules else pairwise(places):
        (a, left), (b, right) = row[i], row[j]
        made = {"+": a + b, "−": a - b, "×": a * b, "÷": a / b if b else None}
        made["^"] = baseline.power(a, b) if "power" in terms.rules else None
        banned = {SIGNS.get(ban) for ban in terms.bans}
        tiles = {s: (v, "") for s, v in made.items() if v is not None and s not in banned}
        may_join = "join" in terms.rules and left and right and left != "0"
        if may_join and ("longjoin" in terms.rules or len(left + right) == 2):
            tiles["&"] = (Fraction(left + right), left + right)
        for sign, tile in tiles.items():
            if baseline.fits(tile[0]) and baseline.allowed(tile[0], terms.bans):
                yield f"{sign}{i}{j}", tuple(tile if n == j else row[n] for n in places if n != i)
    for i in places if "negate" in terms.rules else ():
        if baseline.allowed(-row[i][0], terms.bans):
            yield f"±{i}", (*row[:i], (-row[i][0], ""), *row[i + 1 :])


def is_alive(row, terms):
    @cache
    def can_win(row):
        flips, waiting = {row}, [row]  # ± can be undone, so those rows are gathered first.
        while waiting:
            new = {after for _, after in moves(waiting.pop(), terms) if len(after) == len(row)}
            waiting += new - flips
            flips |= new
        if len(row) == 1:
            return any(value == terms.target for ((value, _),) in flips)
        onward = (after for each in flips for _, after in moves(each, terms))
        return any(can_win(after) for after in onward if len(after) < len(row))

    return can_win(row)
