"""A room's work, and each member's entry in it. Whatever writes expects its room to be locked."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Row, and_, bindparam, func, select

from make10web.play.rounds import Move, Round, in_order
from make10web.play.sequence import next_index
from make10web.play.work import KINDS, Settings, Showing, Work
from make10web.store import rounds
from make10web.store.cells import read_cell
from make10web.store.tables import entries, members, work
from make10web.store.tables import rounds as round_rows

Kind = TypeVar("Kind", bound=Work)

_is_this = and_(
    work.c.room == bindparam("code"),
    work.c.kind == bindparam("of_kind"),
    work.c.number == bindparam("n"),
)
_FIND = select(work).where(_is_this)
_SET_END = work.update().where(_is_this)
_DELETE = work.delete().where(_is_this)
is_own_entry = and_(
    *(entries.c[name] == work.c[name] for name in ("room", "kind", "number")),
    entries.c.member == members.c.id,
)
_moves_made = (
    select(func.coalesce(func.sum(round_rows.c.version), 0))
    .filter_by(player=bindparam("who"), occasion=bindparam("when"))
    .scalar_subquery()
)
_ENTRY = (
    select(members.c.id, work.c.ends, *entries.c["started", "done"], _moves_made)
    .select_from(work.join(members, members.c.room == work.c.room))
    .outerjoin(entries, is_own_entry)
    .where(_is_this, members.c.player == bindparam("who"))
)
_ENTRIES = select(work, *entries.c["member", "started", "done"], members.c.player).select_from(
    work.join(entries).join(members)
)
_ENTER = entries.insert()
CHANGE_ENTRY = entries.update().where(
    entries.c.room == bindparam("code"),
    entries.c.kind == bindparam("of_kind"),
    entries.c.number == bindparam("n"),
    entries.c.member == bindparam("whose"),
)


class NoPlace(Exception):
    """The player has no place in that work, or no longer has."""


class Entry(NamedTuple):
    member: str
    work_ends: int
    started: int | None  # None if they have yet to enter.
    done: int | None
    moves_made: int


def key_of(piece: Work) -> dict[str, object]:
    return {"code": piece.room, "of_kind": piece.kind, "n": piece.number}


def find(connection: Connection, kind: type[Kind], code: str, number: int) -> Kind | None:
    row = connection.execute(_FIND, {"code": code, "of_kind": kind.row.name, "n": number}).first()
    return read_row(kind, row) if row else None


def listed(connection: Connection, kind: type[Kind], code: str, numbers: range) -> list[Kind]:
    """The latest first."""
    query = select(work).filter_by(room=code, kind=kind.row.name).order_by(work.c.number.desc())
    rows = connection.execute(query.where(work.c.number.in_(numbers)))
    return [read_row(kind, row) for row in rows]


def of_room(connection: Connection, code: str) -> list[Work]:
    """In the order in which it was set."""
    query = select(work).filter_by(room=code).order_by(*work.c["starts", "kind", "number"])
    return [read_row(KINDS[row.kind], row) for row in connection.execute(query)]


def add(connection: Connection, piece: Work) -> None:
    row = {name: getattr(piece, name) for name in ("room", "kind", "number", "starts", "ends")}
    slugs, settings = " ".join(puzzle.slug for puzzle in piece.puzzles), piece.settings._asdict()
    connection.execute(
        work.insert(), row | {"terms": piece.terms.key, "puzzles": slugs, "settings": settings}
    )


def set_end(connection: Connection, piece: Work, ends: int) -> None:
    connection.execute(_SET_END, key_of(piece) | {"ends": ends})


def delete(connection: Connection, piece: Work) -> None:
    connection.execute(_DELETE, key_of(piece))


def enter(connection: Connection, piece: Work, members: Sequence[str], started: int) -> None:
    entry = {"room": piece.room, "kind": piece.kind, "number": piece.number, "started": started}
    fresh = entry | Showing()._asdict() | {"on_puzzle": 0}
    if members:
        connection.execute(_ENTER, [fresh | {"member": member} for member in members])


def save_move(
    connection: Connection, player: str, piece: Work, round: Round, move: Move, stored: list[Round]
) -> tuple[Round, bool]:
    """A move, its place and its score are settled together, so they can never disagree.

    Someone who has been removed still has a place, since that can be undone. `stored` has their
    rounds of its puzzles, as they were read. Gives the round, and whether the player can go on.
    """
    asked = key_of(piece) | {"who": player, "when": round.occasion.name}
    row = connection.execute(_ENTRY, asked).first()
    entry = Entry._make(row) if row else None
    if not entry or (entry.started is None and piece.deadline(None)):  # A race is entered first.
        raise NoPlace
    played = [each for each in stored if each.occasion.name == round.occasion.name]
    if entry.moves_made != sum(each.version for each in played):  # Another has come since.
        played = rounds.on_occasions(connection, [player], [round.occasion])[player]
    if entry.started is None:
        enter(connection, piece, [entry.member], move.at)
    if move.kind != "done":
        played.append(
            round := rounds.save(connection, player, round, rounds.own_copy(round, played), move)
        )
    done = min(entry.done or move.at, move.at) if move.kind == "done" else entry.done
    run, at = in_order(piece.puzzles, round.occasion, played), piece.puzzles.index(round.puzzle)
    if (move.kind == "skip" or run[at].is_over) and (after := next_index(run, at)) is not None:
        at = after
    showing = replace(piece, ends=entry.work_ends).showing(entry.started or move.at, done, run)
    changes = showing._asdict() | {"done": done, "on_puzzle": at, "whose": entry.member}
    connection.execute(CHANGE_ENTRY, key_of(piece) | changes)
    return round, not showing.is_finished and move.at < entry.work_ends


def rescore(
    connection: Connection, member: str | None = None, pieces: Collection[Work] = ()
) -> None:
    """Work out afresh a member's entries in some of a room's work, or else everyone's."""
    if not (named := {(piece.kind, piece.number) for piece in pieces}):
        return
    query = _ENTRIES.where(work.c.room == next(iter(pieces)).room)
    query = query.where(work.c.number.in_({number for _, number in named}))
    rows = connection.execute(query.where(entries.c.member == member) if member else query).all()
    found = [
        (row, read_row(KINDS[row.kind], row)) for row in rows if (row.kind, row.number) in named
    ]
    players, occasions = {row.player for row, _ in found}, {piece.occasion for _, piece in found}
    played: dict[tuple[str, str], list[Round]] = defaultdict(list)
    for player, own in rounds.on_occasions(connection, players, occasions).items():
        for round in own:
            played[player, round.occasion.name].append(round)
    changes = []
    for row, piece in found:
        run = in_order(piece.puzzles, piece.occasion, played[row.player, piece.occasion.name])
        showing = piece.showing(row.started, row.done, run)
        changes.append(key_of(piece) | showing._asdict() | {"whose": row.member})
    if changes:
        connection.execute(CHANGE_ENTRY, changes)


