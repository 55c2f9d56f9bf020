"""What changes whose a device is: linking, forgetting, signing out and deleting.

Each runs in a transaction that is alone, since it can touch two players and all of their rooms.
Each is safe to repeat. One that could lose results takes the fingerprint of the `Holdings`
that the player was asked about, and does nothing if that is out of date.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Connection, func, select

from make10web.play.clock import DAY, MINUTE
from make10web.play.codes import new_code
from make10web.store import cards, places, players, rounds
from make10web.store import tables as t
from make10web.store.places import Held

LINK_CODE_LENGTH = 10
LINK_MINUTES = 10
ROUNDS_AT_ONCE = 100


class Holdings(NamedTuple):
    """What a player has to lose."""

    rounds: int = 0
    snapshots: int = 0
    devices: int = 1  # A card is one.
    moves: int = 0
    has_card: bool = False
    places: tuple[Held, ...] = ()

    @property
    def has_progress(self) -> bool:
        return bool(self.rounds or self.snapshots or self.places)

    @property
    def fingerprint(self) -> str:
        stakes = [place.stake for place in self.places]
        counts = (*self[:4], len(stakes), sum(s.races + s.homework for s in stakes))
        return f"{' '.join(map(str, counts))} {self._hosting}"

    @property
    def _hosting(self) -> str:
        return f"only-host-of-{sum(place.stake.is_only_host for place in self.places)}"

    def has_new_devices(self, asked_about: str) -> bool:
        return self.devices > 1 and asked_about.split()[2:3] not in ([], [str(self.devices)])

    def has_new_rooms_to_strand(self, asked_about: str) -> bool:
        """Whether the rooms that only this player hosts aren't those that the question named."""
        is_only_host = any(place.stake.is_only_host for place in self.places)
        return is_only_host and not asked_about.endswith(self._hosting)


class LinkCode(NamedTuple):
    player: str
    is_used: bool
    is_card: bool = False

    def switches(self, own: Holdings) -> bool:
        """Whoever has a card can come back, so another's takes nothing of theirs."""
        return self.is_card and own.has_card


class Choice(NamedTuple):
    """What a player asked for as they accepted a code."""

    code: str
    brings_progress: bool
    asked_about: str
    has_waiting: bool = False  # The page counted moves that the device has yet to send.


def holdings(connection: Connection, player: str) -> Holdings:
    tables = [t.rounds, t.snapshots, t.devices]
    counts = [select(func.count()).where(table.c.player == player) for table in tables]
    moves = select(func.coalesce(func.sum(t.rounds.c.version), 0)).filter_by(player=player)
    card = select(func.count(t.players.c.card)).filter_by(id=player)
    query = select(*(each.scalar_subquery() for each in [*counts, moves, card]))
    rounds, snapshots, devices, moved, has_card = map(int, connection.execute(query).one())
    held = tuple(places.held_by(connection, player))
    return Holdings(rounds, snapshots, devices + has_card, moved, bool(has_card), held)


def new_link_code(connection: Connection, player: str, now: int) -> str:
    """It replaces the player's last one."""
    code = new_code(LINK_CODE_LENGTH)
    connection.execute(t.link_codes.delete().filter_by(player=player, is_used=False))
    row = {"code": code, "player": player, "expires": now + LINK_MINUTES * MINUTE, "is_used": False}
    connection.execute(t.link_codes.insert(), row)
    return code


def own_link_code(connection: Connection, player: str, now: int) -> tuple[str, int] | None:
    """The one that can still be used, and when it expires."""
    query = select(*t.link_codes.c["code", "expires"]).filter_by(player=player, is_used=False)
    row = connection.execute(query.where(t.link_codes.c.expires >= now)).first()
    return (row.code, row.expires) if row else None


def find_link_code(connection: Connection, code: str, asker: str, now: int) -> LinkCode | None:
    """A code that a merge has claimed is used for all but that merge's player."""
    if holder := cards.holder(connection, code):
        return LinkCode(holder, is_used=False, is_card=True)
    claim = _claim_name(code, asker)
    query = select(t.link_codes).where(t.link_codes.c.code.in_([code, claim]))
    found = {
        row.code: row for row in connection.execute(query.where(t.link_codes.c.expires >= now))
    }
    if claim in found:
        return LinkCode(found[claim].player, is_used=False)
    return LinkCode(found[code].player, found[code].is_used) if code in found else None


def _claim_name(code: str, player: str) -> str:
    """Nobody can type it, since a code has no spaces."""
    return f"{code} {player}"


def link(
    connection: Connection, player: str, device: str, now: int, choice: Choice, successor: str
) -> Literal["linked", "replaced", "ask", "refused"]:
    """Make a device one of the code's maker's.

    If it leaves its progress behind it is replaced by its `successor`, so that nothing which it
    still holds can follow it.
    """
    found, own = find_link_code(connection, choice.code, player, now), holdings(connection, player)
    if found and found.player == player:
        return "linked"
    if not found or found.is_used:
        return "refused"
    if not found.switches(own) and _must_ask(own, choice):
        return "ask"
    _use(connection, choice.code, player, now)
    connection.execute(t.players.update().filter_by(id=found.player), {"seen": now})
    if found.switches(own) or _leaves_progress(own, choice):
        step_aside(connection, player, device, now)
        row = {"id": successor, "player": found.player, "seen": now}
        connection.execute(t.devices.insert(), row)
        return "replaced"
    if choice.brings_progress or own.devices == 1:
        _merge(connection, player, found.player, now)
    else:
        connection.execute(t.devices.update().filter_by(id=device), {"player": found.player})
    return "linked"


