"""Storing rounds."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    Connection,
    Row,
    and_,
    bindparam,
    exists,
    literal,
    or_,
    select,
    tuple_,
)

from make10web.numbergame import tally
from make10web.numbergame.rules import Game, Puzzle, Terms
from make10web.play import clock, ratings, rushes, weeks
from make10web.play.occasions import RUSH, Occasion, named
from make10web.play.records import streak_day
from make10web.play.results import result_of
from make10web.play.rounds import MAX_ROUNDS, Move, Right, Round, in_order, merge, play
from make10web.play.timers import Timer
from make10web.play.work import KINDS
from make10web.store.cells import read_cell
from make10web.store.database import Clash
from make10web.store.tables import rounds

Key = tuple[str, ...]  # A round's terms, numbers and occasion.
_KEY = rounds.c["terms", "numbers", "occasion"]

# The statements on the path of every move are built once.
_mine = (rounds.c.player == bindparam("who")) & (rounds.c.terms == bindparam("under"))
_of_puzzle = _mine & (rounds.c.numbers == bindparam("slug"))
_OF_PUZZLE = select(rounds).where(_of_puzzle)
_OF_PUZZLES = select(rounds).where(_mine, rounds.c.numbers.in_(bindparam("slugs")))
_ON_OCCASIONS = select(rounds).where(
    rounds.c.player.in_(bindparam("who")), rounds.c.occasion.in_(bindparam("when"))
)
_NTH = (
    select(literal(1)).where(rounds.c.player == bindparam("who")).offset(bindparam("skip")).limit(1)
)
_RUSHES_BETWEEN = (
    select(rounds.c.terms, rounds.c.rush)
    .distinct()
    .where(rounds.c.player == bindparam("who"), rounds.c.rush.is_not(None))
    .where(rounds.c.touched.between(bindparam("first"), bindparam("last")))
)
_INSERT = rounds.insert()
_UPDATE = rounds.update().where(
    _of_puzzle, rounds.c.occasion == bindparam("when"), rounds.c.version == bindparam("as_read")
)
_other = rounds.alias()


class Full(Exception):
    """The player has as many rounds as are kept."""


def of_puzzles(connection: Connection, player: str, puzzles: Sequence[Puzzle]) -> list[Round]:
    """Their rounds on any occasion. The puzzles share their terms."""
    asked = {"who": player, "under": puzzles[0].terms.key, "slugs": [p.slug for p in puzzles]}
    query = _OF_PUZZLES if puzzles[1:] else _OF_PUZZLE  # A list is compiled afresh each time.
    return list(map(_read_row, connection.execute(query, asked | {"slug": puzzles[0].slug}).all()))


def on_occasions(
    connection: Connection, players: Collection[str], occasions: Collection[Occasion]
) -> dict[str, list[Round]]:
    found: dict[str, list[Round]] = {player: [] for player in players}
    asked = {"who": [*players], "when": [occasion.name for occasion in occasions]}
    for row in connection.execute(_ON_OCCASIONS, asked):
        found[row.player].append(_read_row(row))
    return found


def of_rush(connection: Connection, player: str, game: Game, code: str) -> list[Round]:
    """A round for each of a run's puzzles."""
    played = on_occasions(connection, [player], [RUSH.of(code)])[player]
    return in_order(rushes.run_for(game, code), RUSH.of(code), played)


def rushes_between(
    connection: Connection, player: str, first: int, last: int
) -> list[tuple[str, str]]:
    """The game and code of each run whose clock may have been going between two moments."""
    asked = {"who": player, "first": first - (RUSH.time_limit or 0), "last": last}
    return [(game, code) for game, code in connection.execute(_RUSHES_BETWEEN, asked)]


def latest_keys(
    connection: Connection, player: str, game: Game | None, limit: int | None
) -> list[Key]:
    """Of the rounds last moved in, the latest first."""
    query = select(*_KEY).filter_by(player=player).order_by(rounds.c.touched.desc())
    if game:
        query = query.where((rounds.c.terms + " ").startswith(f"{game.key} "))
    return list(map(tuple, connection.execute(query.limit(limit))))


def of_keys(connection: Connection, player: str, keys: Sequence[Key]) -> dict[Key, Round]:
    """Those rounds, and the player's others of the same puzzles."""
    query = select(rounds).where(
        rounds.c.player == player,
        rounds.c.terms.in_({terms for terms, _, _ in keys}),
        rounds.c.numbers.in_({numbers for _, numbers, _ in keys}),
    )
    rows = connection.execute(query)
    return {(row.terms, row.numbers, row.occasion): _read_row(row) for row in rows}