def merge_entries(connection: Connection, giver: str, taker: str) -> list[Work]:
    """Gives the work that both were in. There the clock is the earlier, and both must be done."""
    given, taken = (
        {
            (row.kind, row.number): row
            for row in connection.execute(_ENTRIES.where(members.c.id == id))
        }
        for id in (giver, taker)
    )
    shared, changes = [], []
    for key, row in given.items():
        piece, twin = read_row(KINDS[row.kind], row), taken.get(key)
        if twin:
            done = max(row.done, twin.done) if row.done and twin.done else None
            both = {"started": min(row.started, twin.started), "done": done, "member": taker}
            changes.append(key_of(piece) | both | {"whose": taker})
            shared.append(piece)
        else:
            moved = {"started": row.started, "done": row.done, "member": taker}
            changes.append(key_of(piece) | moved | {"whose": giver})
    if changes:
        connection.execute(CHANGE_ENTRY, changes)
    return shared


def read_row(kind: type[Kind], row: Row[*tuple[Any, ...]]) -> Kind:
    puzzles = tuple(rounds.read_puzzle(row.terms, slug) for slug in row.puzzles.split())
    settings = read_cell("work.settings", row.settings, lambda cell: Settings(**cell), Settings())
    return kind(row.room, row.number, puzzles, settings, row.starts, row.ends)
