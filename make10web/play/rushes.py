"""A rush: as many as a player can solve in three minutes, from the easiest upwards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from hashlib import sha256
from importlib.resources import files

from make10web.numbergame.rules import Game, Puzzle
from make10web.play.deadlines import is_in_time, scores
from make10web.play.occasions import RUSH
from make10web.play.rounds import Round
from make10web.play.sequence import next_index

CODE_LENGTH = 5
MAX_SCORE = 60


@lru_cache(256)
def run_for(game: Game, code: str) -> tuple[Puzzle, ...]:
    """One puzzle from each rung of the ladder. Links depend on which."""
    slugs = (_drawn(game, code, rung) for rung in range(MAX_SCORE))
    return tuple(game.usual.puzzle(game.notation.numbers_in(slug)) for slug in slugs)


def is_in_run(puzzle: Puzzle, game: Game, code: str) -> bool:
    """It draws only that puzzle's rung, and not all sixty."""
    rung = _rungs(game).get(puzzle.slug) if puzzle.terms == game.usual else None
    return rung is not None and _drawn(game, code, rung) == puzzle.slug


def started(rounds: Sequence[Round]) -> int | None:
    """When the player tapped Go. Here and below, `rounds` are all of a run's, in its order."""
    return next((round.timer.shown for round in rounds if round.touched), None)


def deadline(start: int) -> int:
    return start + (RUSH.time_limit or 0)


def is_running(rounds: Sequence[Round], now: int) -> bool:
    return is_in_time(now, deadline(started(rounds) or 0)) and next_index(rounds) is not None


def score(rounds: Sequence[Round]) -> int:
    """A merge can bring in later wins, from a second go at the run on another device."""
    end = deadline(started(rounds) or 0)
    return sum(scores(round, end) for round in rounds)


def left_over(rounds: Sequence[Round]) -> list[Round]:
    """Those that the player reached and didn't solve. The run's end offers their answers."""
    end = deadline(started(rounds) or 0)
    last = max((index for index, round in enumerate(rounds) if round.is_over), default=-1)
    reached = rounds[: last + 2]
    return [replace(round, offered=end) for round in reached if not scores(round, end)]


def _drawn(game: Game, code: str, rung: int) -> str:
    slugs, draw = _ladder(game)[rung], sha256(f"{code} {rung}".encode()).digest()
    return slugs[int.from_bytes(draw) % len(slugs)]


@cache
def _rungs(game: Game) -> dict[str, int]:
    return {slug: rung for rung, slugs in enumerate(_ladder(game)) for slug in slugs}


@cache
def _ladder(game: Game) -> list[list[str]]:
    """A rung to a line. It is frozen, so that refitting difficulty changes no run."""
    text = files(__package__).joinpath(f"data/rush-{game.key}.txt").read_text("utf-8")
    return [line.split() for line in text.splitlines()]
