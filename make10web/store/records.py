"""The queries that a player's records are worked out from."""

from collections.abc import Container, Sequence
from datetime import date
from itertools import count

from sqlalchemy import ColumnElement, Connection, Select, bindparam, exists, func, select

from make10web.numbergame.rules import Game
from make10web.play import ratings, rushes
from make10web.play.occasions import RUSH
from make10web.play.results import results_of
from make10web.store import rounds as stored
from make10web.store.tables import rounds

_mine = (rounds.c.player == bindparam("who")) & (rounds.c.terms == bindparam("under"))
_other = rounds.alias()


def _no_other_round(such_that: ColumnElement[bool]) -> ColumnElement[bool]:
    same_puzzle = [_other.c[name] == rounds.c[name] for name in ("player", "terms", "numbers")]
    return ~exists().where(*same_puzzle, such_that)


_QUICKEST = (
    select(rounds.c.numbers, rounds.c.fair_time)
    .where(_mine, rounds.c.solved_level == bindparam("level"), rounds.c.fair_time.is_not(None))
    .where(_no_other_round(_other.c.started < rounds.c.started))
    .order_by(rounds.c.fair_time)
    .limit(1)
    .offset(bindparam("skip"))
)
# Only one of a puzzle's rounds can have a grade, so any without one is another.
_RATED = (
    select(*rounds.c["rated_at", "numbers", "grade"])
    .where(_mine, rounds.c.grade.is_not(None))
    .where(_no_other_round(_other.c.grade.is_(None) & (_other.c.started <= rounds.c.rated_at)))
    .order_by(rounds.c.rated_at.desc(), rounds.c.numbers.desc())
    .limit(ratings.ROUNDS_RATED + 1)
)
_RUSHES = (
    select(rounds.c.rush, (_wins := func.count(rounds.c.solved_level)))
    .where(_mine, rounds.c.rush.is_not(None))
    .group_by(rounds.c.rush)
    .order_by(_wins.desc())
)
_PLAYED = select(rounds.c.numbers).where(_mine, rounds.c.numbers.in_(bindparam("slugs")))
# One string is much quicker to fetch than thousands of rows.
_SOLVED = select(func.aggregate_strings(rounds.c.numbers, " ")).where(
    _mine, rounds.c.solved_level.is_not(None)
)
_DAYS = select(func.aggregate_strings(rounds.c.streak_day, " ")).where(
    _mine, rounds.c.streak_day.is_not(None)
)


def solved(connection: Connection, player: str, game: Game) -> set[str]:
    return _words(connection, _SOLVED, player, game)


def played(connection: Connection, player: str, game: Game, slugs: Sequence[str]) -> set[str]:
    """Those of some puzzles that they have a round of."""
    return set(connection.scalars(_PLAYED, _whose(player, game) | {"slugs": slugs}))


def streak_days(connection: Connection, player: str, game: Game) -> set[date]:
    return set(map(date.fromisoformat, _words(connection, _DAYS, player, game)))


def best(
    connection: Connection, player: str, game: Game, level: str, left_out: Container[str]
) -> tuple[str, int] | None:
    """The best time and its puzzle. The index gives candidates, and their results decide."""
    asked = _whose(player, game) | {"level": level}
    for skip in count():
        if not (row := connection.execute(_QUICKEST, asked | {"skip": skip}).first()):
            break
        puzzle = game.usual.puzzle(game.notation.numbers_in(row.numbers))
        results = results_of(stored.of_puzzles(connection, player, [puzzle]))
        if row.fair_time in (r.best_time for r in results) and row.numbers not in left_out:
            return row.numbers, row.fair_time
    return None


def rated(connection: Connection, player: str, game: Game) -> list[ratings.Rated]:
    """Their latest, leaving out any whose number they had met before it ended."""
    return list(map(ratings.Rated._make, connection.execute(_RATED, _whose(player, game)).all()))


def best_rush(connection: Connection, player: str, game: Game, besides: str = "") -> int | None:
    """Their best score. The index counts each run's wins, and the run's own rounds decide."""
    best = None
    for code, wins in connection.execute(_RUSHES, _whose(player, game)).all():
        if best is not None and wins <= best:
            break
        if code != besides:
            played = stored.on_occasions(connection, [player], [RUSH.of(code)])[player]
            by_puzzle = {round.puzzle: round for round in played}
            run = [by_puzzle[each] for each in rushes.run_for(game, code) if each in by_puzzle]
            best = max(best or 0, len(rushes.wins_in_time(run)))
    return best


def _whose(player: str, game: Game) -> dict[str, object]:
    return {"who": player, "under": game.key}


def _words(connection: Connection, query: Select[str], player: str, game: Game) -> set[str]:
    return set((connection.scalar(query, _whose(player, game)) or "").split())
