"""A friends' week as data, and what Home and a day's page say of the player's latest room."""

from datetime import date
from typing import NamedTuple

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from make10web.numbergame.rules import Game
from make10web.play import clock, daily
from make10web.play.weeks import Week, days_of, monday_of
from make10web.store import rooms, weeks
from make10web.user_input import BadInput, read_date
from make10web.web.errors import explain
from make10web.web.pages.room import week_view
from make10web.web.pages.room.entry import enter, unlisted
from make10web.web.pages.room.reading import Reading
from make10web.web.pages.room.table import Table
from make10web.web.visitor.player import current_player

pages = Blueprint("week", __name__)
pages.after_request(unlisted)


def monday_asked() -> date | None:
    """Any day stands for its week."""
    if not (typed := request.args.get("week")):
        return None
    day = read_date(typed, "The week")
    if day < daily.FIRST_DAY or monday_of(day) > clock.today():
        raise BadInput("There is no table for that week. Choose this one, or an earlier one.")
    return monday_of(day)


@pages.get("/room/<room_code>/week.json")
def week_data(game: Game, room_code: str) -> ResponseReturnValue:
    room, _, visit = enter(game, room_code)
    if not visit.role.has_week:
        return explain(404, "No week", "A class has no week.")
    week = Reading(room).week(game, monday_asked() or monday_of(clock.today()))
    days = list(map(week.on, days_of(week.monday)))
    players = [
        {
            "name": name,
            "days": [scores[who].points if who in scores else None for scores in days],
            "points": week.totals[who].points,
            "place": place,
        }
        for who, name, place in week.ranked(week.totals)
    ]
    return {"week": week.monday.isoformat(), "players": players}


class AmongFriends(NamedTuple):
    """One day, in the friends' room that the player last had open."""

    code: str
    title: str
    game: Game
    week: Week
    day: date
    player: str

    @property
    def is_this_week(self) -> bool:
        return self.week.monday == monday_of(clock.today())

    @property
    def table(self) -> Table:
        return week_view.day_table(self.week, self.day, self.player)

    @property
    def days_leaders(self) -> list[str]:
        return week_view.leaders(self.week, self.week.on(self.day), self.player)

    @property
    def weeks_leaders(self) -> list[str]:
        return week_view.leaders(self.week, self.week.totals, self.player)


@pages.app_template_global()
def among_friends(game: Game, day: date) -> AmongFriends | None:
    player = current_player()
    codes = [each["code"] for each in player.rooms if not (each["is_class"] or each["is_removed"])]

    def read(connection: Connection, id: str) -> AmongFriends | None:
        if not (room := rooms.find(connection, codes[0])):
            return None
        week = weeks.find(connection, room, game, monday_of(day))
        return AmongFriends(room.code, room.title, game, week, day, id)

    return player.read(read, None) if codes else None
