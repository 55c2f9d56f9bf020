"""The player behind a request. With the database down they have no rounds, and play goes on."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from datetime import date
from typing import Any, TypeVar

from flask import Flask, Response, current_app, g, request, session
from sqlalchemy import Connection

from make10web.numbergame.rules import Game, Puzzle
from make10web.play import clock, records, stations
from make10web.play.rounds import Round
from make10web.play.snapshots import Snapshot
from make10web.play.stations import Station
from make10web.store import players, rooms, rounds
from make10web.store.database import Database, Unavailable
from make10web.web.visitor import cookies, identity

Result = TypeVar("Result")
Query = Callable[[Connection, str], Result]  # Given the player's id.


class SignedOut(Exception):
    """This device was signed out, or its player was deleted."""


def init_app(app: Flask) -> None:
    app.extensions["database"] = Database(app.config["DATABASE_URL"])
    app.extensions["next_sweep"] = 0
    app.after_request(_keep_private)
    app.after_request(cookies.add_to)


def database() -> Database:
    found: Database = current_app.extensions["database"]
    return found


def current_player(may_set_cookies: bool = True) -> "Player":
    if "player" not in g:
        _sweep_if_due()
        g.player = Player(may_set_cookies)
    player: Player = g.player
    return player


class Player:
    def __init__(self, may_set_cookies: bool) -> None:
        self.id: str | None = None  # None until their first move.
        self.is_complete = True  # False if the database failed to answer.
        self.was_signed_out = False
        self.snapshots: list[Snapshot] = []
        self._find()
        if may_set_cookies and identity.is_page_load():
            if self.was_signed_out:
                identity.start_afresh()
            elif not identity.device():
                identity.become(identity.new_id())
            elif request.cookies.get(identity.TOKEN_COOKIE) != identity.token():
                identity.renew()
        if not self.was_signed_out:
            self._bring_in_format_1()

    def _find(self) -> None:
        try:
            device = identity.device()
            found = database().read(lambda c: players.find(c, device)) if device else None
        except Unavailable:
            self.is_complete, found = False, None
        if found:
            self.id, self.snapshots = found.player, found.snapshots
            self.was_signed_out = found.player is None

    def _bring_in_format_1(self) -> None:
        snapshot = Snapshot.from_cookie(session.get("progress"))
        if snapshot and snapshot not in self.snapshots:
            self.snapshots.append(snapshot)
            self.try_write(lambda c, id: players.add_snapshot(c, id, snapshot))

    def read(self, query: Query[Result], otherwise: Result) -> Result:
        if (id := self.id) and self.is_complete:
            try:
                return database().read(lambda connection: query(connection, id))
            except Unavailable:
                self.is_complete = False
        return otherwise

    def write(self, work: Query[Result], all_or_nothing: bool = False) -> Result:
        """Raises `Unavailable` or `SignedOut`."""
        device = identity.device()
        if not device or self.was_signed_out:
            raise SignedOut
        if not self.is_complete:
            raise Unavailable

        def as_this_player(connection: Connection) -> tuple[str, Result]:
            if not (id := players.check_in(connection, device, clock.now()).player):
                raise SignedOut
            return id, work(connection, id)

        run = database().transact if all_or_nothing else database().write
        self.id, result = run(as_this_player)
        if request.method == "POST":
            identity.renew()
        return result

    def try_write(self, work: Query[Result]) -> Result | None:
        try:
            return self.write(work)
        except (Unavailable, SignedOut):
            return None

    def rounds_of(self, puzzles: Sequence[Puzzle]) -> list[Round]:
        return self.read(lambda c, id: rounds.of_puzzles(c, id, puzzles), [])

    def rounds_on(self, occasions: Collection[str]) -> list[Round]:
        return self.read(lambda c, id: rounds.on_occasions(c, [id], occasions)[id], [])

    def rooms(self) -> list[dict[str, Any]]:
        return self.read(rooms.of_player, [])

    def latest_rounds(self, limit: int | None) -> list[Round]:
        return self.read(lambda c, id: rounds.latest(c, id, limit), [])

    def solved(self, game: Game) -> set[str]:
        stored = self.read(lambda c, id: rounds.solved(c, id, game), set[str]())
        return stored.union(*(snapshot.solved(game) for snapshot in self.snapshots))

    def knew(self, game: Game, slug: str) -> bool:
        """Whether they had solved it before rounds were stored."""
        return any(snapshot.has_solved(game, slug) for snapshot in self.snapshots)

    def best(self, game: Game, level: str) -> tuple[str, int] | None:
        """Their best time, after the slug of its puzzle if that is known."""

        def quickest(connection: Connection, id: str) -> tuple[str, int] | None:
            return rounds.quickest(connection, id, game, level, lambda slug: self.knew(game, slug))

        old = [("", time) for each in self.snapshots if (time := each.best(game, level))]
        times = filter(None, [*old, self.read(quickest, None)])
        return min(times, key=lambda best: best[1], default=None)

    def stations(self, game: Game) -> dict[Station, int]:
        """How many puzzles they have solved at each station."""
        line = stations.line(game).values()
        played = self.rounds_of([puzzle for station in line for puzzle in station.puzzles])
        return {station: len(station.solved(played)) for station in line}

    def streak(self, game: Game) -> records.Streak:
        days = self.read(lambda c, id: rounds.streak_days(c, id, game), set[date]())
        days = days.union(*(snapshot.days(game) for snapshot in self.snapshots))
        return records.streak(days, clock.today())


def _sweep_if_due() -> None:
    """Each worker deletes what has expired about once an hour, a batch to a request."""
    now, state = clock.now(), current_app.extensions
    if now >= state["next_sweep"]:
        state["next_sweep"] = now + clock.HOUR
        with suppress(Unavailable):
            if database().write(lambda connection: players.sweep(connection, now)):
                state["next_sweep"] = now


def _keep_private(response: Response) -> Response:
    """A stored page would show an old clock or record."""
    if "device" in g or "player" in g:
        response.vary.add("Cookie")
        if request.cookies or "cookies" in g or request.method == "POST":
            response.headers["Cache-Control"] = "no-store"
    return response
