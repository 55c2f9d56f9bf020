"""The line: a station for the basics, and then one for each trick that has an idea to teach."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from make10web.numbergame.rules import Game, Puzzle
from make10web.numbergame.tricks import TRICKS
from make10web.play.rounds import Round

_BASICS = (
    "The basics",
    "Use every number once, with + − × and ÷. "
    "Brackets say what comes first, and the board writes them for you.",
)


@dataclass(frozen=True)
class Station:
    name: str
    label: str
    lesson: str
    example: Puzzle
    puzzles: tuple[Puzzle, ...]

    @property
    def trick(self) -> str | None:
        return self.name if self.name in TRICKS else None

    def solved(self, rounds: Iterable[Round]) -> set[Puzzle]:
        """Its puzzles solved without being shown. Any round counts, so there is a second chance."""
        return {r.puzzle for r in rounds if r.win and r.mark != "shown"} & set(self.puzzles)


@cache
def line(game: Game) -> dict[str, Station]:
    """Each row of the file is a station, its example and its five puzzles. They are frozen."""
    text = files(__package__).joinpath(f"data/line-{game.key}.txt").read_text("utf-8")
    stations = {}
    for name, *slugs in map(str.split, text.splitlines()):
        example, *puzzles = (game.usual.puzzle(game.notation.numbers_in(slug)) for slug in slugs)
        trick = TRICKS.get(name)
        label, lesson = (trick.label, f"{trick.idea} {trick.advice}") if trick else _BASICS
        stations[name] = Station(name, label, lesson, example, tuple(puzzles))
    return stations
