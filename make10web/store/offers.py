"""The answers that finished rushes and races offered a player.

Nothing is stored as either ends, and a player may have no round of such a puzzle. So these are
worked out for the day before each win, which is as long as one is a head start.
"""

from collections.abc import Iterable, Iterator, Set
from itertools import groupby

from sqlalchemy import Connection

from make10web.numbergame.rules import GAMES, Puzzle
from make10web.play import rushes
from make10web.play.clock import DAY
from make10web.play.rounds import Round
from make10web.store import races
from make10web.store import rounds as stored


def before(connection: Connection, player: str, played: Iterable[Round]) -> list[Round]:
    """An unplayed round for each offer that could bear on the wins of some rounds.

    They are taken a day at a time, so nothing is read of the months between two wins.
    """
    wins = sorted(((r.win.at, r.puzzle) for r in played if r.win), key=lambda win: win[0])
    found: list[Round] = []
    for _, of_a_day in groupby(wins, lambda win: win[0] // DAY):
        moments, puzzles = zip(*of_a_day, strict=True)
        for offered in (_of_races, _of_rushes):
            found += offered(connection, player, set(puzzles), moments[0] - DAY, moments[-1])
    return found


def _of_races(
    connection: Connection, player: str, puzzles: Set[Puzzle], first: int, last: int
) -> Iterator[Round]:
    for race in races.ended_between(connection, player, first, last):
        for puzzle in puzzles & set(race.puzzles):
            yield Round(puzzle, race.occasion, offered=race.ends)


def _of_rushes(
    connection: Connection, player: str, puzzles: Set[Puzzle], first: int, last: int
) -> Iterator[Round]:
    for game, code in stored.rushes_between(connection, player, first, last):
        if any(rushes.is_in_run(puzzle, GAMES[game], code) for puzzle in puzzles):
            for round in rushes.left_over(stored.of_rush(connection, player, GAMES[game], code)):
                if round.puzzle in puzzles:
                    yield Round(round.puzzle, round.occasion, offered=round.offered)
