"""What each screen of a room holds. A view has only what its role may see.

So a template can hide nothing and leak nothing, and a poll can tell that a page is up to date by
comparing views.
"""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from make10web.numbergame.rules import Terms
from make10web.play import clock, places
from make10web.play.dealing import Order
from make10web.play.rooms import Member, Room, by_name
from make10web.play.sets import Standing
from make10web.play.weeks import monday_of
from make10web.play.work import CLEAN, Settings
from make10web.store import homework
from make10web.web.pages.room import race_view
from make10web.web.pages.room.race_view import Placing, Progress, RaceView
from make10web.web.pages.room.reading import Reading
from make10web.web.pages.room.table import Cell, Row, Table, headings, is_listed
from make10web.web.pages.room.visit import Visit
from make10web.web.pages.room.week_view import WeekView, week_view

_MOST_RIVALS = 6
# A lost signal, a passing remark and a friend's day change no version, so they go by the clock.
_SOON, _BEFORE_LONG = 5 * clock.SECOND, 30 * clock.SECOND


class Person(NamedTuple):
    id: str
    name: str  # Empty where it may not show.
    is_host: bool
    is_removed: bool


class Deal(NamedTuple):
    terms: Terms
    order: Order
    settings: Settings


class Lobby(NamedTuple):
    """The room's own page."""

    race: RaceView | None
    leads_with_race: bool
    own_last_race: Standing | None
    rematch: Deal | None
    week: WeekView | None
    wins: Table | None
    size: int
    roll: list[str]  # For a teacher.
    hosts: list[str]
    departed: int
    due: list[homework.Owed]
    asked_for: str  # The name whose place this member has asked for.
    requests: int  # How many such places a teacher has to answer for.

    @property
    def stale_after(self) -> int | None:
        return _SOON if self.race and self.race.progress else _BEFORE_LONG if self.week else None


def lobby(reading: Reading, visit: Visit, me: Member, monday: date | None = None) -> Lobby:
    """Given a `monday`, it is about that week, and lists everyone in it."""
    room, role = reading.room, visit.role
    race = race_view.race_view(reading, visit, me, is_brief=role.races)
    is_news = room.is_race_news(visit.now) and not monday
    last = reading.race_before(me) if race and race.own and is_news and not race.is_open else None
    requests = places.requests(room) if role.manages or me.asks_for else []
    shown_week = monday or monday_of(clock.day_of(visit.now))
    return Lobby(
        race,
        bool(race and (race.is_open or (is_news and (race.own or not role.has_week)))),
        last,
        _rematch(room, visit) if role.starts_races else None,
        week_view(reading, visit, me.player, shown_week, not monday) if role.has_week else None,
        _wins(reading, me) if role.has_week and race and not race.is_open else None,
        len(room.players) * role.sees_everyone,
        [m.name for m in by_name(room.players)] if role.sees_everyone and not role.races else [],
        [host.name for host in room.hosts],
        room.departed * role.sees_everyone,
        reading.homework_due(me) if role.races else [],
        next((place.name for place, asker in requests if asker is me), ""),
        len(requests) * role.manages,
    )


def _rematch(room: Room, visit: Visit) -> Deal | None:
    return Deal(*room.race.again(visit.game), room.race.settings) if room.race else None


def _wins(reading: Reading, me: Member) -> Table:
    room, earlier = reading.room, reading.earlier_wins()
    wins = {m.id: earlier[m.id] + (room.places.get(m.id) == 1) for m in room.players}
    rows = [
        Row(member.name, [Cell(str(wins[member.id]))], is_own=member is me)
        for at, member in enumerate(sorted(room.players, key=lambda m: -wins[m.id]))
        if is_listed(at, member is me, is_brief=True)
    ]
    return Table(headings("Races won"), rows)


class Rival(NamedTuple):
    name: str
    solved: int
    is_on: int | None  # Which puzzle, if they are racing.
    is_finished: bool


@dataclass(frozen=True)
class Strip:
    """Above a race's board."""

    rivals: list[Rival]
    leader: Person | None
    has_new_leader: bool = field(repr=False)  # It is said once, and is no reason to say any more.

    @property
    def stale_after(self) -> int | None:
        return _SOON if self.has_new_leader else None


def strip(room: Room, visit: Visit, leader_known: str | None = None) -> Strip:
    """A pupil sees only the leaders' scores."""
    sees_all = visit.role.sees_everyone
    rivals = [
        Rival(m.name, m.score.points, m.on_puzzle, bool(m.is_finished))
        if sees_all
        else Rival(m.name, m.score.points, None, False)
        for m in (room.runners if sees_all else room.leaders)[:_MOST_RIVALS]
        if m.id != visit.member
    ]
    leader = person(room.leader, visit) if sees_all and room.leader else None
    return Strip(rivals, leader, bool(leader and leader_known not in (None, leader.id)))


class Track(NamedTuple):
    """An open race, in counts alone."""

    terms: Terms
    starts: int
    ends: int
    progress: Progress
    with_each_score: list[int]
    solved_each_puzzle: list[int]


class Wall(NamedTuple):
    """The projector. It has no name until it is asked to, and no result below the podium."""

    latest_race: int
    is_gathering: bool
    is_locked: bool
    size: int
    roll: list[Person]  # In an order that says nothing of results.
    track: Track | None
    podium: list[Placing]
    rematch: Deal | None

    @property
    def stale_after(self) -> int | None:
        return _SOON if self.track else None


def wall(room: Room, visit: Visit) -> Wall:
    track = None
    if (race := room.race) and room.is_open(visit.now):
        points = [member.score.points for member in room.runners]
        marks = [member.marks for member in room.runners if member.marks]
        track = Track(
            race.terms,
            race.starts,
            race.ends,
            race_view.progress(room, visit.now),
            list(map(points.count, range(len(race.puzzles) + 1))),
            [sum(each[at] == CLEAN for each in marks) for at in range(len(race.puzzles))],
        )
    is_news = room.is_race_news(visit.now)
    return Wall(
        room.latest_race,
        not is_news,
        room.is_locked,
        len(room.players),
        [person(member, visit) for member in by_name(room.players) if visit.may_name(member)],
        track,
        race_view.podium(room, visit) if is_news and not track else [],
        _rematch(room, visit),
    )


class Desk(NamedTuple):
    """What a host manages."""

    people: list[Person]
    requests: list[tuple[Person, Person, date]]  # A place, who asks for it, and their last visit.
    is_locked: bool
    guest_role: str
    races: int
    has_homework: bool
    host_key: str


def desk(room: Room, visit: Visit) -> Desk | None:
    if not visit.role.manages:
        return None
    people = [person(member, visit) for member in by_name(room.members)]
    key = "" if visit.role.is_projected else room.host_key
    asked = [
        (person(one, visit), person(by, visit), clock.day_of(by.seen))
        for one, by in places.requests(room)
    ]
    return Desk(
        people,
        asked,
        room.is_locked,
        room.guest_role.name,
        room.latest_race,
        bool(room.latest_homework),
        key,
    )


def person(member: Member, visit: Visit) -> Person:
    name = member.name * visit.may_name(member)
    return Person(member.id, name, member.is_host, member.is_removed)
