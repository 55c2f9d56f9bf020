"""Each day's five puzzles: the same for everyone, and rising from easy to expert."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from importlib.resources import files

from make10web.numbergame.rules import Game, Puzzle
from make10web.play.occasions import DAY, Occasion
from make10web.play.rounds import Mark, Round

FIRST_DAY = date(2001, 1, 1)  # A Monday.


def day_of(occasion: Occasion) -> date | None:
    """The date that an occasion's wins count towards."""
    return date.fromisoformat(occasion.detail) if "streak" in occasion.counts_for else None


def puzzle_for(game: Game, day: date) -> Puzzle:
    """The date's one number, which `/daily` plays. It is among the date's five."""
    return five_for(game, day)[index_of_daily(game, day)]


def five_for(game: Game, day: date) -> tuple[Puzzle, ...]:
    return tuple(game.usual.puzzle(game.notation.numbers_in(slug)) for slug in _line(game, day))


def index_of_daily(game: Game, day: date) -> int:
    return next(index for index, slug in enumerate(_line(game, day)) if slug.endswith("*"))


def marks(game: Game, day: date, rounds: Iterable[Round]) -> list[Mark]:
    occasion = DAY.of(day)
    played = {round.puzzle: round.mark for round in rounds if round.occasion == occasion}
    return [played.get(puzzle, "unplayed") for puzzle in five_for(game, day)]


def _line(game: Game, day: date) -> list[str]:
    return _calendar(game)[(day - FIRST_DAY).days % len(_calendar(game))].split()


@cache
def _calendar(game: Game) -> list[str]:
    """A day to a line. It is frozen, so that refitting difficulty changes no date's puzzles."""
    return files(__package__).joinpath(f"data/five-{game.key}.txt").read_text("utf-8").splitlines()
