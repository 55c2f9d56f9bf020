"""Storing rounds, and the queries that a record is worked out from."""

from collections.abc import Callable, Collection, Sequence
from datetime import date
from typing import Any

from sqlalchemy import Connection, Row, Select, bindparam, exists, func, select

from make10web.numbergame import tally
from make10web.numbergame.rules import Game, Puzzle, Terms
from make10web.play.records import streak_day
from make10web.play.rounds import Right, Round, Start, merge
from make10web.store.database import Clash
from make10web.store.tables import rounds

# The statements on the path of every move are built once.
_mine = (rounds.c.player == bindparam("who")) & (rounds.c.terms == bindparam("under"))
_of_puzzle = _mine & (rounds.c.numbers == bindparam("slug"))
_OF_PUZZLE = select(rounds).where(_of_puzzle)
_OF_PUZZLES = select(rounds).where(_mine, rounds.c.numbers.in_(bindparam("slugs")))
_ON_OCCASIONS = select(rounds).where(
    rounds.c.player.in_(bindparam("who")), rounds.c.occasion.in_(bindparam("when"))
)
_INSERT = rounds.insert()
_UPDATE = rounds.update().where(
    _of_puzzle, rounds.c.occasion == bindparam("when"), rounds.c.version == bindparam("as_read")
)
_other = rounds.alias()
_QUICKEST = (
    select(rounds.c.numbers, rounds.c.fair_time)
    .where(_mine, rounds.c.solved_level == bindparam("level"), rounds.c.fair_time.is_not(None))
    .where(
        ~exists().where(
            *[_other.c[name] == rounds.c[name] for name in ("player", "terms", "numbers")],
            _other.c.started < rounds.c.started,
        )
    )
    .order_by(rounds.c.fair_time)
    .limit(1)
    .offset(bindparam("skip"))
)
# One string is much quicker to fetch than thousands of rows.
_SOLVED = select(func.aggregate_strings(rounds.c.numbers, " ")).where(
    _mine, rounds.c.solved_level.is_not(None)
)
_DAYS = select(func.aggregate_strings(rounds.c.streak_day, " ")).where(
    _mine, rounds.c.streak_day.is_not(None)
)


def of_puzzles(connection: Connection, player: str, puzzles: Sequence[Puzzle]) -> list[Round]:
    """Their rounds on any occasion. The puzzles share their terms."""
    asked = {"who": player, "under": puzzles[0].terms.key, "slugs": [p.slug for p in puzzles]}
    return list(map(_read_row, connection.execute(_OF_PUZZLES, asked)))


def on_occasions(
    connection: Connection, players: Collection[str], occasions: Collection[str]
) -> dict[str, list[Round]]:
    found: dict[str, list[Round]] = {player: [] for player in players}
    for row in connection.execute(_ON_OCCASIONS, {"who": [*players], "when": [*occasions]}):
        found[row.player].append(_read_row(row))
    return found


def latest(connection: Connection, player: str, limit: int | None) -> list[Round]:
    query = select(rounds).where(rounds.c.player == player).order_by(rounds.c.touched.desc())
    return list(map(_read_row, connection.execute(query.limit(limit))))


def keep(
    connection: Connection,
    player: str,
    round: Round,
    change: Callable[[Round], Round] = lambda round: round,
) -> list[Round]:
    """Merge a round with its stored copy, and change it. Gives all the puzzle's rounds."""
    where = _where(player, round.puzzle)
    rows = {row.occasion: row for row in connection.execute(_OF_PUZZLE, where)}
    if (row := rows.pop(round.occasion, None)) is None:
        round = change(round)
        key = {"player": player, "terms": where["under"], "numbers": where["slug"]}
        connection.execute(_INSERT, key | {"occasion": round.occasion} | _columns(round, 1))
    else:
        stored = _read_row(row)
        round = change(merge(stored, round))
        as_read = where | {"when": round.occasion, "as_read": row.version}
        if round != stored:
            update = connection.execute(_UPDATE, as_read | _columns(round, row.version + 1))
            if not update.rowcount:
                raise Clash
    return [round, *map(_read_row, rows.values())]


def hand_over(
    connection: Connection, giver: str, taker: str, occasions: Collection[str] | None = None
) -> None:
    """Make one player's rounds another's. Use it in a transaction."""
    given = rounds.c.player == giver
    if occasions is not None:
        given &= rounds.c.occasion.in_(occasions)
    same = [_other.c[name] == rounds.c[name] for name in ("terms", "numbers", "occasion")]
    has_copy = exists().where(_other.c.player == taker, *same)
    connection.execute(rounds.update().where(given, ~has_copy).values(player=taker))
    for row in connection.execute(rounds.delete().where(given).returning(rounds)).all():
        keep(connection, taker, _read_row(row))


def solved(connection: Connection, player: str, game: Game) -> set[str]:
    return _words(connection, _SOLVED, player, game)


def streak_days(connection: Connection, player: str, game: Game) -> set[date]:
    return set(map(date.fromisoformat, _words(connection, _DAYS, player, game)))


def quickest(
    connection: Connection, player: str, game: Game, level: str, knew: Callable[[str], bool]
) -> tuple[str, int] | None:
    """The best time and its puzzle, among first rounds of those that the player never `knew`."""
    asked = {"who": player, "under": game.key, "level": level}
    skip = 0
    while (row := connection.execute(_QUICKEST, asked | {"skip": skip}).first()) and knew(row[0]):
        skip += 1
    return (row.numbers, row.fair_time) if row else None


def _read_row(row: Row[*tuple[Any, ...]]) -> Round:
    terms = Terms.from_key(row.terms)
    return Round(
        terms.puzzle(terms.game.notation.numbers_in(row.numbers)),
        row.occasion,
        Start(row.started, row.dealt),
        row.clock,
        row.touched,
        tuple(row.hints),
        frozenset(row.wrong_tries),
        tuple(Right(*right) for right in row.answers),
    )


def _columns(round: Round, version: int) -> dict[str, object]:
    day = streak_day(round)
    return {
        "version": version,
        "started": round.start.at,
        "dealt": round.start.dealt,
        "clock": round.clock,
        "touched": round.touched,
        "hints": round.hints,
        "wrong_tries": sorted(round.wrong_tries),
        "answers": round.answers,
        "solved_level": tally.level_of(round.puzzle) if round.win else None,
        "fair_time": round.fair_time,
        "streak_day": day and day.isoformat(),
    }


def _where(player: str, puzzle: Puzzle) -> dict[str, object]:
    return {"who": player, "under": puzzle.terms.key, "slug": puzzle.slug}


def _words(connection: Connection, query: Select[str], player: str, game: Game) -> set[str]:
    return set((connection.scalar(query, {"who": player, "under": game.key}) or "").split())
