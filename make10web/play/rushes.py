"""A rush: as many as a player can solve in three minutes, from the easiest upwards."""

from collections.abc import Sequence
from functools import cache, lru_cache
from hashlib import sha256
from importlib.resources import files

from make10web.numbergame.rules import Game, Puzzle
from make10web.play.occasions import RUSH
from make10web.play.rounds import Round

CODE_LENGTH = 5
MAX_SCORE = 60


@lru_cache(256)
def run_for(game: Game, code: str) -> tuple[Puzzle, ...]:
    """One puzzle from each rung of the ladder. Links depend on which."""
    draws = (sha256(f"{code} {rung}".encode()).digest() for rung in range(MAX_SCORE))
    slugs = (
        rung[int.from_bytes(draw) % len(rung)]
        for rung, draw in zip(_ladder(game), draws, strict=True)
    )
    return tuple(game.usual.puzzle(game.notation.numbers_in(slug)) for slug in slugs)


def started(rounds: Sequence[Round]) -> int | None:
    """When the player tapped Go, given their rounds in the run's order."""
    return next((round.timer.shown for round in rounds if round.touched), None)


def ends(start: int) -> int:
    return start + (RUSH.time_limit or 0)


def wins_in_time(rounds: Sequence[Round]) -> list[Round]:
    """A merge can bring in later ones, from a second go at the run on another device."""
    end = ends(started(rounds) or 0)
    return [round for round in rounds if round.win and round.win.at <= end]


@cache
def _ladder(game: Game) -> list[list[str]]:
    """A rung to a line. It is frozen, so that refitting difficulty changes no run."""
    text = files(__package__).joinpath(f"data/rush-{game.key}.txt").read_text("utf-8")
    return [line.split() for line in text.splitlines()]
