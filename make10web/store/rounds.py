"""Storing rounds, and the queries that a record is worked out from."""

from collections.abc import Collection, Container, Sequence
from datetime import date
from itertools import count
from typing import Any

from sqlalchemy import Connection, Row, Select, and_, bindparam, exists, func, select

from make10web.numbergame import tally
from make10web.numbergame.rules import Game, Puzzle, Terms
from make10web.play.occasions import Occasion, named
from make10web.play.records import streak_day
from make10web.play.results import Result, result_of, results_of
from make10web.play.rounds import Move, Right, Round, Timer, merge, play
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
    connection: Connection, players: Collection[str], occasions: Collection[Occasion]
) -> dict[str, list[Round]]:
    found: dict[str, list[Round]] = {player: [] for player in players}
    asked = {"who": [*players], "when": [occasion.name for occasion in occasions]}
    for row in connection.execute(_ON_OCCASIONS, asked):
        found[row.player].append(_read_row(row))
    return found


def latest(
    connection: Connection, player: str, game: Game | None, limit: int | None
) -> list[Result]:
    """The results of the rounds last moved in, the latest first."""
    query = select(rounds).filter_by(player=player).order_by(rounds.c.touched.desc())
    if game:
        query = query.where((rounds.c.terms + " ").startswith(f"{game.key} "))
    if limit:  # A result also needs the other rounds of its puzzle.
        puzzle = rounds.c["terms", "numbers"]
        chosen = query.with_only_columns(*puzzle).limit(limit).correlate(None).subquery()
        same = [rounds.c.player == player, *(column == chosen.c[column.name] for column in puzzle)]
        query = select(rounds).join(chosen, and_(*same))
    found = {(row.terms, row.numbers, row.occasion): row for row in connection.execute(query)}
    rows = sorted(found.values(), key=lambda row: -row.touched)
    return results_of(list(map(_read_row, rows)))[:limit]


def save(
    connection: Connection, player: str, round: Round, move: Move | None = None
) -> list[Round]:
    """Merge a round with its stored copy, and play a move on it. Gives all the puzzle's rounds."""
    where, name = _where(player, round.puzzle), round.occasion.name
    rows = {row.occasion: row for row in connection.execute(_OF_PUZZLE, where)}
    row = rows.pop(name, None)
    stored = _read_row(row) if row else None
    round = merge(stored, round) if stored else round
    round = play(round, move) if move else round
    if row is None:
        key = {"player": player, "terms": where["under"], "numbers": where["slug"]}
        connection.execute(_INSERT, key | {"occasion": name} | _columns(round, 1))
    elif round != stored:
        as_read = where | {"when": name, "as_read": row.version}
        if not connection.execute(_UPDATE, as_read | _columns(round, row.version + 1)).rowcount:
            raise Clash
    return [round, *map(_read_row, rows.values())]


def hand_over(
    connection: Connection, giver: str, taker: str, occasions: Collection[Occasion] | None = None
) -> None:
    """Make one player's rounds another's. Use it in a transaction."""
    given = rounds.c.player == giver
    if occasions is not None:
        given &= rounds.c.occasion.in_(occasion.name for occasion in occasions)
    same = [_other.c[name] == rounds.c[name] for name in ("terms", "numbers", "occasion")]
    has_copy = exists().where(_other.c.player == taker, *same)
    connection.execute(rounds.update().where(given, ~has_copy).values(player=taker))
    for row in connection.execute(rounds.delete().where(given).returning(rounds)).all():
        save(connection, taker, _read_row(row))


def solved(connection: Connection, player: str, game: Game) -> set[str]:
    return _words(connection, _SOLVED, player, game)


def streak_days(connection: Connection, player: str, game: Game) -> set[date]:
    return set(map(date.fromisoformat, _words(connection, _DAYS, player, game)))


def best(
    connection: Connection, player: str, game: Game, level: str, left_out: Container[str]
) -> tuple[str, int] | None:
    """The best time and its puzzle. The index gives candidates, and their results decide."""
    asked = {"who": player, "under": game.key, "level": level}
    for skip in count():
        if not (row := connection.execute(_QUICKEST, asked | {"skip": skip}).first()):
            break
        played = connection.execute(_OF_PUZZLE, asked | {"slug": row.numbers})
        times = [result.best_time for result in results_of(list(map(_read_row, played)))]
        if row.fair_time in times and row.numbers not in left_out:
            return row.numbers, row.fair_time
    return None


def _read_row(row: Row[*tuple[Any, ...]]) -> Round:
    terms = Terms.from_key(row.terms)
    return Round(
        terms.puzzle(terms.game.notation.numbers_in(row.numbers)),
        named(row.occasion),
        Timer(row.started, row.clock, row.dealt),
        row.touched,
        tuple(row.hints),
        frozenset(row.wrong_tries),
        tuple(Right(*right) for right in row.answers),
    )


def _columns(round: Round, version: int) -> dict[str, object]:
    day = streak_day(round)
    return {
        "version": version,
        "started": round.timer.shown,
        "dealt": round.timer.dealt,
        "clock": round.timer.started,
        "touched": round.touched,
        "hints": round.hints,
        "wrong_tries": sorted(round.wrong_tries),
        "answers": round.answers,
        "solved_level": tally.level_of(round.puzzle) if round.win else None,
        "fair_time": result_of(round).best_time,
        "streak_day": day and day.isoformat(),
    }


def _where(player: str, puzzle: Puzzle) -> dict[str, object]:
    return {"who": player, "under": puzzle.terms.key, "slug": puzzle.slug}


def _words(connection: Connection, query: Select[str], player: str, game: Game) -> set[str]:
    return set((connection.scalar(query, {"who": player, "under": game.key}) or "").split())
