"""Races, and each member's entry in one. Whatever writes expects its room to be locked."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, select

from make10web.numbergame.rules import Puzzle, Terms
from make10web.play import clock
from make10web.play import races as rules
from make10web.play.races import Race, Settings
from make10web.play.rooms import Member, Room
from make10web.play.rounds import Move, in_order
from make10web.play.sequence import next_index
from make10web.play.sets import Standing
from make10web.play.standings import Score, winners
from make10web.store import rounds
from make10web.store.cells import read_cell
from make10web.store.tables import entries, members, races, rooms

# The statements on the path of every move and poll are built once.
_RACE = select(races).where(races.c.room == bindparam("code"), races.c.number == bindparam("n"))
_ENTRY = (
    select(*entries.c["member", "started", "done", "on_puzzle"], members.c.player, races.c.ends)
    .select_from(entries.join(members).join(races))
    .where(members.c.room == bindparam("code"), members.c.player == bindparam("who"))
    .where(entries.c.room == bindparam("code"), entries.c.race == bindparam("n"))
)
_ENDED_BETWEEN = (
    select(races)
    .select_from(entries.join(members).join(races))
    .where(members.c.player == bindparam("who"))
    .where(races.c.ends.between(bindparam("first"), bindparam("last")))
)
_SET_SCORE = entries.update().where(
    entries.c.room == bindparam("code"),
    entries.c.race == bindparam("n"),
    entries.c.member == bindparam("whose"),
)
_FINISHED = (
    select(entries.c.is_finished)
    .join(members)
    .where(entries.c.room == bindparam("code"), entries.c.race == bindparam("n"))
    .where(~members.c.is_removed)
)
_PAST_SCORES = (
    select(*entries.c["race", "member", "solved", "time", "has_won"], members.c.is_removed)
    .select_from(entries.join(members).join(rooms))
    .where(entries.c.room == bindparam("code"), entries.c.race.in_(bindparam("numbers")))
    .where(entries.c.race < rooms.c.latest_race)
)
_WINS = (
    select(entries.c.member, func.count().label("won"))
    .where(entries.c.room == bindparam("code"), entries.c.has_won.is_not(None))
    .group_by(entries.c.member)
)


class Entry(NamedTuple):
    member: str
    started: int
    done: int | None
    on_puzzle: int
    player: str
    race_ends: int


def find(connection: Connection, code: str, number: int) -> Race | None:
    row = connection.execute(_RACE, {"code": code, "n": number}).first()
    return _read_row(row) if row else None


def listed(connection: Connection, code: str, numbers: Collection[int]) -> list[Race]:
    """The latest first."""
    query = select(races).where(races.c.room == code, races.c.number.in_(numbers))
    return list(map(_read_row, connection.execute(query.order_by(races.c.number.desc()))))


def ended_between(connection: Connection, player: str, first: int, last: int) -> list[Race]:
    """Those that a player was in."""
    asked = {"who": player, "first": first, "last": last}
    return list(map(_read_row, connection.execute(_ENDED_BETWEEN, asked)))


def start(
    connection: Connection, room: Room, puzzles: tuple[Puzzle, ...], settings: Settings, now: int
) -> None:
    number, terms = 1 + room.latest_race, puzzles[0].terms
    starts = now + rules.COUNTDOWN
    race = Race(
        room.code, number, puzzles, settings, starts, starts + clock.MINUTE * settings.minutes
    )
    row = {"room": room.code, "number": number, "terms": terms.key, "settings": settings._asdict()}
    slugs = " ".join(puzzle.slug for puzzle in puzzles)
    connection.execute(
        races.insert(), row | {"puzzles": slugs, "starts": starts, "ends": race.ends}
    )
    latest = {"latest_race": number, "game": terms.game.key}
    connection.execute(rooms.update().filter_by(code=room.code), latest)
    if room.race:
        mark_winners(connection, room.code, [room.race.number])
    for member in room.members:
        if room.role_of(member).races and member.is_in_the_lobby(now):
            _enter(connection, race, member, starts)


def enter_late(connection: Connection, race: Race, member: Member, now: int) -> None:
    """Someone who has left and come back still has their rounds, and so their earlier clock."""
    played = rounds.on_occasions(connection, [member.player], [race.occasion])[member.player]
    _enter(connection, race, member, max(race.starts, min([now, *(r.timer.shown for r in played)])))
    rescore_player(connection, race, member.player)


def _enter(connection: Connection, race: Race, member: Member, started: int) -> None:
    entry = {"room": race.room, "race": race.number, "member": member.id, "started": started}
    connection.execute(
        entries.insert(), entry | {"solved": 0, "is_finished": False, "on_puzzle": 0}
    )


def end(connection: Connection, race: Race, now: int) -> None:
    this = races.update().filter_by(room=race.room, number=race.number)
    connection.execute(this.where(races.c.ends > now), {"ends": now})


def end_if_all_finished(connection: Connection, race: Race, now: int) -> None:
    """Once its answers have shown, nothing may open it again."""
    finished = connection.scalars(_FINISHED, {"code": race.room, "n": race.number}).all()
    if finished and all(finished):
        end(connection, race, now)


def merge_entries(connection: Connection, giver: str, taker: str) -> list[int]:
    """Gives the races that both were in. There the clock is the earlier, and both must be done."""
    twins = entries.alias()
    in_both = select(entries.c.race, *entries.c["started", "done"], *twins.c["started", "done"])
    in_both = in_both.join(twins, (twins.c.race == entries.c.race) & (twins.c.member == taker))
    shared = connection.execute(in_both.where(entries.c.member == giver)).all()
    for race, started, done, twin_started, twin_done in shared:
        last_done = max(done, twin_done) if done and twin_done else None
        both = {"started": min(started, twin_started), "done": last_done}
        connection.execute(entries.update().filter_by(member=taker, race=race), both)
    numbers = [row.race for row in shared]
    moved = entries.update().where(entries.c.member == giver, entries.c.race.not_in(numbers))
    connection.execute(moved.values(member=taker))
    return numbers


def entry_of(connection: Connection, race: Race, player: str) -> Entry | None:
    row = connection.execute(_ENTRY, {"code": race.room, "n": race.number, "who": player}).first()
    return Entry._make(row) if row else None


def rescore_player(connection: Connection, race: Race, player: str) -> None:
    if entry := entry_of(connection, race, player):
        rescore(connection, race, entry)


def rescore(
    connection: Connection, race: Race, entry: Entry, after: tuple[Puzzle, Move] | None = None
) -> bool:
    """Work a player's score out again, perhaps after a move in one of the puzzles.

    Gives whether they are still racing, so that nothing else needs to be settled.
    """
    race, done, on_puzzle = replace(race, ends=entry.race_ends), entry.done, entry.on_puzzle
    played = rounds.on_occasions(connection, [entry.player], [race.occasion])[entry.player]
    run = in_order(race.puzzles, race.occasion, played)
    if after:
        puzzle, move = after
        done = min(done or move.at, move.at) if move.kind == "done" else done
        on_puzzle = race.puzzles.index(puzzle)
        following = next_index(run, on_puzzle)
        if following is not None and (move.kind == "skip" or run[on_puzzle].is_over):
            on_puzzle = following
    solved, time = rules.score(race, entry.started, done, played)
    is_finished = done is not None or all(round.is_over for round in run)
    state = {"solved": solved, "time": time, "is_finished": is_finished, "done": done}
    whose = {"code": race.room, "n": race.number, "whose": entry.member}
    connection.execute(_SET_SCORE, whose | state | {"on_puzzle": on_puzzle})
    return not is_finished and clock.now() < race.ends


def last_standing(connection: Connection, member: str, before: int) -> Standing | None:
    """How a member went in the latest of their earlier races."""
    query = select(races.c.number, races.c.puzzles, *entries.c["solved", "time"]).join(entries)
    own = query.where(entries.c.member == member, entries.c.race < before)
    row = connection.execute(own.order_by(entries.c.race.desc()).limit(1)).first()
    return (
        Standing(f"race {row[0]}", row.solved, len(row.puzzles.split()), row.time) if row else None
    )


def entered(connection: Connection, member: str) -> list[int]:
    return list(connection.scalars(select(entries.c.race).filter_by(member=member)))


def mark_winners(connection: Connection, code: str, numbers: Collection[int]) -> None:
    """Work out afresh who won or shared each of these races, unless it is the latest."""
    scores: dict[int, dict[str, Score]] = defaultdict(dict)
    had_won = set()
    for row in connection.execute(_PAST_SCORES, {"code": code, "numbers": [*numbers]}).all():
        scores[row.race][row.member] = Score() if row.is_removed else Score(row.solved, row.time)
        if row.has_won:
            had_won.add((row.race, row.member))
    has_won = {(race, member) for race, each in scores.items() for member in winners(each)}
    changes = [
        {"code": code, "n": race, "whose": member, "has_won": (race, member) in has_won or None}
        for race, member in had_won ^ has_won
    ]
    if changes:
        connection.execute(_SET_SCORE, changes)


def wins(connection: Connection, code: str) -> Counter[str]:
    """How many races each member has won or shared, before the latest."""
    return Counter({row.member: row.won for row in connection.execute(_WINS, {"code": code})})


def _read_row(row: Row[*tuple[Any, ...]]) -> Race:
    terms = Terms.from_key(row.terms)
    puzzles = tuple(terms.puzzle(terms.game.notation.numbers_in(s)) for s in row.puzzles.split())
    settings = read_cell("races.settings", row.settings, lambda cell: Settings(**cell), Settings())
    return Race(row.room, row.number, puzzles, settings, row.starts, row.ends)
