"""One race, as much of it as a role may see."""

from typing import NamedTuple

from make10web.numbergame.expression import raised
from make10web.numbergame.rules import Puzzle
from make10web.play.clock import duration
from make10web.play.deadlines import scores
from make10web.play.roles import Role
from make10web.play.rooms import LEADERS, Member, Room, by_name
from make10web.play.rounds import Round
from make10web.play.standings import Score
from make10web.play.work import Race
from make10web.web.pages.room.reading import Reading
from make10web.web.pages.room.table import (
    MOST_LISTED,
    Cell,
    Row,
    Table,
    headings,
    is_listed,
    marked,
)
from make10web.web.pages.room.visit import Visit


class Placing(NamedTuple):
    name: str  # Empty where it may not show.
    place: int | None
    score: Score


class Progress(NamedTuple):
    """Of an open race, for whoever may end it."""

    still_racing: int
    out_of_signal: int


class RaceView(NamedTuple):
    number: int
    puzzles: int
    starts: int
    ends: int
    is_open: bool
    runners: int
    own: Placing | None
    is_racing: bool
    progress: Progress | None
    podium: list[Placing]
    standings: Table
    absent: list[str]
    grid: Table | None  # For whoever watches: each runner against each puzzle.
    answers: dict[Puzzle, list[tuple[str, Cell]]]  # For whoever races, once it is over.


def race_view(reading: Reading, visit: Visit, me: Member, is_brief: bool) -> RaceView | None:
    room, role = reading.room, visit.role
    if not (race := room.race):
        return None
    is_open = room.is_open(visit.now)
    may_end = is_open and role.may_end(me.is_finished)
    known = room.players if role.sees_everyone else [me] * role.races
    listed = [m for at, m in enumerate(known) if is_listed(at, m is me, is_brief)]
    shown = listed if role.sees_everyone or role.is_projected else ranked_for(room, me, role)
    rows = [_standing(room, race, visit, m, may_end) for m in shown if m.started]
    is_crowd = is_brief and len(room.runners) > MOST_LISTED
    detailed = [
        m for at, m in enumerate(listed) if m.started and (at < LEADERS or m is me or not is_crowd)
    ]
    unlisted = len(room.runners) - len(rows) if role.sees_everyone else 0
    return RaceView(
        race.number,
        len(race.puzzles),
        race.starts,
        race.ends,
        is_open,
        len(room.runners),
        Placing(me.name, room.places.get(me.id), me.score) if me.started else None,
        me.is_racing,
        progress(room, visit.now) if may_end else None,
        [] if is_open else podium(room, visit),
        Table(headings("Solved", "Time"), rows, unlisted),
        [member.name for member in by_name(listed) if not member.started],
        None if role.races else _grid(reading, race, detailed, is_open),
        _answers(race, reading.rounds_of(detailed)) if role.races and not is_open else {},
    )


def ranked_for(room: Room, me: Member, role: Role) -> list[Member]:
    """Those whose scores may show: everyone's, or else this member's own and the leaders'."""
    allowed = {member.id for member in (me, *room.leaders)}
    return [member for member in room.players if role.sees_everyone or member.id in allowed]


def podium(room: Room, visit: Visit) -> list[Placing]:
    return [Placing(m.name * visit.may_name(m), room.places[m.id], m.score) for m in room.leaders]


def progress(room: Room, now: int) -> Progress:
    racing = [member for member in room.runners if member.is_racing]
    return Progress(len(racing), sum(member.is_out_of_signal(now) for member in racing))


def counted_answers(reading: Reading) -> dict[Puzzle, list[str]]:
    """Each puzzle's answers that counted, with no word of who gave them."""
    if not (race := reading.room.race):
        return {}
    found: dict[Puzzle, list[str]] = {puzzle: [] for puzzle in race.puzzles}
    for member, rounds in reading.rounds_of(reading.room.runners).items():
        for round in rounds:
            if scores(round, race.deadline(member.done)):
                found[round.puzzle].append(round.answers[0].text)
    return found


def _standing(room: Room, race: Race, visit: Visit, member: Member, may_end: bool) -> Row:
    notes = {
        "hasn’t reported yet": room.is_awaited(member, visit.now),
        "finished": room.is_open(visit.now) and member.is_finished,
        "out of signal or away": may_end and member.is_out_of_signal(visit.now),
    }
    solved, time = member.score
    return Row(
        member.name,
        [Cell(f"{solved} of {len(race.puzzles)}"), Cell(_exact(time) or "–")],
        room.places.get(member.id),
        member.id == visit.member,
        next((note for note, is_so in notes.items() if is_so), ""),
    )


def _grid(reading: Reading, race: Race, runners: list[Member], is_open: bool) -> Table:
    """While the race is open it changes with every move, so it has marks alone."""

    def cell(member: Member, round: Round) -> Cell:
        text, time, _ = _answer(race, member, round)
        wrong = f"{len(round.wrong_tries)} wrong" if round.wrong_tries else ""
        return Cell(text, ", ".join(filter(None, (time, wrong))))

    if is_open:
        rows = [Row(m.name, marked(m.marks, len(race.puzzles))) for m in runners]
        return Table(headings(*range(1, len(race.puzzles) + 1)), rows)
    played = reading.rounds_of(runners).items()
    rows = [Row(m.name, [cell(m, round) for round in rounds]) for m, rounds in played]
    return Table(headings(*race.puzzles), rows)


def _answers(race: Race, played: dict[Member, list[Round]]) -> dict[Puzzle, list[tuple[str, Cell]]]:
    return {
        puzzle: [(m.name, _answer(race, m, rounds[index])) for m, rounds in played.items()]
        for index, puzzle in enumerate(race.puzzles)
    }


def _answer(race: Race, member: Member, round: Round) -> Cell:
    if not scores(round, race.deadline(member.done)):
        return Cell("")
    return Cell(raised(round.answers[0].text), _exact(round.time))


def _exact(time: int | None) -> str:
    return duration(time, exact=True) if time else ""
