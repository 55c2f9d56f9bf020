"""Reading a friends' week. It adds up the points that rounds were stored with, and opens none."""

from datetime import date

from sqlalchemy import Connection, bindparam, func, select

from make10web.numbergame.rules import Game
from make10web.play.occasions import DAY
from make10web.play.rooms import Room
from make10web.play.standings import Score
from make10web.play.weeks import Week, days_of
from make10web.store.tables import members, rounds

_DAYS = (
    select(*rounds.c["player", "occasion"], func.count(), func.sum(rounds.c.points))
    .add_columns(func.count(rounds.c.points_time), func.sum(rounds.c.points_time))
    .where(rounds.c.player.in_(select(members.c.player).filter_by(room=bindparam("code"))))
    .where(rounds.c.terms == bindparam("game"), rounds.c.occasion.in_(bindparam("days")))
    .where(rounds.c.points.is_not(None))
    .group_by(*rounds.c["player", "occasion"])
)


def find(connection: Connection, room: Room, game: Game, monday: date) -> Week:
    days = {DAY.of(day).name: day for day in days_of(monday)}
    scores: dict[date, dict[str, Score]] = {day: {} for day in days.values()}
    finished: dict[date, dict[str, int]] = {day: {} for day in days.values()}
    rows = connection.execute(_DAYS, {"code": room.code, "game": game.key, "days": [*days]})
    for player, occasion, count, points, timed, time in rows.all():
        scores[days[occasion]][player] = Score(points, time if timed == count else None)
        finished[days[occasion]][player] = count
    return Week(monday, room.members, scores, finished)