def save(
    connection: Connection,
    player: str,
    round: Round,
    stored: Round | None,
    move: Move | None = None,
) -> Round:
    """Merge a round with its stored copy as that was read, and play a move on it.

    Raises `Clash`, or breaks a key, if another write has come since.
    """
    round = merge(stored, round) if stored else round
    round = play(round, move) if move else round
    if round == stored:
        return round
    if not stored and connection.scalar(_NTH, {"who": player, "skip": MAX_ROUNDS - 1}):
        raise Full
    round = replace(round, version=stored.version + 1 if stored else 1)
    columns = _columns(round, has_points=not weeks.is_settled(round, clock.now()))
    if not stored:
        key = dict(zip(("terms", "numbers", "occasion"), key_of(round), strict=True))
        connection.execute(_INSERT, key | columns | {"player": player})
    elif not connection.execute(_UPDATE, _as_read(player, stored) | columns).rowcount:
        raise Clash
    return round


def own_copy(round: Round, stored: Iterable[Round]) -> Round | None:
    return next((each for each in stored if key_of(each) == key_of(round)), None)


def key_of(round: Round) -> Key:
    return round.puzzle.terms.key, round.puzzle.slug, round.occasion.name


def hand_over(
    connection: Connection,
    giver: str,
    taker: str,
    room: str | None = None,
    limit: int | None = None,
) -> None:
    """Make one player's rounds another's: all, one room's work, or about `limit` of them.

    Use it in a transaction.
    """
    given = rounds.c.player == giver
    if room:
        given &= or_(*(rounds.c.occasion.startswith(f"{kind}/{room}/") for kind in KINDS))
    if limit:
        nth = select(*_KEY).where(given).order_by(*_KEY).offset(limit).limit(1)
        if last := connection.execute(nth).first():
            given &= tuple_(*_KEY) < tuple_(*map(literal, last))
    same = and_(_other.c.player == taker, *(_other.c[each.name] == each for each in _KEY))
    connection.execute(rounds.update().where(given, ~exists().where(same)).values(player=taker))
    # What is left has a copy. With that locked, a move on its way waits, and then is made again.
    copies = select(_other).select_from(rounds.join(_other, same)).where(given).with_for_update()
    kept = {key_of(round): round for round in map(_read_row, connection.execute(copies).all())}
    changes: dict[bool, list[dict[str, object]]] = defaultdict(list)
    for row in connection.execute(rounds.delete().where(given).returning(rounds)).all():
        if not (stored := kept.get(key_of(round := _read_row(row)))):
            raise Clash
        # A round that had points keeps them, even if its week is settled.
        has_points = bool(row.points) or not weeks.is_settled(round, clock.now())
        both = replace(merge(stored, round), version=stored.version + 1)
        changes[has_points].append(_as_read(taker, stored) | _columns(both, has_points))
    for alike in changes.values():
        connection.execute(_UPDATE, alike)


@lru_cache(4000)
def read_puzzle(terms_key: str, slug: str) -> Puzzle:
    terms = Terms.from_key(terms_key)
    return terms.puzzle(terms.game.notation.numbers_in(slug))


def _read_row(row: Row[*tuple[Any, ...]]) -> Round:
    return Round(
        read_puzzle(row.terms, row.numbers),
        named(row.occasion),
        Timer(row.started, row.clock, row.dealt),
        row.touched,
        read_cell("rounds.hints", row.hints, lambda cell: tuple(map(int, cell)), ()),
        read_cell("rounds.wrong_tries", row.wrong_tries, frozenset[str], frozenset()),
        read_cell("rounds.answers", row.answers, _read_answers, ()),
        row.skipped,
        version=row.version,
    )


def _read_answers(cell: Any) -> tuple[Right, ...]:
    return tuple(Right(int(at), int(since), int(n), str(text)) for at, since, n, text in cell)


def _columns(round: Round, has_points: bool) -> dict[str, object]:
    day, ending = streak_day(round), ratings.rated(round)
    points, time = weeks.worth(round) or (None, None)
    return ({"points": points, "points_time": time} if has_points else {}) | {
        "version": round.version,
        "started": round.timer.shown,
        "dealt": round.timer.dealt,
        "clock": round.timer.started,
        "touched": round.touched,
        "hints": round.hints,
        "wrong_tries": sorted(round.wrong_tries),
        "answers": round.answers,
        "skipped": round.skipped,
        "solved_level": tally.level_of(round.puzzle) if round.win else None,
        "fair_time": result_of(round).best_time,
        "streak_day": day and day.isoformat(),
        "rated_at": ending and ending.at,
        "grade": ending and ending.grade,
        "rush": round.occasion.detail if "rush" in round.occasion.counts_for else None,
    }


def _as_read(player: str, stored: Round) -> dict[str, object]:
    under, slug, when = key_of(stored)
    return {"who": player, "under": under, "slug": slug, "when": when, "as_read": stored.version}
