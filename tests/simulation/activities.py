"""What a player does in one go. Each takes the player, and dice of its own."""

import re

from make10web.play.codes import ALPHABET
from tests.simulation import answers, markup
from tests.simulation.ledger import occasion_at, stored_wins
from tests.simulation.player import Stuck
from tests.simulation.server import Client
from tests.simulation.tab import NICKNAME

_PHASES = ("good", "bad", "bad", "pages only", "pages only", "tunnel", "tunnel")
_RUSH_SECONDS, _RACE_COUNTDOWN, _RACE_MINUTES = 180, 4, 5


def first_tunnel(player, dice):
    """The signal goes before the phone has been anywhere but its first page."""
    player.set_phase("tunnel")
    _win_a_few(player, dice)
    _come_out_of_the_tunnel(player, dice, "/progress")


def practice(player, dice):
    player.set_phase(dice.choice(_PHASES))
    _win_a_few(player, dice)
    if dice.random() < 0.5:
        _come_out_of_the_tunnel(player, dice, "/progress")


def day(player, dice):
    player.set_phase(dice.choice(_PHASES))
    player.open("/today")
    summary = _play_set(player, dice, "/today", dice.choice((2, 3, 5)))
    _see_results(player, dice, summary)


def rush(player, dice):
    address = f"/rush/{''.join(dice.choices(ALPHABET, k=5))}"
    player.set_phase(dice.choice(("good", "bad")))
    player.open(address)
    _play_set(player, dice, address, dice.randint(2, 6))
    player.sleep(_RUSH_SECONDS + 10)
    _see_results(player, dice, address, leaves_by_itself=True)


def race(player, dice):
    host = Client(player.server)
    host.post("/room", name="Host")
    room = host.path.partition("?")[0]

    def join(screen):
        if markup.JOIN in screen.buttons:
            return [("fill", "nickname", NICKNAME), ("press", markup.JOIN)]
        return None

    player.set_phase(dice.choice(("good", "bad")))
    player.open(room)
    player.reach("the lobby", room, lambda _: _is_member(player, room), join)
    host.post(room, action="start", level="easy", count=5, minutes=_RACE_MINUTES)
    player.sleep(_RACE_COUNTDOWN)
    player.open(f"{room}/play")
    _play_set(player, dice, f"{room}/play", dice.choice((2, 4, 5, 5)))
    player.sleep(60 * (_RACE_MINUTES + 2))
    _see_results(player, dice, room, leaves_by_itself=True)


def link(player, dice):
    brings = dice.random() < 0.5
    address = re.search(markup.LINK_ADDRESS, player.laptop.post("/link"))[1]
    labels = (markup.BRING if brings else markup.LEAVE, markup.LINK)
    label, text, stored = _send_form(
        player, dice, address, labels, lambda *_: player.laptop.progress()["devices"] == 2
    )
    if label == markup.LEAVE:
        player.ledger.let_go(text, stored, is_linked=False)
    player.ledger.join_laptop()
    player.is_linked = True


def card(player, dice):
    """The phone is handed to someone who has a card, and won a number of their own elsewhere."""
    if not player.has_card and dice.random() < 0.6:
        _send_form(
            player, dice, "/card", (markup.MAKE_CARD,), lambda *_: _card_of(player.as_client())
        )
        player.keep_with_card(_card_of(player.as_client()))
        _win_a_few(player, dice)
    owner, number = Client(player.server), dice.choice(list(answers.solvable()))
    owner.post(f"/worksheet/{number}/play/1", guess=answers.solvable()[number])
    owner.post("/card", action="make")
    labels = (markup.SWITCH, markup.LEAVE, markup.LINK)
    label, text, stored = _send_form(
        player,
        dice,
        f"/card/{_card_of(owner)}",
        labels,
        lambda *_: owner.progress()["devices"] == 3,
    )
    if label != markup.LINK:
        player.ledger.let_go(text, stored, player.is_linked)
    player.become(owner)
    player.open("/progress")
    player.reach("the new player’s page", "/progress", lambda screen: number in screen.rounds)


def _card_of(client):
    found = re.search(markup.CARD_CODE, client.get("/card"))
    return found and found[1]


