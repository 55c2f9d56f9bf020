"""What every page of a room starts from: the room, and this player's place in it."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from flask import Response, abort
from sqlalchemy import Connection

from make10web.numbergame.rules import Game, Puzzle
from make10web.play import clock, daily
from make10web.play.codes import read_code
from make10web.play.occasions import DAY, RACE, Occasion
from make10web.play.races import Member, Room, counts
from make10web.play.rounds import Mark, Round
from make10web.play.sets import Standing
from make10web.store import races, rooms, rounds
from make10web.store.database import Unavailable
from make10web.web.addresses import link
from make10web.web.errors import explain
from make10web.web.serving.address_limit import WRONG_CODES
from make10web.web.visitor.player import current_player, database

NO_SUCH_ROOM = "There is no room with that code. Check it, or ask if the room has been deleted."
_SEEN_EVERY = 100


def unlisted(response: Response) -> Response:
    response.headers["X-Robots-Tag"] = "noindex"
    return response


def read_room(typed: str, race: int | None = None) -> tuple[Room | None, Member | None]:
    player, code = current_player(), read_code(typed)
    room = database().read(lambda connection: rooms.find(connection, code, race))
    if not player.is_complete:
        raise Unavailable
    return room, next((m for m in room.members if m.player == player.id), None) if room else None


def look_up(typed: str, race: int | None = None) -> tuple[Room | None, Member | None]:
    """Wrong codes are counted, and never keep a member out."""
    room, me = read_room(typed, race)
    if not me:
        WRONG_CODES.check()
    if not room:
        WRONG_CODES.count()
    return room, me


def find_room(typed: str, race: int | None = None) -> tuple[Room, Member | None]:
    room, me = look_up(typed, race)
    if not room:
        abort(explain(404, "No such room", NO_SUCH_ROOM))
    if me and me.is_removed:
        abort(explain(403, "You’re not in this room", "Its host has removed you."))
    return room, me


def visit_to(game: Game, typed: str, race: int | None = None, as_host: bool = False) -> "Visit":
    room, me = find_room(typed, race)
    if not me or (as_host and not me.is_host):
        who = "its host" if as_host else "its members"
        abort(explain(403, "That’s private", f"That part of the room is only for {who}."))
    return Visit(game, room, me, clock.now())


def change_room(code: str, work: Callable[[Connection, Room, str], object]) -> None:
    """Do some work on the room as it is now, given this player's id, while other changes wait."""

    def locked(connection: Connection, player: str) -> None:
        rooms.lock(connection, code, clock.now())
        if room := rooms.find(connection, code):
            work(connection, room, player)

    current_player().transact(locked)


def note_seen(code: str, member: str, seen: int, race_ends: int | None) -> None:
    """It decides who starts a race together, and who has yet to report after one."""
    now = clock.now()
    is_back = race_ends is not None and seen < race_ends <= now

    def note(connection: Connection, player: str) -> None:
        rooms.note_seen(connection, code, member, now)
        if is_back:
            rooms.lock(connection, code, now)

    if is_back or now - seen > _SEEN_EVERY:
        with suppress(Unavailable):
            current_player().write(note)


def news_version(version: int, race_ends: int | None, now: int) -> str:
    """It changes whenever what a room's pages show does."""
    return f"{version}{'' if race_ends is None or now < race_ends else 'x'}"


@dataclass(frozen=True)
class Visit:
    """A room as one of its members finds it."""

    game: Game
    room: Room
    me: Member
    now: int

    def address(self, ending: str = "", **query: object) -> str:
        return link(self.game.usual, f"/room/{self.room.code}{ending}", **query)

    @property
    def is_open(self) -> bool:
        return self.room.is_open(self.now)

    @property
    def is_watcher(self) -> bool:
        return self.me.is_host and self.room.is_class

    @property
    def sees_everyone(self) -> bool:
        return self.me.is_host or not self.room.is_class

    @property
    def is_gathering(self) -> bool:
        """There has been no race yet, or none since an earlier lesson."""
        return self.now > (self.room.race_ends or 0) + clock.HOUR // 2

    @property
    def phase(self) -> str:
        """When it changes, a page needs more than its live part replaced."""
        return f"{self.room.race.number if self.room.race else 0}{'-open' if self.is_open else ''}"

    def news(self, view: str) -> str:
        seen = news_version(self.room.version, self.room.race_ends, self.now)
        return self.address("/news", view=view, phase=self.phase, seen=seen)

    @property
    def visible_players(self) -> list[Member]:
        """Those whose answers and records this player may see."""
        return [m for m in self.room.players if self.sees_everyone or m.id == self.me.id]

    def results(self, member: Member) -> list[tuple[Puzzle, Round]]:
        """Their round of each puzzle in the race."""
        played = {round.puzzle: round for round in self._race_rounds[member.player]}
        puzzles = self.room.race.puzzles if self.room.race else ()
        return [(puzzle, played.get(puzzle) or Round(puzzle, RACE)) for puzzle in puzzles]

    def counts(self, member: Member, round: Round) -> bool:
        return self.room.race is not None and counts(round, self.room.race, member.done)

    @cached_property
    def _race_rounds(self) -> dict[str, list[Round]]:
        return self._rounds_on(self.room.race.occasion if self.room.race else RACE)

    @cached_property
    def todays_marks(self) -> dict[str, list[Mark]]:
        today = clock.today()
        played = self._rounds_on(DAY.of(today))
        return {m.id: daily.marks(self.game, today, played[m.player]) for m in self.visible_players}

    @property
    def standings(self) -> tuple[Standing, Standing | None] | None:
        """How this member went in the race that has just ended, and in their one before."""
        race, me = self.room.race, self.me
        if not (race and me.started) or self.is_open or self.is_gathering:
            return None
        last = database().read(lambda c: races.last_standing(c, me.id, race.number))
        return Standing("", me.score.solved, len(race.puzzles), me.score.time), last

    @cached_property
    def wins(self) -> Counter[str]:
        before = self.room.race.number + (not self.is_open) if self.room.race else 0
        return database().read(lambda connection: races.wins(connection, self.room.code, before))

    def _rounds_on(self, occasion: Occasion) -> dict[str, list[Round]]:
        players = [member.player for member in self.visible_players]
        return database().read(lambda c: rounds.on_occasions(c, players, [occasion]))
