"""The wins that a player has made, and what the site therefore owes them."""

import re
from collections import Counter
from typing import NamedTuple

from tests.simulation import markup


class Win(NamedTuple):
    occasion: str  # `practice`, `day/2026-12-25`, `rush/CODE` or `race/CODE`.
    number: str

    def __str__(self):
        return f"{self.number} in {self.occasion}"


def occasion_at(path):
    """That of a board's address, or of its set's."""
    family, detail, *_ = [*path.split("/")[1:], "", ""]
    return {
        "play": "practice",
        "day": f"day/{detail}",
        "rush": f"rush/{detail}",
        "room": f"race/{detail}",
    }.get(family)


def stored_wins(progress):
    """Each win in `/progress.json`, with how many right answers are stored for it."""
    wins = Counter()
    for round in progress["rounds"]:
        occasion = "/".join(round["occasion"].split("/")[:2])
        wins[Win(occasion, round["puzzle"])] += len(round["answers"])
    return +wins


def _number_in(text, pattern):
    return max(map(int, re.findall(pattern, text)), default=0)


class Ledger:
    def __init__(self):
        self.answers = Counter()  # How often each win was ever made.
        self.own = set()  # Those of the player whom the phone now belongs to.
        self.on_laptop = set()  # Those that stayed behind when a linked phone was forgotten.
        self.is_handed_over = False
        self.untold = {}  # Those that a form let go without naming them, with its words.

    def add(self, win):
        self.answers[win] += 1
        self.own.add(win)

    def count(self, occasion):
        return sum(win.occasion == occasion for win in self.own)

    def join_laptop(self):
        self.own |= self.on_laptop

    def take_over(self, wins):
        """Whatever the phone had not let go of is now theirs too."""
        self.answers.update(win for win in wins if win not in self.own)
        self.own |= set(wins)
        self.is_handed_over = True

    def let_go(self, form_text, stored, is_linked):
        """The phone has left its player, by a form that said this while `stored` were stored."""
        named_rounds = _number_in(form_text, markup.NAMED_ROUNDS)
        named_waiting = _number_in(form_text, markup.NAMED_WAITING)
        waiting = self.own - set(stored)
        untold = waiting if len(waiting) > named_waiting else set()
        if is_linked:
            self.on_laptop |= self.own - waiting
        elif not untold and len(self.own) > named_rounds + named_waiting:
            untold = self.own
        self.untold |= dict.fromkeys(untold, form_text)
        self.own = set()

    def faults(self, on_phone, on_laptop):
        """What is wrong with the wins that are stored for each device."""
        for win in sorted(self.own - set(on_phone)):
            yield f"lost win: {win}"
        for win in sorted(self.on_laptop - set(on_laptop)):
            yield f"lost win: {win}, from the laptop"
        for win in sorted(set(self.untold) - set(on_phone) - set(on_laptop)):
            yield f"never named: {win}, gone after a form that said “{self.untold[win]}”"
        if self.is_handed_over:
            for win in sorted(set(on_phone) - self.own):
                yield f"another player’s win: {win}, stored for the card’s owner"
        for win, count in sorted((on_phone | on_laptop).items()):
            if count > self.answers[win]:
                yield f"stored too often: {win}, {count} times for {self.answers[win]} made"