def forget(player, dice):
    def is_forgotten(before, stored):
        if player.is_linked:
            return player.laptop.progress()["devices"] == 1
        has_new_id = player.as_client().token != before.token
        return has_new_id or bool(stored.keys() - stored_wins(before.progress()).keys())

    _, text, stored = _send_form(player, dice, "/progress", (markup.FORGET,), is_forgotten)
    player.ledger.let_go(text, stored, player.is_linked)
    player.is_linked = False


ACTIVITIES = {
    each.__name__.replace("_", " "): each
    for each in (first_tunnel, practice, day, rush, race, link, card, forget)
}


def _is_member(player, room):
    return any(room.endswith(each["code"]) for each in player.as_client().progress()["rooms"])


def _win_a_few(player, dice):
    turns = [
        (dice.choice(list(answers.solvable())), dice.random() < 0.5, dice.random() < 0.2)
        for _ in range(dice.randint(1, 3))
    ]
    for turn, (number, types_it, writes) in enumerate(turns):
        if types_it or not turn:
            player.open(f"/play/{number}")
        player.win_one(f"/play/{number}", writes)


def _play_set(player, dice, address, wins):
    """Gives the address of the set's own page."""
    change_after, phase = dice.randint(1, wins - 1), dice.choice(_PHASES[1:])
    turns = [(dice.random() < 0.15, dice.random()) for _ in range(wins)]
    before = set(player.ledger.own)
    while (made := len(player.ledger.own - before)) < wins:
        writes, fidget = turns[made]
        if made == change_after:
            player.set_phase(phase)
        if made and fidget < 0.15:
            player.note("reloads")
            player.tab.reload()
        elif made and fidget < 0.22:
            player.open("/instructions")
            player.note("goes back")
            player.tab.go_back()
        player.win_one(address, writes)
    occasion = next(iter(player.ledger.own - before)).occasion
    return "/" + occasion.replace("race/", "room/")


def _come_out_of_the_tunnel(player, dice, address):
    """The page is slow, so whatever is waiting may overtake it."""
    slow = player.line.rule("hold reply", kind="page", times=1, seconds=dice.choice((1, 3.7, 3.7)))
    player.set_phase("good")
    player.open(address)
    slow.release()
    player.reach(address, address, lambda screen: screen.is_from_server)


def _see_results(player, dice, address, leaves_by_itself=False):
    def is_summary(screen):
        return occasion_at(screen.path) == occasion_at(address) and not screen.puzzle

    def is_shown(screen):
        return is_summary(screen) and (screen.claims() or screen.has_notice)

    if not (leaves_by_itself and player.watch(is_summary, 3)):
        player.open(address)
    if player.line.phase == "tunnel" and dice.random() < 0.3:
        _come_out_of_the_tunnel(player, dice, address)
    elif player.line.phase == "tunnel":
        player.set_phase(dice.choice(("bad", "pages only")))
        player.tab.reload()
    player.reach(f"the results at {address}", address, is_shown)
    if dice.random() < 0.5:
        player.set_phase("good")
        if not player.watch(lambda screen: is_shown(screen) and not screen.is_behind, 40):
            raise Stuck(f"on a good line, {address} stays as {player.look()}")


def _send_form(player, dice, address, labels, has_worked):
    """Tap the first of `labels` on offer until it works.

    Gives that label, its form's words, and the wins that were stored at that tap.
    """

    def offered(screen):
        return next((label for label in labels if label in screen.buttons), None)

    def unfold(screen):
        return [("unfold", label) for label in (markup.DEVICES, *labels) if label in screen.folds]

    if player.line.phase != "pages only":
        player.set_phase(dice.choice(("bad", "pages only")))
    player.open(address)
    for attempt in range(8):
        screen = player.reach(f"“{labels[0]}”", address, offered, unfold)
        label, before, stored = offered(screen), player.as_client(), player.stored()
        if not player.tab.act(screen, [("press", label)], "buttons"):
            continue
        player.note(f"taps “{label}” under “{screen.buttons[label]}”")
        _await_reply(player, screen, f"^POST {address}")
        if has_worked(before, stored):
            return label, screen.buttons[label], stored
        if attempt:
            player.set_phase("good")
    raise Stuck(f"“{labels[0]}” never works")


def _await_reply(player, screen, request):
    def has_come(now):
        return now.is_loaded and now.document != screen.document and player.line.is_quiet(request)

    player.watch(has_come, 15)
