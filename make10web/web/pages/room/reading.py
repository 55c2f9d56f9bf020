"""A room, with whatever else about it has been read. Each part is read once, when it is wanted."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import cached_property

from make10web.numbergame.rules import Game
from make10web.play.rooms import Member, Room
from make10web.play.rounds import Round, in_order
from make10web.play.weeks import Week
from make10web.store import races, rounds, weeks
from make10web.web.visitor.player import database


class Reading:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._rounds: dict[str, list[Round]] = {}
        self._weeks: dict[tuple[str, date], Week] = {}

    def rounds_of(self, members: Sequence[Member]) -> dict[Member, list[Round]]:
        """Each one's round of each of the race's puzzles."""
        if not (race := self.room.race):
            return {}
        if unread := [member.player for member in members if member.player not in self._rounds]:
            played = database().read(lambda c: rounds.on_occasions(c, unread, [race.occasion]))
            for player, own in played.items():
                self._rounds[player] = in_order(race.puzzles, race.occasion, own)
        return {member: self._rounds[member.player] for member in members}

    @cached_property
    def earlier_wins(self) -> Counter[str]:
        return database().read(lambda connection: races.wins(connection, self.room.code))

    def week(self, game: Game, monday: date) -> Week:
        if (key := (game.key, monday)) not in self._weeks:
            self._weeks[key] = database().read(lambda c: weeks.find(c, self.room, game, monday))
        return self._weeks[key]
