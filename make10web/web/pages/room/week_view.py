"""A friends' week, and one day of it. Neither holds a puzzle or an answer."""

from datetime import date
from typing import NamedTuple

from make10web.play import clock
from make10web.play.standings import Score, winners
from make10web.play.weeks import WEEK, Week, days_of, monday_of
from make10web.web.pages.room.reading import Reading
from make10web.web.pages.room.table import Cell, Row, Table, headings, is_listed
from make10web.web.pages.room.visit import Visit


class WeekView(NamedTuple):
    monday: date
    is_current: bool
    table: Table
    leaders: list[str]
    last_winners: list[str]
    place: int | None
    lead: int  # In points, over the best of the others. It is below 0 for someone behind.
    finished_today: int
    earlier: date | None


def week_view(
    reading: Reading, visit: Visit, player: str, monday: date, is_brief: bool
) -> WeekView:
    week, today = reading.week(visit.game, monday), clock.day_of(visit.now)
    days = {day: week.on(day) for day in days_of(monday)}
    won = {day: winners(scores) for day, scores in days.items()}

    def cell(who: str, day: date) -> Cell:
        if score := days[day].get(who):
            return Cell(str(score.points), has_won=who in won[day])
        return Cell("–" if day <= today else "·")

    ranked = week.ranked(week.totals)
    rows = [
        Row(name, [*(cell(who, d) for d in days), Cell(str(week.totals[who].points))], place, own)
        for at, (who, name, place) in enumerate(ranked)
        if is_listed(at, own := who == player, is_brief)
    ]
    first_day = clock.day_of(min(member.joined for member in reading.room.members))
    earlier = monday - WEEK if first_day < monday else None
    last = reading.week(visit.game, earlier) if earlier else None
    others = (score.points for who, score in week.totals.items() if who != player)
    return WeekView(
        monday,
        monday == monday_of(today),
        Table(headings(*(f"{day:%a}"[:2] for day in days), "Pts"), rows, len(ranked) - len(rows)),
        leaders(week, week.totals, player),
        leaders(last, last.totals, player) if last else [],
        next((row.place for row in rows if row.is_own), None),
        week.totals.get(player, Score()).points - max(others, default=0),
        week.finished.get(today, {}).get(player, 0),
        earlier,
    )


def leaders(week: Week, scores: dict[str, Score], player: str) -> list[str]:
    """Their names. The viewer comes first, with an empty one."""
    names = week.leaders(scores)
    return [""] * (player in names) + [name for who, name in names.items() if who != player]


def day_table(week: Week, day: date, player: str) -> Table:
    def cells(score: Score | None) -> list[Cell]:
        time = clock.duration(score.time, exact=True) if score and score.time else "–"
        return [Cell(str(score.points) if score else "–"), Cell(time)]

    ranked = week.ranked(scores := week.on(day))
    rows = [
        Row(name, cells(scores.get(who)), place, who == player)
        for at, (who, name, place) in enumerate(ranked)
        if is_listed(at, who == player, is_brief=who not in scores)
    ]
    return Table(headings("Points", "Time"), rows, len(ranked) - len(rows))
