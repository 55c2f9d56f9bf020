"""The line: a station for the basics, and then one for each trick that has an idea to teach."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import count

from make10web.numbergame.rules import Game, Puzzle
from make10web.numbergame.tricks import TRICKS, idea
from make10web.play.occasions import STATION, Occasion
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
        return {r.puzzle for r in rounds if r.is_solved} & set(self.puzzles)

    def occasion(self, attempt: int = 1) -> Occasion:
        return STATION.of(self.name if attempt == 1 else f"{self.name}/{attempt}")

    def next_attempt(self, puzzle: Puzzle, rounds: Iterable[Round]) -> int:
        """Each try at a puzzle is a fresh round, so that a station can always be passed."""
        over = {r.occasion for r in rounds if r.puzzle == puzzle and r.mark != "unplayed"}
        return next(attempt for attempt in count(1) if self.occasion(attempt) not in over)


@cache
def line(game: Game) -> dict[str, Station]:
    """Each row of the file is a station, its example and its five puzzles. They are frozen."""
    text = files(__package__).joinpath(f"data/line-{game.key}.txt").read_text("utf-8")
    stations = {}
    for name, *slugs in map(str.split, text.splitlines()):
        example, *puzzles = (game.usual.puzzle(game.notation.numbers_in(slug)) for slug in slugs)
        label, lesson = _BASICS
        if trick := TRICKS.get(name):
            label, lesson = trick.label, f"{idea([name], game.usual)} {trick.advice}"
        stations[name] = Station(name, label, lesson, example, tuple(puzzles))
    return stations
