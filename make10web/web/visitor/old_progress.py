"""Progress cookie format 1, from before the database. Only this module knows what it holds.

No rounds lie behind its record, so the store keeps each such cookie whole, as a snapshot.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from itertools import product
from zlib import crc32

from flask import session

from make10web.numbergame.rules import Game, Puzzle
from make10web.play import daily
from make10web.play.occasions import CHALLENGE, PRACTICE
from make10web.play.rounds import Right, Round
from make10web.play.sets import PuzzleSet
from make10web.play.timers import Timer
from make10web.store.players import Snapshot
from make10web.web import searches
from make10web.web.addresses import link


def in_cookie() -> Snapshot | None:
    saved = session.get("progress")
    if not isinstance(saved, dict) or saved.get("version") != 1:
        return None
    games = {key: game | {"solved": game["solved"].hex()} for key, game in saved["games"].items()}
    return saved | {"games": games}


@dataclass(frozen=True)
class OldProgress:
    snapshots: list[Snapshot]

    @staticmethod
    def of(stored: list[Snapshot]) -> "OldProgress":
        """Leaving out any that is damaged."""
        return OldProgress([each for each in stored if each.keys() >= {"games", "rounds"}])

    def solved(self, game: Game) -> set[str]:
        solved = 0
        for record in self._records(game):
            solved |= int.from_bytes(bytes.fromhex(record["solved"]), "little")
        bits = reversed(f"{solved:b}")
        return {slug for slug, bit in zip(_slugs(game), bits, strict=False) if bit == "1"}

    def best_times(self, game: Game, level: str) -> list[int]:
        return [time for record in self._records(game) if (time := record["best"].get(level))]

    def streak_days(self, game: Game) -> set[date]:
        return {
            date.fromisoformat(record["last_day"]) - timedelta(back)
            for record in self._records(game)
            for back in range(record["run"])
        }

    def rounds(self, puzzle_set: PuzzleSet) -> Iterator[Round]:
        """It filed a round under a CRC-32 of its address, and a way by its place in the list."""
        for snapshot, puzzle in product(self.snapshots, puzzle_set.puzzles):
            keys = {crc32(address.encode()) for address in _addresses(puzzle_set, puzzle)}
            for key, started, hints, time, places in snapshot["rounds"]:
                if key in keys:
                    won, timer = started + (time or 0), Timer(started, started)
                    texts = enumerate(_ways(puzzle, places) if time else [])
                    answers = tuple(Right(won + n, started, hints, text) for n, text in texts)
                    taken = (started,) * hints
                    yield Round(puzzle, puzzle_set.occasion, timer, won, taken, answers=answers)

    def _records(self, game: Game) -> list[Snapshot]:
        return [snapshot["games"][game.key] for snapshot in self.snapshots]


def _addresses(puzzle_set: PuzzleSet, puzzle: Puzzle) -> list[str]:
    """It knew only practice and a day's one number, each with or without a time to beat."""
    day, challenge = daily.day_of(puzzle_set.occasion), puzzle_set.challenge
    if day and daily.puzzle_for(puzzle.terms.game, day) == puzzle:
        path = f"/daily/{day}"
    elif puzzle_set.occasion in (PRACTICE, CHALLENGE):
        path = f"/play/{puzzle.slug}"
    else:
        return []
    return [link(puzzle.terms, path, beat=b) for b in (None, challenge and challenge.query["beat"])]


def _ways(puzzle: Puzzle, places: list[int]) -> list[str]:
    """A way that was missing from a list cut short has no place, so the simplest stands in."""
    methods = searches.answer_for(puzzle).methods
    found = [methods[place] for place in places if place < len(methods)] or methods[:1]
    return [str(method.simplest) for method in found]


@cache
def _slugs(game: Game) -> list[str]:
    return list(map(game.notation.slug, game.deck))