def bring_some_ahead(connection: Connection, player: str, now: int, choice: Choice) -> bool:
    """Move a few of the rounds that a link will bring, so that its one transaction stays short.

    The code is claimed with the first of them. So however long the rest take, and even if they
    have to be asked for again, it can't expire or be used by another. Gives whether to go on.
    """
    found = find_link_code(connection, choice.code, player, now)
    if not (choice.brings_progress and found and not found.is_used and found.player != player):
        return False
    if found.switches(own := holdings(connection, player)) or _must_ask(own, choice):
        return False
    _use(connection, choice.code, player, now)
    claim = {"code": _claim_name(choice.code, player), "player": found.player, "is_used": True}
    connection.execute(t.link_codes.insert(), claim | {"expires": now + DAY})
    rounds.hand_over(connection, player, found.player, limit=ROUNDS_AT_ONCE)
    return True


def _leaves_progress(own: Holdings, choice: Choice) -> bool:
    return (own.has_progress or choice.has_waiting) and not choice.brings_progress


def _must_ask(own: Holdings, choice: Choice) -> bool:
    if choice.brings_progress:
        return own.has_new_devices(choice.asked_about)
    return own.has_progress and choice.asked_about != own.fingerprint


def _use(connection: Connection, code: str, player: str, now: int) -> None:
    """It stays for a while, so that a second tap is understood."""
    used = {"is_used": True, "expires": now + LINK_MINUTES * MINUTE}
    connection.execute(t.link_codes.update().filter_by(code=code), used)
    connection.execute(t.link_codes.delete().filter_by(code=_claim_name(code, player)))


def reunite(connection: Connection, ids: Sequence[str], now: int) -> str:
    """Make one device of the ids that a browser was given. Gives the one that is left."""
    found = {id: device.player for id in ids if (device := players.find(connection, id))}
    playing = {id: player for id, player in found.items() if player}
    kept = max(playing, key=lambda id: holdings(connection, playing[id]).rounds, default=ids[0])
    for id in playing.keys() - {kept}:
        if playing[id] != playing[kept]:
            _merge(connection, playing[id], playing[kept], now)
        connection.execute(t.devices.delete().filter_by(id=id))
    return kept


def _merge(connection: Connection, giver: str, taker: str, now: int) -> None:
    # With the giver locked, a move on its way waits, fails, and is made again as the taker's.
    connection.execute(select(t.players).filter_by(id=giver).with_for_update())
    places.hand_over(connection, giver, taker, now)
    rounds.hand_over(connection, giver, taker)
    for snapshot in connection.scalars(select(t.snapshots.c.data).filter_by(player=giver)).all():
        if snapshot:  # Unless it is damaged.
            players.add_snapshot(connection, taker, snapshot)
    connection.execute(t.devices.update().filter_by(player=giver).values(player=taker))
    spent = t.link_codes.update().filter_by(player=giver).values(player=taker, is_used=True)
    connection.execute(spent)
    card = cards.of_player(connection, giver)
    connection.execute(t.players.delete().filter_by(id=giver))
    if card:
        cards.give(connection, taker, card)


def forget(
    connection: Connection, player: str, device: str, now: int, asked_about: str | None = None
) -> Literal["forget", "delete", "ask"]:
    """Sign one device out. If it is the last, nobody could reach the player again, so they go."""
    own = holdings(connection, player)
    if own.devices > 1:
        return step_aside(connection, player, device, now)
    if asked_about not in (None, own.fingerprint):
        return "ask"
    return delete(connection, player, device, now)


def step_aside(connection: Connection, player: str, device: str, now: int) -> Literal["forget"]:
    """Sign one device out, and leave its player as they are for their rooms and other devices."""
    own = holdings(connection, player)
    if own.devices == 1 and not own.places:
        delete(connection, player, device, now)
    connection.execute(t.devices.update().filter_by(id=device).values(player=None, seen=now))
    connection.execute(t.link_codes.delete().filter_by(player=player))
    return "forget"


def sign_out_others(
    connection: Connection, player: str, device: str | None, now: int
) -> Literal["sign-out"]:
    others = (t.devices.c.player == player) & (t.devices.c.id != device)
    connection.execute(t.devices.update().where(others).values(player=None, seen=now))
    connection.execute(t.link_codes.delete().filter_by(player=player))
    cards.replace(connection, player)
    return "sign-out"


def delete(
    connection: Connection, player: str, device: str, now: int, asked_about: str | None = None
) -> Literal["delete", "ask"]:
    """Newer rounds go too, but a room is never left without a host unawares."""
    if asked_about and holdings(connection, player).has_new_rooms_to_strand(asked_about):
        return "ask"
    sign_out_others(connection, player, None, now)
    places.leave_all(connection, player, now)
    connection.execute(t.players.delete().filter_by(id=player))
    return "delete"
