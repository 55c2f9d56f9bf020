"""A seed's story, from the phone's first page to the check of what is stored."""

import time
from collections import Counter
from contextlib import ExitStack
from random import Random
from typing import NamedTuple

from tests.browser.actions import close
from tests.browser.looks import PHONE
from tests.simulation import answers
from tests.simulation.activities import ACTIVITIES, practice
from tests.simulation.ledger import Win, stored_wins
from tests.simulation.player import Player, Stuck
from tests.simulation.proxy import bad_line
from tests.simulation.server import Client
from tests.simulation.tab import Tab

_FIRST_PAGES = ("/", "/", "/", "/instructions", "/solve/6140", "/play/1234", "/today", "/progress")
_FIRST_PAGES += ("/learn", "/numbers", "/calculator", "/choose", "/privacy")
_WORKER_IN_CHARGE = "Boolean(navigator.serviceWorker?.controller)"


class Story(NamedTuple):
    is_old: bool
    first_page: str
    second_tab: str | None
    activities: tuple[str, ...]

    def __str__(self):
        pages = " and ".join(filter(None, (self.first_page, self.second_tab)))
        return f"{'old' if self.is_old else 'new'} phone on {pages}: {', '.join(self.activities)}"


class Outcome(NamedTuple):
    faults: list[str]
    totals: Counter
    history: str  # The player's steps and the proxy's log, in order.


def story_of(seed):
    dice = Random(seed)
    first_page = dice.choice(_FIRST_PAGES)
    second_tab = dice.choice([page for page in _FIRST_PAGES if page != first_page])
    activities = dice.sample(("practice", "day", "rush", "race"), dice.choice((1, 1, 2)))
    for change in dice.choice(((), (), ("link",), ("link",), ("forget",), ("link", "forget"))):
        activities.append(change)
        if dice.random() < 0.6:
            activities.append("practice")
    is_old, has_two_tabs = dice.random() < 0.35, dice.random() < 0.3
    if not is_old and dice.random() < 0.3:
        activities.insert(0, "first tunnel")
    if dice.random() < 0.4:
        activities += ["card", "practice"][: dice.randint(1, 2)]
    return Story(is_old, first_page, second_tab if has_two_tabs else None, tuple(activities))


def simulate(browser, server, seed):
    server.set_shift(0)
    with bad_line(server.address, seed) as line, ExitStack() as at_the_end:
        context = browser.new_context(base_url=line.address, reduced_motion="reduce", **PHONE)
        at_the_end.callback(close, context)
        player = Player(context, line, server)
        try:
            _live(player, seed)
            faults = _final_faults(player)
        except Stuck as stuck:
            faults = [f"stuck: {stuck}"]
        faults += player.short_figures.values()
        faults += dict.fromkeys(f"page error: {each.stack or each}" for each in player.errors)
        return Outcome(faults, player.totals, _history(player))


def _live(player, seed):
    story = story_of(seed)
    _arrive(player, story, Random(f"{seed} arrival"))
    for turn, name in enumerate(story.activities):
        dice = Random(f"{seed} {turn}")
        player.note(f"— {name} —")
        ACTIVITIES[name](player, dice)
        player.totals[name] += 1
        if player.late_reply:
            _let_the_second_tab_load(player)
        player.glance_at_other_tab()
        if player.other_tab and dice.random() < 0.4:
            player.note("changes tabs")
            player.tab, player.other_tab = player.other_tab, player.tab


def _arrive(player, story, dice):
    if story.is_old:
        _give_a_past(player, dice)
    if story.second_tab:
        player.note(f"opens {story.second_tab} in a second tab")
        player.totals["two tabs"] += 1
        player.late_reply = late = player.line.rule("hold reply", kind="page", times=1)
        player.other_tab = Tab(player.context.new_page())
        # Without the query, a request for this address in the first tab would queue behind it.
        player.other_tab.open(f"{story.second_tab}?second", milliseconds=50)
        player.watch(lambda _: late.caught, 30)
    player.set_phase(dice.choice(("good", "good", "good", "bad")))
    player.open(story.first_page)
    player.reach("the first page", story.first_page, lambda _: True)
    if dice.random() < 0.85:  # The rest set off before the phone has kept anything.
        is_good = player.line.phase == "good"
        player.watch(lambda _: player.tab.run(_WORKER_IN_CHARGE), 30 if is_good else 2)
    if story.second_tab:
        if dice.random() < 0.5:
            practice(player, dice)
        if dice.random() < 0.6:
            _let_the_second_tab_load(player)


def _give_a_past(player, dice):
    earlier = Client(player.server)
    for number in dice.sample(list(answers.solvable()), 2):
        earlier.post(f"/play/{number}", guess=answers.solvable()[number])
        player.ledger.add(Win("practice", number))
    player.context.add_cookies(
        [
            {"name": name, "value": value, "url": player.line.address}
            | {"httpOnly": name == "make10_player"}
            for name, value in earlier.cookies.items()
        ]
    )


def _let_the_second_tab_load(player):
    player.note("the second tab’s reply comes")
    player.late_reply.release()
    player.late_reply = None
    player.watch(lambda _: player.other_tab.look().is_loaded, 15)


def _final_faults(player):
    def faults():
        return list(player.ledger.faults(player.stored(), stored_wins(player.laptop.progress())))

    def is_all_sent(screen):
        return screen.is_ready and not screen.waiting and player.line.is_quiet("^POST")

    player.note("— the line clears —")
    player.line.clear()
    if not is_all_sent(player.look()) or faults():
        player.open("/progress")
    if not player.watch(is_all_sent, 40):
        return [f"stuck: moves still wait on a good line, on {player.look()}", *faults()]
    player.watch(lambda _: not faults(), 4)
    player.glance_at_other_tab()
    return faults()


def _history(player):
    exchanges = [each for each in player.line.log if each.kind != "file" or each.fate != "pass"]
    events = sorted(player.steps + [(each.at, f"    {each}") for each in exchanges])
    start = events[0][0] if events else time.monotonic()
    return "\n".join(f"{at - start:6.2f} {event}" for at, event in events)
