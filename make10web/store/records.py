"""The queries that a player's records are worked out from."""

from collections.abc import Container, Iterator, Sequence
from datetime import date
from itertools import islice
from typing import Any

from sqlalchemy import Connection, Row, Select, Text, bindparam, cast, exists, func, select

from make10web.numbergame.rules import Game, Terms
from make10web.play import ratings, rushes
from make10web.play.meetings import is_first_round
from make10web.play.results import Result, results_of
from make10web.play.rounds import MAX_ROUNDS, Round
from make10web.store import offers
from make10web.store import rounds as stored
from make10web.store.tables import rounds

_CANDIDATES_AT_ONCE = 250

_mine = (rounds.c.player == bindparam("who")) & (rounds.c.terms == bindparam("under"))
_other = rounds.alias()
_met_elsewhere = (
    select(func.min(_other.c.started))
    .where(*(_other.c[name] == rounds.c[name] for name in ("player", "terms", "numbers")))
    .where(_other.c.occasion != rounds.c.occasion)
    .scalar_subquery()
    .label("met_elsewhere")
)

_QUICKEST = (
    select(*rounds.c["terms", "numbers", "occasion", "fair_time", "started"], _met_elsewhere)
    .where(_mine, rounds.c.solved_level == bindparam("level"), rounds.c.fair_time.is_not(None))
    .order_by(rounds.c.fair_time)
    .limit(bindparam("most"))
    .offset(bindparam("skip"))
)
_RATED = (
    select(*rounds.c["rated_at", "numbers", "grade", "started"], _met_elsewhere)
    .where(_mine, rounds.c.grade.is_not(None))
    .order_by(rounds.c.rated_at.desc(), rounds.c.numbers.desc())
    .limit(bindparam("most"))
    .offset(bindparam("skip"))
)
# Four hints have three commas between them. Reading the cell as JSON would fail on a damaged one.
_was_shown, _other_was_shown = (
    cast(each.c.hints, Text).like("%,%,%,%") for each in (rounds, _other)
)
_was_solved_later = (
    exists()
    .where(*(_other.c[name] == rounds.c[name] for name in ("player", "terms", "numbers")))
    .where(
        _other.c.solved_level.is_not(None), ~_other_was_shown, _other.c.started > rounds.c.touched
    )
)
_MAYBE_MISSED = (
    select(rounds.c.numbers)
    .where(_mine, _was_shown | (rounds.c.rush.is_not(None) & rounds.c.skipped.is_not(None)))
    .where(~_was_solved_later)
    .group_by(rounds.c.numbers)
    .order_by(func.max(rounds.c.touched))
    .limit(_CANDIDATES_AT_ONCE)
)
_RUSHES = (
    select(rounds.c.rush, (_wins := func.count(rounds.c.solved_level)))
    .where(_mine, rounds.c.rush.is_not(None))
    .group_by(rounds.c.rush)
    .order_by(_wins.desc())
)
# One string is much quicker to fetch than thousands of rows.
_PLAYED = select(func.aggregate_strings(rounds.c.numbers, " ")).where(_mine)
_PLAYED_OF = select(rounds.c.numbers).where(_mine, rounds.c.numbers.in_(bindparam("slugs")))
_SOLVED = select(func.aggregate_strings(rounds.c.numbers, " ")).where(
    _mine, rounds.c.solved_level.is_not(None)
)
_DAYS = select(func.aggregate_strings(rounds.c.streak_day, " ")).where(
    _mine, rounds.c.streak_day.is_not(None)
)


def solved(connection: Connection, player: str, game: Game) -> set[str]:
    return _words(connection, _SOLVED, player, game)


def played(connection: Connection, player: str, terms: Terms) -> set[str]:
    """The puzzles that they have a round of."""
    return set((connection.scalar(_PLAYED, {"who": player, "under": terms.key}) or "").split())


def played_of(connection: Connection, player: str, game: Game, slugs: Sequence[str]) -> set[str]:
    """Those of some puzzles that they have a round of."""
    return set(connection.scalars(_PLAYED_OF, _whose(player, game) | {"slugs": slugs}))


