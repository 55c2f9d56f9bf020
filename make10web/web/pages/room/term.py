"""A class against all of its work, as a page and as a CSV."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from flask import Blueprint, Response, render_template

from make10web.numbergame.rules import Game
from make10web.play.hardest import hardest
from make10web.play.rooms import Member, Room, by_name
from make10web.play.work import HELPED, Homework, Race, Showing, Work
from make10web.store import homework, work
from make10web.web import spreadsheets
from make10web.web.pages.room.entry import enter, unlisted
from make10web.web.pages.room.playing import address_of
from make10web.web.pages.room.table import Cell, Row, Table
from make10web.web.visitor.player import database

MOST_CELLS = 60_000  # On the page, which then has only the latest work. The CSV has all of it.
_ACROSS = 10  # As many as fit a sheet of paper. The table goes on below.

pages = Blueprint("term", __name__)
pages.after_request(unlisted)


@pages.get("/room/<room_code>/term")
def term(game: Game, room_code: str) -> str:
    room, _, visit = enter(game, room_code, "teaches")
    every = _finished_work(room, visit.now)
    pieces = every[-(MOST_CELLS // len(room.members)) :]
    pupils = list(_pupils(room, pieces))
    columns = zip(*(showings for _, showings in pupils), strict=True)
    marks = ([showing.marks for showing in column if showing] for column in columns)
    return render_template(
        "room/term.html",
        visit=visit,
        blocks=[_block(pieces, pupils, start) for start in range(0, len(pieces), _ACROSS)],
        names=[pupil.name for pupil, _ in pupils],
        left_out=len(every) - len(pieces),
        hardest=hardest(zip(pieces, marks, strict=False)),
    )


@pages.get("/room/<room_code>/term.csv")
def term_data(game: Game, room_code: str) -> Response:
    room, _, visit = enter(game, room_code, "teaches")
    pieces = _finished_work(room, visit.now)

    def rows() -> Iterator[Iterable[object]]:
        yield ["name", *(title for piece in pieces for title in _columns(piece))]
        for pupil, showings in _pupils(room, pieces):
            cells = map(_csv_cells, pieces, showings)
            yield [spreadsheets.name_as_text(pupil.name), *(c for each in cells for c in each)]

    return spreadsheets.download(rows(), f"term-{room.code}.csv")


def cell_for(showing: Showing | None) -> Cell:
    if not showing:
        return Cell("–")
    counts = {"helped": showing.marks.count(HELPED), "late": showing.late}
    return Cell(str(showing.solved), ", ".join(f"{n} {word}" for word, n in counts.items() if n))


def _finished_work(room: Room, now: int) -> list[Work]:
    """All but a race that is still on."""
    pieces = database().read(lambda connection: work.of_room(connection, room.code))
    return [piece for piece in pieces if not (piece == room.race and room.is_open(now))]


def _pupils(room: Room, pieces: list[Work]) -> Iterator[tuple[Member, list[Showing | None]]]:
    """A pupil at a time, by name. One who has become a teacher stays, with what they did."""
    for member in by_name(member for member in room.members if not member.is_removed):
        own = list(database().read(partial(homework.showings_of, member=member.id, pieces=pieces)))
        if room.role_of(member).races or any(own):
            yield member, own


def _block(
    pieces: list[Work], pupils: Sequence[tuple[Member, list[Showing | None]]], start: int
) -> Table:
    these = slice(start, start + _ACROSS)
    headings = [
        Cell(each.name, f"{each.day.day} {each.day:%b}, of {len(each.puzzles)}")
        for each in pieces[these]
    ]
    rows = [Row(pupil.name, list(map(cell_for, showings[these]))) for pupil, showings in pupils]
    return Table(headings, rows, addresses=list(map(address_of, pieces[these])))


def _columns(piece: Work) -> list[str]:
    when = f"due {piece.day}" if isinstance(piece, Homework) else piece.day
    titles = [f"{piece.name} ({when}, of {len(piece.puzzles)})"]
    return titles + [f"{piece.name} {word}" for word in ("helped", "late")] * _has_notes(piece)


def _csv_cells(piece: Work, showing: Showing | None) -> list[object]:
    """They are blank for a pupil who was absent."""
    cells: list[object] = [""] * 3
    if showing:
        cells = [showing.solved, showing.marks.count(HELPED), showing.late]
    return cells if _has_notes(piece) else cells[:1]


def _has_notes(piece: Work) -> bool:
    """A race has no hints, and no late answers."""
    return not isinstance(piece, Race)
