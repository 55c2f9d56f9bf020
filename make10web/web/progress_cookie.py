"""A player's progress, and its format in the signed cookie. docs/addresses.md describes it."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache
from typing import Any
from zlib import crc32

from flask import session

from make10web.numbergame import tally
from make10web.numbergame.notation import Numbers
from make10web.numbergame.rules import GAMES, Game, Puzzle

VERSION = 1
# These two keep the cookie within its size. The oldest rounds are forgotten first.
MAX_ROUNDS = 16
MAX_WAYS = 150


@dataclass
class SavedRound:
    """One player's go at one address. Times are in tenths of a second."""

    key: int
    started: int
    hints: int = 0
    time: int | None = None  # How long the first right answer took.
    ways: list[int] = field(default_factory=list)  # Places in the list of methods.


@cache
def _places(game: Game) -> dict[Numbers, int]:
    return {numbers: place for place, numbers in enumerate(game.deck)}


@dataclass
class Record:
    """What a player has done in one game, under its usual rules."""

    game: Game
    solved: int = 0  # A bit for each number, in the order of the game's deck.
    best: dict[str, int] = field(default_factory=dict)
    last_day: date | None = None
    run: int = 0

    def has_solved(self, numbers: Numbers) -> bool:
        place = _places(self.game).get(numbers)
        return place is not None and bool(self.solved >> place & 1)

    def solved_numbers(self) -> set[Numbers]:
        bits = reversed(f"{self.solved:b}")
        return {n for n, bit in zip(_places(self.game), bits, strict=False) if bit == "1"}

    def solved_by_level(self) -> Counter[str]:
        rows = tally.shipped(self.game)
        return Counter(rows[numbers].level for numbers in self.solved_numbers())

    def add_win(self, puzzle: Puzzle, level: str, won: SavedRound) -> bool:
        """Count a number's first win. Gives whether it set a best time, which needs no hints."""
        place = _places(self.game).get(puzzle.numbers)
        if place is None or not puzzle.terms.is_usual or self.has_solved(puzzle.numbers):
            return False
        self.solved |= 1 << place
        if won.time is None or won.hints or won.time >= self.best.get(level, won.time + 1):
            return False
        self.best[level] = won.time
        return True

    def add_day(self, day: date) -> None:
        if self.last_day is None or day > self.last_day:
            self.run, self.last_day = self.streak(day) + 1, day

    def streak(self, today: date) -> int:
        """Days in a row. It stands until a whole day has been missed."""
        return self.run if self.last_day and today - self.last_day <= timedelta(1) else 0


@dataclass
class Progress:
    records: dict[Game, Record] = field(
        default_factory=lambda: {game: Record(game) for game in GAMES.values()}
    )
    rounds: list[SavedRound] = field(default_factory=list)  # The latest is last.

    def round_at(self, address: str) -> SavedRound | None:
        key = crc32(address.encode())
        return next((round for round in self.rounds if round.key == key), None)

    def start(self, address: str, now: int) -> SavedRound:
        self.rounds.append(SavedRound(crc32(address.encode()), now))
        return self.rounds[-1]

    def save(self, latest: SavedRound) -> None:
        del latest.ways[MAX_WAYS:]
        rounds = [*(round for round in self.rounds if round is not latest), latest][-MAX_ROUNDS:]
        while sum(len(round.ways) for round in rounds) > MAX_WAYS:
            del rounds[0]
        session.permanent = True
        session["progress"] = {
            "version": VERSION,
            "games": {name: _pack(self.records[game]) for name, game in GAMES.items()},
            "rounds": [[r.key, r.started, r.hints, r.time, r.ways] for r in rounds],
        }


def load() -> Progress:
    """The player's progress. Flask drops a cookie that fails its signature, so it starts afresh."""
    saved = session.get("progress")
    if not isinstance(saved, dict) or saved.get("version") != VERSION:
        return Progress()
    records = {game: _unpack(game, saved["games"][name]) for name, game in GAMES.items()}
    return Progress(records, [SavedRound(*round) for round in saved["rounds"]])


def _pack(record: Record) -> dict[str, object]:
    return {
        "solved": record.solved.to_bytes((record.solved.bit_length() + 7) // 8, "little"),
        "best": record.best,
        "last_day": record.last_day and record.last_day.isoformat(),
        "run": record.run,
    }


def _unpack(game: Game, saved: dict[str, Any]) -> Record:
    last_day = saved["last_day"] and date.fromisoformat(saved["last_day"])
    solved = int.from_bytes(saved["solved"], "little")
    return Record(game, solved, saved["best"], last_day, saved["run"])
