"""Who may hold a place in a room, and what becomes of one.

A place belongs to a player. It moves to another only by a merge that they chose, or by a host's
hand after a question.
"""

from typing import NamedTuple

from make10web.play.nicknames import told_apart
from make10web.play.rooms import Member, Room
from make10web.play.work import IN_THE_LOBBY
from make10web.user_input import BadInput

MAX_PLAYERS = 200


class Stake(NamedTuple):
    """What goes with a place. A question names it, and is asked again if it has changed."""

    races: int = 0
    homework: int = 0
    is_only_host: bool = False


def is_full(room: Room) -> bool:
    """Every member counts, but for a class's first teacher."""
    members = sum(not member.is_removed for member in room.members)
    return members - (room.is_class and bool(room.hosts)) >= MAX_PLAYERS


def free_name(room: Room, name: str, member: Member | None = None) -> str:
    """The name, told apart from everyone's but that member's own."""
    return told_apart(name, (other.name for other in room.members if other != member))


def namesake(room: Room, name: str) -> Member | None:
    return next((m for m in room.members if told_apart(name, [m.name]) != name), None)


def may_be_asked_for(member: Member) -> bool:
    return not (member.is_host or member.is_removed)


def requests(room: Room) -> list[tuple[Member, Member]]:
    """Each place that has been asked for, and who asked. Whoever was last seen comes first."""
    present = {member.id: member for member in room.members if not member.is_removed}
    askers = sorted(present.values(), key=lambda member: -member.seen)
    return [(present[asker.asks_for], asker) for asker in askers if asker.asks_for in present]


def old_and_new(one: Member, other: Member, host: Member) -> list[Member]:
    """One person's two places, whichever way round they were chosen. They hold the new one now."""

    def newness(member: Member) -> tuple[bool, bool, bool, int]:
        was_seen_last = max(one.seen, other.seen) - member.seen <= IN_THE_LOBBY
        has_asked = member.asks_for in (one.id, other.id)
        return member.id == host.id, was_seen_last, has_asked, member.joined

    return sorted([one, other], key=newness)


def merged(taker: Member, giver: Member) -> Member:
    """One player's two places, as one. It is the earlier, and keeps a role or a removal."""
    place = _as_one(taker, giver, keeping=giver)
    return place._replace(is_removed=(taker.is_removed or giver.is_removed) and not place.is_host)


def given_back(old: Member, new: Member) -> Member:
    """A host has vouched for its new holder, so no removal stands."""
    return _as_one(old, new, keeping=old)._replace(seen=new.seen, is_removed=False)


def _as_one(*both: Member, keeping: Member) -> Member:
    """It has the name of the earlier, and is a host's if either was."""
    first = min(both, key=lambda member: (member.joined, not member.is_host))
    is_host = any(member.is_host and not member.is_removed for member in both)
    return keeping._replace(name=first.name, joined=first.joined, is_host=is_host)


def check_not_own(member: Member, host: Member) -> None:
    if member.id == host.id:
        raise BadInput("That is your own place. Another host can change it, or you can leave.")


def check_room_for(room: Room, member: Member) -> None:
    if member.is_removed and is_full(room):
        raise BadInput(f"The room is full. It holds {MAX_PLAYERS} players.")
