"""What only a race has: a start together, an end, and winners. A write needs its room locked."""

from collections import Counter, defaultdict
from collections.abc import Collection

from sqlalchemy import Connection, bindparam, func, select

from make10web.numbergame.rules import Puzzle
from make10web.play import clock
from make10web.play.rooms import Member, Room
from make10web.play.sets import Standing
from make10web.play.standings import Score, winners
from make10web.play.work import COUNTDOWN, Race, Settings
from make10web.store import rounds, work
from make10web.store import tables as t

_in_a_race = t.entries.c.kind == Race.row.name
_in_room = _in_a_race & (t.entries.c.room == bindparam("code"))
_ENDED_BETWEEN = (
    select(t.work)
    .select_from(t.members.join(t.work, t.work.c.room == t.members.c.room))
    .join(t.entries, work.is_own_entry)
    .where(t.members.c.player == bindparam("who"), t.work.c.kind == Race.row.name)
    .where(t.work.c.ends.between(bindparam("first"), bindparam("last")))
)
_FINISHED = (
    select(t.entries.c.is_finished)
    .join(t.members)
    .where(_in_room, t.entries.c.number == bindparam("n"), ~t.members.c.is_removed)
)
_PAST_SCORES = (
    select(*t.entries.c["number", "member", "solved", "time", "has_won"], t.members.c.is_removed)
    .select_from(t.entries.join(t.members).join(t.rooms))
    .where(_in_room, t.entries.c.number.in_(bindparam("numbers")))
    .where(t.entries.c.number < t.rooms.c.latest_race)
)
_WINS = (
    select(t.entries.c.member, func.count().label("won"))
    .where(t.entries.c.room == bindparam("code"), t.entries.c.has_won.is_not(None))
    .group_by(t.entries.c.member)
)
_LAST = (
    select(*t.work.c["number", "puzzles"], *t.entries.c["solved", "time"])
    .join(t.entries)
    .where(_in_room, t.entries.c.member == bindparam("whose"), t.entries.c.number < bindparam("n"))
    .order_by(t.entries.c.number.desc())
    .limit(1)
)


def ended_between(connection: Connection, player: str, first: int, last: int) -> list[Race]:
    """Those that a player was in."""
    asked = {"who": player, "first": first, "last": last}
    return [work.read_row(Race, row) for row in connection.execute(_ENDED_BETWEEN, asked)]


def start(
    connection: Connection, room: Room, puzzles: tuple[Puzzle, ...], settings: Settings, now: int
) -> None:
    starts = now + COUNTDOWN
    ends = starts + clock.MINUTE * settings.minutes
    work.add(
        connection, race := Race(room.code, 1 + room.latest_race, puzzles, settings, starts, ends)
    )
    latest = {"latest_race": race.number, "game": race.terms.game.key}
    connection.execute(t.rooms.update().filter_by(code=room.code), latest)
    if room.race:
        mark_winners(connection, room.code, [room.race.number])
    ready = [m.id for m in room.members if room.role_of(m).races and m.is_in_the_lobby(now)]
    work.enter(connection, race, ready, starts)


def enter_late(connection: Connection, race: Race, member: Member, now: int) -> None:
    """Someone who has left and come back still has their rounds, and so their earlier clock."""
    played = rounds.on_occasions(connection, [member.player], [race.occasion])[member.player]
    started = max(race.starts, min([now, *(round.timer.shown for round in played)]))
    work.enter(connection, race, [member.id], started)
    if played:
        work.rescore(connection, member.id, [race])


def end(connection: Connection, race: Race, now: int) -> None:
    this = t.work.update().filter_by(room=race.room, kind=race.kind, number=race.number)
    connection.execute(this.where(t.work.c.ends > now), {"ends": now})


def end_if_all_finished(connection: Connection, race: Race, now: int) -> None:
    """Once its answers have shown, nothing may open it again."""
    finished = connection.scalars(_FINISHED, {"code": race.room, "n": race.number}).all()
    if finished and all(finished):
        end(connection, race, now)


def last_standing(connection: Connection, code: str, member: str, before: int) -> Standing | None:
    """How a member went in the latest of their earlier races."""
    if not (row := connection.execute(_LAST, {"code": code, "whose": member, "n": before}).first()):
        return None
    return Standing(f"race {row.number}", row.solved, len(row.puzzles.split()), row.time)


def entered(connection: Connection, member: str) -> list[int]:
    query = select(t.entries.c.number).where(_in_a_race, t.entries.c.member == member)
    return list(connection.scalars(query))


def mark_winners(connection: Connection, code: str, numbers: Collection[int]) -> None:
    """Work out afresh who won or shared each of these races, unless it is the latest."""
    scores: dict[int, dict[str, Score]] = defaultdict(dict)
    had_won = set()
    rows = connection.execute(_PAST_SCORES, {"code": code, "numbers": [*numbers]}).all()
    for race, member, solved, time, was_winner, is_removed in map(tuple, rows):
        scores[race][member] = Score() if is_removed else Score(solved, time)
        if was_winner:
            had_won.add((race, member))
    has_won = {(race, member) for race, each in scores.items() for member in winners(each)}
    changes = [
        {"code": code, "of_kind": Race.row.name, "n": race, "whose": member}
        | {"has_won": (race, member) in has_won or None}
        for race, member in had_won ^ has_won
    ]
    if changes:
        connection.execute(work.CHANGE_ENTRY, changes)


def wins(connection: Connection, code: str) -> Counter[str]:
    """How many races each member has won or shared, before the latest."""
    return Counter({row.member: row.won for row in connection.execute(_WINS, {"code": code})})
