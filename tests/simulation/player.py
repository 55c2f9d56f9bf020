"""A player with a phone, who keeps trying, and checks every figure that they are shown."""

import math
import time
from collections import Counter

from tests.simulation import answers, markup
from tests.simulation.ledger import Ledger, Win, occasion_at, stored_wins
from tests.simulation.server import Client
from tests.simulation.tab import IN_PAGE, Tab

_BETTER = {"tunnel": "bad", "bad": "good", "pages only": "good", "good": "good"}
# The first few only decide when the player tries again. The last is used up only by a failure.
_PATIENCE = (2.5, 4, 6, 10, 40)
_OTHER_TAB_LAG = 3
# A cookie reaches every tab at once, even one that is between pages.
_SHIFTED_CLOCK = """if (location.protocol === "http:") {
  const real = Date.now;
  Date.now = () => real() + 1000 * (document.cookie.match(/clock_shift=(\\d+)/)?.[1] ?? 0);
}"""


class Stuck(Exception):
    """The player can't go on, even on a good line."""


class Player:
    def __init__(self, context, line, server):
        self.context, self.line, self.server = context, line, server
        self.laptop, self.is_linked, self.has_card = Client(server), False, False
        self.ledger, self.totals, self.steps, self.errors = Ledger(), Counter(), [], []
        self.short_figures = {}
        self.other_tab = self.late_reply = None
        self._tapped, self._checked, self._handed_over = set(), set(), math.inf
        context.add_init_script(_SHIFTED_CLOCK + IN_PAGE)
        context.on("weberror", lambda event: self.errors.append(event.error))
        self.tab = Tab(context.new_page())

    def note(self, step):
        self.steps.append((time.monotonic(), step))

    def set_phase(self, phase):
        if phase != self.line.phase:
            self.note(f"the line is now: {phase}")
            self.line.phase = phase

    def sleep(self, seconds):
        """Time passes at once, as it does for a phone in a pocket."""
        self.note(f"{seconds} s pass")
        self.server.set_shift(self.server.shift + seconds)
        shift = {"name": "clock_shift", "value": str(self.server.shift), "url": self.line.address}
        self.context.add_cookies([shift])

    def as_client(self):
        cookies = {cookie["name"]: cookie["value"] for cookie in self.context.cookies()}
        return Client(self.server, cookies)

    def stored(self):
        return stored_wins(self.as_client().progress())

    def keep_with_card(self, code):
        """The laptop stands for wherever the card is next used."""
        self.has_card = True
        if not self.is_linked:
            self.laptop.post(f"/card/{code}", merge=1)
            self.ledger.join_laptop()
            self.is_linked = True

    def become(self, owner):
        """From here on the phone is another player's, who has these wins."""
        self.ledger.take_over(stored_wins(owner.progress()))
        self._tapped.clear()
        self._handed_over = 1000 * time.time()

    def _anothers_results(self, screen):
        """On a page that was opened since the phone last changed hands."""
        own = {win.number for win in self.ledger.own}
        if screen.document > self._handed_over and (others := set(screen.rounds) - own):
            return f"another player’s results: {screen.path} shows {sorted(others)}"
        return None

    def open(self, address):
        self.note(f"opens {address}")
        self.tab.open(address)

    def look(self):
        screen = self.tab.look()
        if fault := self._short_figure(screen) or self._anothers_results(screen):
            self._report(screen, fault)
        return screen

    def glance_at_other_tab(self):
        """It hears of this tab's wins a moment late, so only a figure that stays short counts."""
        if not self.other_tab or self.late_reply:
            return
        for _ in range(10 * _OTHER_TAB_LAG):
            if not (fault := self._short_figure(screen := self.other_tab.look())):
                return
            self.pause(0.1)
        self._report(screen, f"{fault}, in the other tab")

    def pause(self, seconds):
        self.tab.page.wait_for_timeout(1000 * seconds)

    def watch(self, until, seconds):
        """Gives the first screen that `until` accepts, if one comes in time."""
        end, interval = time.monotonic() + seconds, 0.05
        while not until(screen := self.look()):
            if time.monotonic() > end:
                return None
            self.pause(interval)
            interval = min(1.5 * interval, 0.3)
        return screen

    def reach(self, what, address, is_there, steps_from=lambda screen: None):
        """Gives a screen that `is_there`, taking steps towards it, and opening `address` if stuck.

        The line gets better with each try, as a train comes out of its tunnel.
        """
        taken = set()

        def is_settled(screen):
            if screen.is_ready and is_there(screen):
                return True
            steps = screen.is_ready and steps_from(screen)
            state = (screen.document, screen.path, screen.has_win_card, str(steps))
            if steps and state not in taken and self.tab.act(screen, steps):
                taken.add(state)
                self.note(f"on {screen.path}: {' '.join(map(str, steps[-1]))}")
            return screen.is_loaded and not screen.is_scripted

        for seconds in _PATIENCE:
            screen = self.watch(is_settled, seconds)
            if screen and screen.is_ready:
                return screen
            if not (screen and self.line.phase == "pages only"):
                self.set_phase(_BETTER[self.line.phase])
            if screen or not self.look().is_behind:
                self.open(address)
        raise Stuck(f"never reached {what}, and sees {self.look()}")

    def win_one(self, address, writes=False):
        """Win the next number of the set or the practice at `address`."""

        def win_on(screen):
            return Win(occasion_at(screen.path), screen.puzzle)

        def is_fresh(screen):
            is_done = screen.has_win_card or win_on(screen) in self._tapped & self.ledger.own
            return screen.puzzle and not is_done

        def steps_from(screen):
            if screen.puzzle:
                return [("follow", "onward")]
            return [("press", label) for label in markup.GO if label in screen.buttons]

        for _ in range(20):
            screen = self.reach(f"a board of {address}", address, is_fresh, steps_from)
            win = win_on(screen)
            writes = writes and win not in self.ledger.own
            if self.tab.act(screen, (answers.writing if writes else answers.tapping)(win.number)):
                break
        else:
            raise Stuck(f"the board takes no answer, on {screen}")
        self.note(f"{'writes' if writes else 'taps'} a win: {win}")
        self.totals["wins"] += win not in self.ledger.own
        self.ledger.add(win)
        if writes:
            self.watch(lambda now: now.has_win_card or now.puzzle != win.number, 1)
        else:
            self._tapped.add(win)

    def _report(self, screen, fault):
        """The story goes on, as it may have more to find."""
        if screen.path not in self.short_figures:
            self.short_figures[screen.path] = fault
            self.note(f"sees a {fault}")

    def _short_figure(self, screen):
        if not (claims := screen.claims()):
            return None
        occasion = self._today() if screen.path == "/" else occasion_at(screen.path)
        won = self.ledger.count(occasion) if occasion != "practice" else 0
        if won and (seen := (screen.document, won, *claims)) not in self._checked:
            self._checked.add(seen)
            self.totals["figures"] += 1
        if min(claims) < won:
            return f"short figure: {screen.path} shows {claims} after {won} wins"
        return None

    def _today(self):
        self.laptop.get("/today")
        return occasion_at(self.laptop.path)
