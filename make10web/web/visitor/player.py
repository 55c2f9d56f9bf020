"""The player behind a request. With the database down they have no rounds, and play goes on."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from datetime import date
from functools import cached_property, lru_cache, partial
from typing import Any, TypeVar

from flask import Flask, Response, current_app, g, request
from sqlalchemy import Connection
from werkzeug.exceptions import TooManyRequests

from make10web.numbergame import tally
from make10web.numbergame.rules import Game, Puzzle, Terms
from make10web.play import clock, meetings, misses, ranks, ratings, stations
from make10web.play.occasions import Occasion
from make10web.play.records import Streak, streak
from make10web.play.results import Result
from make10web.play.rounds import Move, Round
from make10web.play.sets import PuzzleSet, Summary
from make10web.play.stations import Station
from make10web.store import cards, devices, homework, offers, players, records, rooms, rounds
from make10web.store.database import Database, Unavailable, Work
from make10web.web.serving.address_limit import NEW_PLAYERS
from make10web.web.visitor import cookies, identity, old_progress

_GAP_SECONDS = 0.02  # Between the parts of a long write, for others' writes to get in.
_RESULTS_AT_ONCE = 200

Found = TypeVar("Found")
Query = Callable[[Connection, str], Found]  # Given the player's id.


class SignedOut(Exception):
    """This device was signed out while its request ran."""


NOT_NOW = (Unavailable, SignedOut, TooManyRequests)  # Why a write may work if it is tried later.


def init_app(app: Flask) -> None:
    app.extensions["database"] = Database(app.config["DATABASE_URL"])
    app.extensions["next_sweep"] = 0
    app.after_request(_finish)


def database() -> Database:
    found: Database = current_app.extensions["database"]
    return found


def current_player() -> "Player":
    if "player" not in g:
        _sweep_if_due()
        g.player = Player()
    player: Player = g.player
    return player


class Player:
    def __init__(self) -> None:
        self.id: str | None = None  # None until their first move.
        self.is_complete = True  # False if the database failed to answer.
        self.was_signed_out = False  # This request found that out, and started afresh.
        self.old_progress = old_progress.OldProgress([])
        self._is_checked_in = False  # It has made a move within a day.
        self._ratings: dict[Game, ratings.Rating] = {}
        self._rounds: dict[tuple[Puzzle, ...], list[Round]] = {}
        self.find_again()
        identity.welcome()
        if (snapshot := old_progress.in_cookie()) and snapshot not in self.old_progress.snapshots:
            self.old_progress.snapshots.append(snapshot)
            with suppress(*NOT_NOW):
                self.write(lambda c, id: players.add_snapshot(c, id, snapshot))

    def find_again(self) -> str | None:
        """Look this device up, and start it afresh if it was signed out. Gives the player's id."""

        def find(connection: Connection) -> players.Device | None:
            return players.find(connection, identity.device() or "")

        try:
            _settle_twins()
            while identity.device() and (found := database().read(find)):
                if found.player:
                    self.id, self._is_checked_in = found.player, found.is_checked_in(clock.now())
                    self.old_progress = old_progress.OldProgress.of(found.snapshots)
                    if self.was_signed_out:  # It has played since, or this was a link's lost reply.
                        identity.take_sign_out_news()
                    break
                identity.follow_on(found.seen)
                self.was_signed_out = True
        except Unavailable:
            self.is_complete = False
        return self.id

    def read(self, query: Query[Found], otherwise: Found) -> Found:
        if (id := self.id) and self.is_complete:
            try:
                return database().read(lambda connection: query(connection, id))
            except Unavailable:
                self.is_complete = False
        return otherwise

    def write(self, work: Query[Found]) -> Found:
        """Raises `Unavailable` or `SignedOut`."""
        return database().write(self._as_this_player(work))

    def transact(self, work: Query[Found], alone: bool = False) -> Found:
        return database().transact(self._as_this_player(work), alone)

    def _as_this_player(self, work: Query[Found], trusts_id: bool = False) -> Work[Found]:
        if not (device := identity.device()):
            raise SignedOut
        if not self.is_complete:
            raise Unavailable
        if not self.id:
            NEW_PLAYERS.check()
            NEW_PLAYERS.count()

        def checked_in(connection: Connection) -> Found:
            nonlocal trusts_id
            if not trusts_id:
                self.id = players.check_in(connection, device, clock.now()).player
            trusts_id = False
            if not self.id:
                raise SignedOut
            if request.method == "POST":
                identity.note_write()
                if not self._is_checked_in:
                    identity.renew()
            return work(connection, self.id)

        return checked_in

    def link(self, choice: devices.Choice) -> str:
        successor = identity.successor()

        def bring_some(connection: Connection, id: str) -> bool:
            return devices.bring_some_ahead(connection, id, clock.now(), choice)

        for _ in range(self.holdings().rounds // devices.ROUNDS_AT_ONCE):
            if not self.transact(bring_some, alone=True):
                break
            time.sleep(_GAP_SECONDS)
        done = self._change_device(partial(devices.link, choice=choice, successor=successor))
        if done == "replaced":
            identity.start_afresh(successor)
        return done

    def forget(self, asked_about: str | None) -> str:
        return self._change_device(partial(devices.forget, asked_about=asked_about))

    def sign_out_others(self) -> str:
        return self._change_device(devices.sign_out_others)

    def step_aside(self) -> str:
        return self._change_device(devices.step_aside)

    def delete(self, asked_about: str | None) -> str:
        return self._change_device(partial(devices.delete, asked_about=asked_about))

    def _change_device(self, operation: Callable[[Connection, str, str, int], str]) -> str:
        device = identity.device() or ""
        done = self.transact(lambda c, id: operation(c, id, device, clock.now()), alone=True)
        if done in ("forget", "delete"):
            identity.start_afresh()
        return done

    def save_move(self, puzzle_set: PuzzleSet, puzzle: Puzzle, move: Move) -> list[Round]:
        """Gives all of their rounds of the puzzle.

        The first try goes by what this request has already read. If any of that has changed it
        fails, and the next reads it afresh.
        """
        round = puzzle_set.result(puzzle, list(self.old_progress.rounds(puzzle_set))).round
        as_read = iter([self.rounds_of(puzzle_set.puzzles)] if self._is_checked_in else [])

        def save(connection: Connection, id: str) -> list[Round]:
            if (stored := next(as_read, None)) is None:
                stored = rounds.of_puzzles(connection, id, puzzle_set.puzzles)
            own = rounds.own_copy(round, stored)
            if puzzle_set.work:
                saved = rooms.save_move(connection, id, puzzle_set.work, round, move, stored)
            else:
                saved = rounds.save(connection, id, round, own, move)
            return [saved, *(each for each in stored if each.puzzle == puzzle and each is not own)]

        self._ratings.clear()
        self._rounds.clear()
        run = database().transact if puzzle_set.work else database().write
        return self._with_offers(puzzle_set, run(self._as_this_player(save, self._is_checked_in)))

    def summary(self, puzzle_set: PuzzleSet) -> Summary:
        played = [*self.rounds_of(puzzle_set.puzzles), *self.old_progress.rounds(puzzle_set)]
        return puzzle_set.summary_of(self._with_offers(puzzle_set, played))

    def _with_offers(self, puzzle_set: PuzzleSet, played: list[Round]) -> list[Round]:
        """They bear only on what a win card claims, of its own win and of its puzzle's first."""
        if not (puzzle_set.occasion.has_win_card and (firsts := meetings.first_wins(played))):
            return played
        own = [round for round in played if round.occasion == puzzle_set.occasion]
        return played + self.read(lambda c, id: offers.before(c, id, firsts + own), list[Round]())

    def rounds_of(self, puzzles: tuple[Puzzle, ...]) -> list[Round]:
        if puzzles not in self._rounds:
            self._rounds[puzzles] = self.read(lambda c, id: rounds.of_puzzles(c, id, puzzles), [])
        return self._rounds[puzzles]

    def rounds_on(self, occasions: Collection[Occasion]) -> list[Round]:
        return self.read(lambda c, id: rounds.on_occasions(c, [id], occasions)[id], [])

    @cached_property
    def rooms(self) -> list[dict[str, Any]]:
        return self.read(rooms.of_player, [])

    def homework_due(self, most: int) -> list[homework.Owed]:
        if not any(room["is_class"] for room in self.rooms):
            return []
        return self.read(lambda c, id: homework.due(c, id, clock.now(), most), [])

    def holdings(self) -> devices.Holdings:
        return self.read(devices.holdings, devices.Holdings())

    def link_code(self) -> tuple[str, int] | None:
        return self.read(lambda c, id: devices.own_link_code(c, id, clock.now()), None)

    def card(self) -> str | None:
        return self.read(cards.of_player, None)

    def take_card_offer(self) -> bool:
        """Whether to suggest a card. Now that has been done."""
        if identity.is_page_load() and self.read(cards.is_due_an_offer, False):
            with suppress(*NOT_NOW):
                self.write(cards.note_offered)
                return True
        return False

    def latest_results(self, game: Game, limit: int) -> list[Result]:
        keys = self.read(lambda c, id: rounds.latest_keys(c, id, game, limit), list[rounds.Key]())
        return self.read(lambda c, id: records.results_for(c, id, keys), [])

    def all_results(self) -> Iterator[list[Result]]:
        """The latest first, a few at a time. No field of the download depends on an offer."""
        keys = self.read(lambda c, id: rounds.latest_keys(c, id, None, None), list[rounds.Key]())
        read, id = database().read, self.id or ""
        starts = range(0, len(keys), _RESULTS_AT_ONCE)
        batches = (keys[start : start + _RESULTS_AT_ONCE] for start in starts)
        results_for = partial(records.results_for, player=id, with_offers=False)
        return (read(partial(results_for, keys=batch)) for batch in batches)

    def solved(self, game: Game) -> set[str]:
        stored = self.read(lambda c, id: records.solved(c, id, game), set[str]())
        return stored | self.old_progress.solved(game)

    def met(self, terms: Terms) -> set[str]:
        """The slugs of the puzzles that they have made a move in, under these terms."""
        stored = self.read(lambda c, id: records.played(c, id, terms), set[str]())
        return stored | self.old_progress.solved(terms.game) if terms.is_usual else stored

    def best(self, game: Game, level: str) -> tuple[str, int] | None:
        """Their best time, after the slug of its puzzle if that is known."""
        solved_before = self.old_progress.solved(game)
        stored = self.read(lambda c, id: records.best(c, id, game, level, solved_before), None)
        old = [("", time) for time in self.old_progress.best_times(game, level)]
        return min(filter(None, [*old, stored]), key=lambda best: best[1], default=None)

    def rating(self, game: Game) -> ratings.Rating:
        if game not in self._ratings:
            rated = self.read(lambda c, id: records.rated(c, id, game), list[ratings.Rated]())
            self._ratings[game] = ratings.fold(game, rated)
        return self._ratings[game]

    def rank(self, game: Game, before: ratings.Step | None = None) -> ranks.Rank:
        """By their high, in the chart and in any rounds from before it."""
        rating = self.rating(game)
        high = rating.high_before(before) if before else max(rating.course, default=ratings.START)
        if not rating.is_whole and self.id:
            with suppress(Unavailable):
                high = max(high, _high_before(database(), self.id, game, rating.steps[0].round.at))
        return ranks.rank_at(high)

    def next_puzzles(self, game: Game) -> list[Puzzle]:
        """Some at their level that they have no round of, unless they have met nearly all."""
        slugs = self.rating(game).candidates()
        met = self.read(lambda c, id: records.played_of(c, id, game, slugs), set[str]())
        met |= self.old_progress.solved(game)
        new = [slug for slug in slugs if slug not in met] or slugs
        return [game.usual.puzzle(game.notation.numbers_in(slug)) for slug in new]

    def misses(self, game: Game) -> list[Puzzle]:
        """The oldest few that are due to be tried again."""
        played = self.read(lambda c, id: records.with_misses(c, id, game), list[Round]())
        solvable = filter(tally.level_of, misses.due(played, clock.now()))
        return list(solvable)[: misses.MOST_AT_ONCE]

    def best_rush(self, game: Game, besides: str = "") -> int | None:
        return self.read(lambda c, id: records.best_rush(c, id, game, besides), None)

    def running_rush(self, game: Game) -> str | None:
        return self.read(lambda c, id: records.running_rush(c, id, game, clock.now()), None)

    def stations(self, game: Game) -> dict[Station, int]:
        """How many puzzles they have solved at each station."""
        line = stations.line(game).values()
        played = self.rounds_of(tuple(puzzle for station in line for puzzle in station.puzzles))
        return {station: len(station.solved(played)) for station in line}

    def streak(self, game: Game) -> Streak:
        days = self.read(lambda c, id: records.streak_days(c, id, game), set[date]())
        return streak(days | self.old_progress.streak_days(game), clock.today())


@lru_cache(1000)  # It reads every round, and changes only as another is played.
def _high_before(store: Database, player: str, game: Game, moment: int) -> int:
    return store.read(lambda connection: records.high_before(connection, player, game, moment))


def _sweep_if_due() -> None:
    """Each worker deletes what has expired about once an hour, a batch to a request."""
    now, state = clock.now(), current_app.extensions
    if now >= state["next_sweep"]:
        state["next_sweep"] = now + clock.HOUR
        with suppress(Unavailable):
            if database().write(lambda connection: players.sweep(connection, now)):
                state["next_sweep"] = now


def _settle_twins() -> None:
    """Of the ids that a browser was given, go by the one that has results. Failing that, by the
    one that a move was made under."""
    if (own := identity.device()) and (twins := identity.twins()):
        posted = request.form.get("csrf_token")
        ids = sorted([own, *twins], key=lambda id: identity.token_of(id) != posted)
        playing = database().read(lambda connection: players.playing(connection, ids))
        if len(playing) > 1:
            playing = [database().transact(lambda c: devices.reunite(c, ids, clock.now()), True)]
        if (chosen := [*playing, *ids][0]) != own:
            identity.become(chosen)


def _finish(response: Response) -> Response:
    if "device" in g or "player" in g:
        response.vary.add("Cookie")
        # A stored page would show an old clock or record. A newcomer's home page has neither.
        is_blank = "player" in g and not (g.player.id or "has_form" in g)
        if not (is_blank and request.method == "GET" and response.status_code == 200):
            response.cache_control.no_store = True
    if response.mimetype == "text/html":
        identity.welcome()
    cookies.add_to(response)
    return response
