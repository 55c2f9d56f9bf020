"""The answers that finished rushes and races offered a player.

Nothing is stored as either ends, and a player may have no round of such a puzzle. So these are
worked out for the day before each win, which is as long as one is a head start.
"""

from collections.abc import Iterator, Set

from sqlalchemy import Connection

from make10web.numbergame.rules import GAMES, Puzzle
from make10web.play import rushes
from make10web.play.clock import DAY
from make10web.play.rounds import Round
from make10web.store import races
from make10web.store import rounds as stored


def added_to(connection: Connection, player: str, played: list[Round]) -> list[Round]:
    """Some rounds, with an unplayed one for each offer that could bear on their wins."""
    if not (won := [round for round in played if round.win]):
        return played
    moments, puzzles = [round.answers[0].at for round in won], {round.puzzle for round in won}
    span = min(moments) - DAY, max(moments)
    return [
        *played,
        *_of_races(connection, player, puzzles, *span),
        *_of_rushes(connection, player, puzzles, *span),
    ]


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
        if not puzzles.isdisjoint(rushes.run_for(GAMES[game], code)):
            for round in rushes.left_over(stored.of_rush(connection, player, GAMES[game], code)):
                if round.puzzle in puzzles:
                    yield Round(round.puzzle, round.occasion, offered=round.offered)
