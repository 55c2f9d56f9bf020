"""What progress cookie format 1 holds. No rounds lie behind its record, so it is kept whole."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Any, NamedTuple
from zlib import crc32

from make10web.numbergame.answer import Answer
from make10web.numbergame.rules import Game, Puzzle
from make10web.play.rounds import Right, Round, Start


class OldRound(NamedTuple):
    key: int  # A CRC-32 of its address.
    started: int
    hints: int
    time: int | None
    ways: list[int]  # Places in the puzzle's list of methods.

    def as_round(self, puzzle: Puzzle, occasion: str, answer: Answer) -> Round:
        won = self.started + (self.time or 0)
        # A way that was missing from a list cut short has no place, so the simplest stands in.
        ways = [way for way in self.ways if way < len(answer.methods)] or [0]
        answers = [
            Right(won + order, self.started, self.hints, str(answer.methods[way].simplest))
            for order, way in enumerate(ways if self.time else [])
        ]
        hints = (self.started,) * self.hints
        start = Start(self.started)
        return Round(puzzle, occasion, start, self.started, won, hints, answers=tuple(answers))


@dataclass(frozen=True)
class Snapshot:
    data: dict[str, Any]  # As in the cookie, with `solved` in hexadecimal.

    @staticmethod
    def from_cookie(saved: object) -> "Snapshot | None":
        if not isinstance(saved, dict) or saved.get("version") != 1:
            return None
        games = {
            key: game | {"solved": game["solved"].hex()} for key, game in saved["games"].items()
        }
        return Snapshot(saved | {"games": games})

    def solved(self, game: Game) -> set[str]:
        bits = reversed(f"{self._bits(game):b}")
        return {slug for slug, bit in zip(_places(game), bits, strict=False) if bit == "1"}

    def has_solved(self, game: Game, slug: str) -> bool:
        place = _places(game).get(slug)
        return place is not None and bool(self._bits(game) >> place & 1)

    def best(self, game: Game, level: str) -> int | None:
        time: int | None = self.data["games"][game.key]["best"].get(level)
        return time

    def days(self, game: Game) -> set[date]:
        saved = self.data["games"][game.key]
        return {date.fromisoformat(saved["last_day"]) - timedelta(n) for n in range(saved["run"])}

    def round_at(self, address: str) -> OldRound | None:
        key = crc32(address.encode())
        return next((OldRound(*saved) for saved in self.data["rounds"] if saved[0] == key), None)

    def _bits(self, game: Game) -> int:
        return int.from_bytes(bytes.fromhex(self.data["games"][game.key]["solved"]), "little")


@cache
def _places(game: Game) -> dict[str, int]:
    return {game.notation.slug(numbers): place for place, numbers in enumerate(game.deck)}
