"""One of the phone's tabs: what is on its screen, and doing things to it."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Error

from tests.simulation import markup

_SOURCE = Path(__file__).with_name("in_page.js").read_text("utf-8")
IN_PAGE = f"{{ {_SOURCE}\nwindow.simulated = makePlayer({json.dumps(markup.SELECTORS)}); }}"
NICKNAME = "Rider"
_BETWEEN_PAGES = "navigated|(execution|find) context|Not attached"


@dataclass
class Screen:
    """As `look` in in_page.js gives it. With no fields, it is between pages."""

    document: float = 0
    path: str = ""
    is_loaded: bool = False
    is_scripted: bool = False
    is_kept: bool = False
    is_behind: bool = False
    has_notice: bool = False
    puzzle: str | None = None
    has_win_card: bool = False
    has_train: bool = False
    figures: list = field(default_factory=list)
    standings: list = field(default_factory=list)
    rounds: list = field(default_factory=list)
    shares: list = field(default_factory=list)  # Each one's label and link.
    folds: list = field(default_factory=list)
    buttons: dict = field(default_factory=dict)  # Each one's label, and the words of its form.
    waiting: int = 0

    @property
    def is_ready(self):
        return self.is_loaded and self.is_scripted

    @property
    def is_from_server(self):
        return self.is_ready and not self.is_kept

    def claims(self):
        """Each count of wins that a player could share from here, or would take for the truth."""
        links = [link for label, link in self.shares if label.startswith(markup.SHARE)]
        if not self.is_from_server or self.puzzle or (self.has_notice and not links):
            return []
        texts = self.figures + [row for row in self.standings if NICKNAME in row]
        found = [re.search(markup.FIGURE, text) for text in texts]
        found += [re.search(markup.SHARED_FIGURE, link) for link in links]
        counts = [int(match[match.lastindex]) for match in found if match]
        return counts or [0] * self.has_train  # A day that hasn't begun has only its train.


class Tab:
    def __init__(self, page):
        self.page, self._session = page, page.context.new_cdp_session(page)

    def look(self):
        """While a page is on its way, the browser keeps this waiting."""
        return Screen(**self.run("window.simulated?.look()") or {})

    def act(self, screen, steps, *unchanged):
        """Gives whether it was done, which it isn't if the screen has moved on."""
        names = ("document", "path", "puzzle", "has_win_card", *unchanged)
        seen = {name: getattr(screen, name) for name in names}
        return self.run(f"window.simulated?.act({json.dumps(seen)}, {json.dumps(steps)})")

    def run(self, script):
        """Playwright's `evaluate` can wait for ever on a page that Back and Forward have kept."""
        options = {"expression": script, "returnByValue": True, "userGesture": True}
        try:
            reply = self._session.send("Runtime.evaluate", options)
        except Error as error:
            if re.search(_BETWEEN_PAGES, error.message, re.IGNORECASE):
                return None
            raise
        assert "exceptionDetails" not in reply, reply["result"]
        return reply["result"].get("value")

    def open(self, address, milliseconds=30_000):
        with suppress(Error):  # The screen shows what came of it.
            self.page.goto(address, wait_until="commit", timeout=milliseconds)

    def reload(self):
        with suppress(Error):
            self.page.reload(wait_until="commit")

    def go_back(self):
        self.run("history.back()")
