"""A room as one of its members finds it. A page shows only what this gives it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from zlib import crc32

from make10web.numbergame.rules import GAMES, Game, Puzzle
from make10web.play import clock, daily, roles
from make10web.play.deadlines import scores
from make10web.play.occasions import DAY, RACE, Occasion
from make10web.play.roles import Role
from make10web.play.rooms import LEADERS, Member, Room, by_name
from make10web.play.rounds import Mark, Round, in_order
from make10web.play.sets import Standing
from make10web.store import races, rounds
from make10web.web.addresses import link
from make10web.web.visitor.player import database

_ASK_AGAIN_AFTER = 5 * clock.SECOND
_MOST_LISTED = 12
_MOST_RIVALS = 6


def news_version(version: int, race_ends: int | None, now: int) -> str:
    """It changes whenever what a room's pages show does."""
    return f"{version}{'' if race_ends is None or now < race_ends else 'x'}"


@dataclass(frozen=True)
class Visit:
    game: Game
    room: Room
    me: Member
    now: int
    is_projected: bool = False
    names_from: int = 0  # When the projector was told to show names. Later ones stay off it.
    most_listed: int | None = None  # Besides this member.
    leader_known: str | None = None  # Whom a polling page last had in the lead.

    @cached_property
    def role(self) -> Role:
        return roles.PROJECTOR if self.is_projected else self.room.role_of(self.me)

    def address(self, ending: str = "", /, **query: object) -> str:
        return link(self.game.usual, f"/room/{self.room.code}{ending}", **query)

    @property
    def screen(self) -> dict[str, object]:
        """What an address or a form must carry, to stay on the projector."""
        return {"wall": 1, "names": self.names_from or None} if self.is_projected else {}

    def home(self, **query: object) -> str:
        if self.is_projected:
            return self.address("/projector", names=self.names_from or None, **query)
        return self.address(**query)

    @property
    def brief(self) -> "Visit":
        """For the room's own page, which a crowd opens at once. A race's page lists everyone."""
        return replace(self, most_listed=_MOST_LISTED) if self.role.races else self

    @property
    def in_latest_game(self) -> "Visit":
        return replace(self, game=GAMES[self.room.game])

    @cached_property
    def is_open(self) -> bool:
        return self.room.is_open(self.now)

    @property
    def may_end(self) -> bool:
        return self.is_open and self.room.may_end(self.me)

    @property
    def is_gathering(self) -> bool:
        """There has been no race yet, or none since an earlier lesson."""
        return self.now > (self.room.race_ends or 0) + clock.HOUR // 2

    @property
    def phase(self) -> str:
        """When it changes, a page needs more than its live part replaced."""
        return f"{self.room.latest_race}{'-open' if self.is_open else ''}"

    def news(self, view: str) -> str:
        """A lost signal or a passing remark changes no version, so those go by the clock."""
        seen = news_version(self.room.version, self.room.race_ends, self.now)
        is_timed = self.has_new_leader if view == "strip" else self.may_end
        asked = {
            "until": self.now + _ASK_AGAIN_AFTER if is_timed else None,
            "names": self.names_from or None,
            "leader": self.leader_id if view == "strip" else None,
            "shows": self.digest(view),
        }
        return self.address("/news", view=view, phase=self.phase, seen=seen, **asked)

    @cached_property
    def rivals(self) -> list[tuple[str, int, int | None]]:
        """For the strip: the names, scores and, if it may show, the puzzle that each is on."""
        visible = self.room.runners if self.role.sees_everyone else self.room.leaders
        return [
            (
                m.name,
                m.score.solved,
                m.on_puzzle if self.role.sees_everyone and m.is_racing else None,
            )
            for m in visible[:_MOST_RIVALS]
            if m.id != self.me.id
        ]

    def digest(self, view: str) -> str:
        """It changes when what a live part shows does. Most changes to a big room don't show."""
        room, visible = self.room, list[object]()
        if view == "strip":
            visible += [self.rivals, self.leader_id]
        elif self.role.races:
            listed = [*self.visible_players, *room.leaders]
            visible += [
                (m.id, m.name, m.started, m.score, room.is_awaited(m, self.now)) for m in listed
            ]
            visible += sorted((m.id, m.name, m.is_host) for m in room.members if not m.is_removed)
            visible += [room.rank_of(self.me), len(room.runners), room.departed]
        else:
            visible += [room.version]
        return f"{crc32(repr(visible).encode()):x}"

    @property
    def leader_id(self) -> str:
        return self.room.leader.id if self.role.sees_everyone and self.room.leader else "none"

    @property
    def has_new_leader(self) -> bool:
        return self.leader_known is not None and self.leader_id not in ("none", self.leader_known)

    def may_name(self, member: Member) -> bool:
        return member.joined <= self.names_from or not self.is_projected

    @property
    def roll(self) -> list[Member]:
        """The names that a host may see here, in an order that says nothing of results."""
        return by_name(filter(self.may_name, self.room.players))

    def ranked(self, members: Iterable[Member]) -> list[Member]:
        """Those whose scores may show: everyone's, or else this member's own and the leaders'."""
        if self.role.sees_everyone:
            return self._first_few(members)
        allowed = {self.me.id, *(leader.id for leader in self.room.leaders)}
        return [member for member in members if member.id in allowed]

    @cached_property
    def visible_players(self) -> list[Member]:
        """Those whose answers and records may show."""
        seen = (m for m in self.room.players if self.role.sees_everyone or m.id == self.me.id)
        return self._first_few(seen)

    def _first_few(self, members: Iterable[Member]) -> list[Member]:
        most = self.most_listed
        return [m for at, m in enumerate(members) if not most or at < most or m.id == self.me.id]

    @cached_property
    def results(self) -> dict[Member, list[Round]]:
        """Each visible runner's rounds. In a crowd, only the leaders' and one's own."""
        race, runners = self.room.race, [m for m in self.visible_players if m.started]
        if self.most_listed and len(self.room.runners) > self.most_listed:
            runners = [m for at, m in enumerate(runners) if at < LEADERS or m.id == self.me.id]
        played = self._rounds_on(race.occasion if race else RACE, runners)
        return {m: in_order(race.puzzles if race else (), RACE, played[m.player]) for m in runners}

    @property
    def answers(self) -> dict[Puzzle, list[str]]:
        """Each puzzle's answers that counted, with no word of who gave them."""
        race, runners = self.room.race, self.room.runners
        played = self._rounds_on(race.occasion if race else RACE, runners)
        found: dict[Puzzle, list[str]] = {puzzle: [] for puzzle in (race.puzzles if race else ())}
        for member in runners:
            for round in played[member.player]:
                if self.counts(member, round):
                    found[round.puzzle].append(round.answers[0].text)
        return found

    def counts(self, member: Member, round: Round) -> bool:
        return self.room.race is not None and scores(round, self.room.race.deadline(member.done))

    @cached_property
    def todays_marks(self) -> dict[str, list[Mark]]:
        today = clock.today()
        played = self._rounds_on(DAY.of(today), self.visible_players)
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
        room = self.room
        latest = (m.id for m in room.runners if m.score.solved and room.rank_of(m) == 1)
        earlier = database().read(lambda c: races.wins(c, room.code)) if room.race else Counter()
        return earlier + Counter(() if self.is_open else latest)

    def _rounds_on(self, occasion: Occasion, members: list[Member]) -> dict[str, list[Round]]:
        players = [member.player for member in members]
        return database().read(lambda c: rounds.on_occasions(c, players, [occasion]))