def streak_days(connection: Connection, player: str, game: Game) -> set[date]:
    return set(map(date.fromisoformat, _words(connection, _DAYS, player, game)))


def results_for(
    connection: Connection, player: str, keys: Sequence[stored.Key], with_offers: bool = True
) -> list[Result]:
    played = stored.of_keys(connection, player, keys)
    asked = [played[key] for key in keys if key in played]
    offered = offers.before(connection, player, asked) if with_offers else []
    return results_of(asked, [*played.values(), *offered])


def best(
    connection: Connection, player: str, game: Game, level: str, left_out: Container[str]
) -> tuple[str, int] | None:
    """The best time and its puzzle. The index gives candidates, and their results decide."""
    for row in _candidates(connection, _QUICKEST, _whose(player, game) | {"level": level}, 4):
        could_be_first = is_first_round(row.started, row.started, row.met_elsewhere)
        if could_be_first and row.numbers not in left_out:
            results = results_for(connection, player, [tuple(row[:3])])
            if any(result.best_time for result in results):
                return row.numbers, row.fair_time
    return None


def rated(connection: Connection, player: str, game: Game) -> list[ratings.Rated]:
    """Their latest first rounds, with one more than is rated if there are others."""
    wanted = ratings.ROUNDS_RATED + 1
    rows = _candidates(connection, _RATED, _whose(player, game), wanted)
    firsts = (row for row in rows if is_first_round(row.started, row.rated_at, row.met_elsewhere))
    return [ratings.Rated(*row[:3]) for row in islice(firsts, wanted)]


def high_before(connection: Connection, player: str, game: Game, moment: int) -> int:
    """The rating's high, over all of their rounds before a moment."""
    rows = _candidates(connection, _RATED, _whose(player, game), 2 * MAX_ROUNDS)
    firsts = (row for row in rows if is_first_round(row.started, row.rated_at, row.met_elsewhere))
    return ratings.high_of(game, [ratings.Rated(*row[:3]) for row in firsts if row[0] < moment])


def with_misses(connection: Connection, player: str, game: Game) -> list[Round]:
    """Their rounds of the puzzles that may be their oldest misses."""
    slugs = connection.scalars(_MAYBE_MISSED, _whose(player, game))
    puzzles = [game.usual.puzzle(game.notation.numbers_in(slug)) for slug in slugs]
    return stored.of_puzzles(connection, player, puzzles) if puzzles else []


def best_rush(connection: Connection, player: str, game: Game, besides: str = "") -> int | None:
    """Their best score. The index counts each run's wins, and the run's own rounds decide."""
    best = None
    for code, wins in connection.execute(_RUSHES, _whose(player, game)).all():
        if best is not None and wins <= best:
            break
        if code != besides:
            best = max(best or 0, rushes.score(stored.of_rush(connection, player, game, code)))
    return best


def running_rush(connection: Connection, player: str, game: Game, now: int) -> str | None:
    """The code of a run whose clock is still going."""
    for key, code in stored.rushes_between(connection, player, now, now):
        if key == game.key and rushes.is_running(
            stored.of_rush(connection, player, game, code), now
        ):
            return code
    return None


def _candidates(
    connection: Connection, query: Select[*tuple[Any, ...]], asked: dict[str, object], most: int
) -> Iterator[Row[*tuple[Any, ...]]]:
    """A query's rows, of which the first few are usually enough."""
    skip = 0
    while rows := connection.execute(query, asked | {"most": most, "skip": skip}).all():
        yield from rows
        if len(rows) < most:
            break
        skip, most = skip + most, _CANDIDATES_AT_ONCE


def _whose(player: str, game: Game) -> dict[str, object]:
    return {"who": player, "under": game.key}


def _words(connection: Connection, query: Select[str], player: str, game: Game) -> set[str]:
    return set((connection.scalar(query, _whose(player, game)) or "").split())
