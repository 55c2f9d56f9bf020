"""Races, and each member's entry in one. Whatever writes expects its room to be locked."""

from collections import Counter
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, select

from make10web.numbergame.rules import Puzzle, Terms
from make10web.play import races as rules
from make10web.play.races import Member, Race, Room, Score, Settings
from make10web.play.sets import Standing
from make10web.store import rounds
from make10web.store.cells import read_cell
from make10web.store.tables import entries, members, races, rooms

# The statements on the path of every move and poll are built once.
_RACE = select(races).where(races.c.room == bindparam("code"), races.c.number == bindparam("n"))
_ENTRY = (
    select(*entries.c["member", "started", "done"])
    .join(members)
    .where(members.c.room == bindparam("code"), members.c.player == bindparam("who"))
    .where(entries.c.race == bindparam("n"))
)
_SET_SCORE = entries.update().where(
    entries.c.member == bindparam("whose"), entries.c.race == bindparam("n")
)
_FINISHED = (
    select(entries.c.is_finished)
    .join(members)
    .where(entries.c.room == bindparam("code"), entries.c.race == bindparam("n"))
    .where(~members.c.is_removed)
)
_place = func.rank().over(
    partition_by=entries.c.race, order_by=[entries.c.solved.desc(), entries.c.time]
)
_placed = (
    select(entries.c.member, _place.label("place"))
    .join(members)
    .where(entries.c.room == bindparam("code"), entries.c.race < bindparam("n"))
    .where(entries.c.solved > 0, ~members.c.is_removed)
    .subquery()
)
_WINNERS = select(_placed.c.member).where(_placed.c.place == 1)


def find(connection: Connection, code: str, number: int) -> Race | None:
    row = connection.execute(_RACE, {"code": code, "n": number}).first()
    return _read_row(row) if row else None


def all_in(connection: Connection, code: str) -> list[Race]:
    return list(map(_read_row, connection.execute(select(races).filter_by(room=code))))


def start(
    connection: Connection, room: Room, puzzles: tuple[Puzzle, ...], settings: Settings, now: int
) -> None:
    number, terms = 1 + (room.race.number if room.race else 0), puzzles[0].terms
    starts = now + rules.COUNTDOWN
    race = Race(room.code, number, puzzles, settings, starts, starts + 600 * settings.minutes)
    row = {"room": room.code, "number": number, "terms": terms.key, "settings": settings._asdict()}
    slugs = " ".join(puzzle.slug for puzzle in puzzles)
    connection.execute(
        races.insert(), row | {"puzzles": slugs, "starts": starts, "ends": race.ends}
    )
    latest = {"latest_race": number, "game": terms.game.key}
    connection.execute(rooms.update().filter_by(code=room.code), latest)
    for member in room.players:
        if now - member.seen <= rules.IN_THE_LOBBY:
            enter(connection, race, member, starts)


def enter(connection: Connection, race: Race, member: Member, started: int) -> None:
    entry = {"room": race.room, "race": race.number, "member": member.id, "started": started}
    connection.execute(entries.insert(), entry | Score()._asdict())


def end(connection: Connection, race: Race, now: int) -> None:
    this = races.update().filter_by(room=race.room, number=race.number)
    connection.execute(this.where(races.c.ends > now), {"ends": now})


def end_if_all_finished(connection: Connection, race: Race, now: int) -> None:
    """Once its answers have shown, nothing may open it again."""
    finished = connection.scalars(_FINISHED, {"code": race.room, "n": race.number}).all()
    if finished and all(finished):
        end(connection, race, now)


def merge_entries(connection: Connection, giver: str, taker: str) -> None:
    """Where both were in one race, the clock is the earlier, and it is over only if both were."""
    own = {row.race: row for row in connection.execute(select(entries).filter_by(member=taker))}
    for entry in connection.execute(select(entries).filter_by(member=giver)).all():
        if twin := own.get(entry.race):
            done = max(entry.done, twin.done) if entry.done and twin.done else None
            both = {"started": min(entry.started, twin.started), "done": done}
            connection.execute(entries.update().filter_by(member=taker, race=entry.race), both)
        else:
            moved = entries.update().filter_by(member=giver, race=entry.race)
            connection.execute(moved.values(member=taker))


def rescore(connection: Connection, race: Race, player: str, done: int | None = None) -> None:
    """Work a player's score out again. `done` is when they said that they were."""
    asked = {"code": race.room, "n": race.number, "who": player}
    if entry := connection.execute(_ENTRY, asked).first():
        done = min(filter(None, (entry.done, done)), default=None)
        played = rounds.on_occasions(connection, [player], [race.occasion])[player]
        score = rules.score(race, entry.started, done, played)._asdict() | {"done": done}
        connection.execute(_SET_SCORE, {"whose": entry.member, "n": race.number} | score)


def last_standing(connection: Connection, member: str, before: int) -> Standing | None:
    """How a member went in the latest of their earlier races."""
    query = select(races.c.number, races.c.puzzles, *entries.c["solved", "time"]).join(entries)
    own = query.where(entries.c.member == member, entries.c.race < before)
    row = connection.execute(own.order_by(entries.c.race.desc()).limit(1)).first()
    return (
        Standing(f"race {row[0]}", row.solved, len(row.puzzles.split()), row.time) if row else None
    )


def wins(connection: Connection, code: str, before: int) -> Counter[str]:
    """How many of a room's earlier races each member has won or shared."""
    return Counter(connection.scalars(_WINNERS, {"code": code, "n": before}))


def _read_row(row: Row[*tuple[Any, ...]]) -> Race:
    terms = Terms.from_key(row.terms)
    puzzles = tuple(terms.puzzle(terms.game.notation.numbers_in(s)) for s in row.puzzles.split())
    settings = read_cell("races.settings", row.settings, lambda cell: Settings(**cell), Settings())
    return Race(row.room, row.number, puzzles, settings, row.starts, row.ends)
