"""A room, with whatever else about it has been read. Each part is read once, when it is wanted."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from datetime import date
from typing import Any, TypeVar

from make10web.numbergame.rules import Game
from make10web.play import clock
from make10web.play.rooms import Member, Room
from make10web.play.rounds import Round, in_order
from make10web.play.sets import Standing
from make10web.play.weeks import Week
from make10web.store import homework, races, rounds, weeks
from make10web.web.visitor.player import database

_MOST_DUE = 6

Found = TypeVar("Found")


class Reading:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._rounds: dict[str, list[Round]] = {}
        self._found: dict[Hashable, Any] = {}

    def rounds_of(self, members: Sequence[Member]) -> dict[Member, list[Round]]:
        """Each one's round of each of the race's puzzles."""
        if not (race := self.room.race):
            return {}
        if unread := [member.player for member in members if member.player not in self._rounds]:
            played = database().read(lambda c: rounds.on_occasions(c, unread, [race.occasion]))
            for player, own in played.items():
                self._rounds[player] = in_order(race.puzzles, race.occasion, own)
        return {member: self._rounds[member.player] for member in members}

    def earlier_wins(self) -> Counter[str]:
        return self._once(races.wins, self.room.code)

    def race_before(self, member: Member) -> Standing | None:
        if self.room.latest_race < 2:
            return None
        return self._once(races.last_standing, self.room.code, member.id, self.room.latest_race)

    def homework_due(self, member: Member) -> list[homework.Owed]:
        if not self.room.latest_homework:
            return []
        today = clock.end_of(clock.today())
        return self._once(homework.due, member.player, today, _MOST_DUE, self.room.code)

    def week(self, game: Game, monday: date) -> Week:
        return self._once(weeks.find, self.room, game, monday)

    def _once(self, query: Callable[..., Found], *arguments: Hashable) -> Found:
        if (key := (query, *arguments)) not in self._found:
            self._found[key] = database().read(lambda connection: query(connection, *arguments))
        found: Found = self._found[key]
        return found
