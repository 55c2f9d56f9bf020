"""The line: the basics, working backwards, and a station for each trick that has an idea."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import count

from make10web.numbergame.rules import Game, Puzzle
from make10web.numbergame.tricks import TRICKS, Trick, idea
from make10web.play.occasions import STATION, Occasion
from make10web.play.rounds import Round

# The stations that are about no one trick: a label, what a teacher would call it, and a lesson.
_METHODS = {
    "basics": (
        "The basics",
        "the four operations",
        "Use every number once, with + − × and ÷. "
        "Brackets say what comes first, and the board writes them for you.",
    ),
    "backwards": (
        "Work backwards",
        "solving an equation",
        "Leave one number for last, and ask what the other three would have to make.",
    ),
}


@dataclass(frozen=True)
class Station:
    name: str
    label: str
    in_class: str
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
        trick = TRICKS.get(name)
        about = _METHODS[name] if trick is None else _about(trick, idea(name, game.usual))
        stations[name] = Station(name, *about, example, tuple(puzzles))
    return stations


def _about(trick: Trick, idea: str) -> tuple[str, str, str]:
    return trick.label, trick.in_class, f"{idea} {trick.advice}"


def teaching(game: Game, trick: str) -> Station:
    """The station for a puzzle that needs this trick, or none."""
    return line(game).get(trick) or line(game)["backwards"]


def goals_by_last_number(game: Game) -> dict[int, list[int | None]]:
    """What the rest must make, if the last step is + − × or ÷. None where that isn't whole."""
    target = game.target
    return {
        last: [
            target - last,
            target + last,
            target // last if last and not target % last else None,
            target * last or None,
        ]
        for (last,) in game.notation.deck(1)
    }
