"""A move as a page posts it. Moments and times are in tenths of a second."""

import re
from zlib import crc32

from flask import request

from make10web.numbergame.hints import HINT_COUNT
from make10web.play import clock, timers
from make10web.play.moves import Sent
from make10web.play.rounds import Round
from make10web.play.timers import Timer


class MoveForm:
    """Nothing here can be invalid: the judge checks the guess, and a bad number counts as none."""

    def __init__(self) -> None:
        self._posted = posted = request.form.to_dict()
        self.guess = posted.get("guess")
        self.action = posted.get("action", "")  # Or hint, give-up, impossible, skip, done or go.
        self.token = posted.get("csrf_token", "")
        self.hints = hints_in(posted.get("hints_seen"))
        self.has_clock = bool(posted.get("started"))

    def as_sent(self, round: Round, known: Timer | None) -> Sent:
        field = self._posted.get
        report = timers.Report(
            _number(field("shown")),
            _number(field("started")),
            bool(field("dealt")),
            _number(field("elapsed")),
            _number(field("sent")),
            field("jumped", ""),
        )
        hints, text = self.hints, (self.guess or "").strip()
        if report.elapsed is None and not (self.action or round.win):
            hints = max(hints, len(round.hints))  # Made as it arrives, it follows them all.
        id = crc32(f"{field('move') or field('elapsed')} {text}".encode())
        return Sent(self.action, f"{id:x}", timers.timing(report, clock.now(), known), hints, text)


def hints_in(typed: str | None) -> int:
    return min(_number(typed) or 0, HINT_COUNT)


def _number(typed: str | None) -> int | None:
    return int(typed) if typed and re.fullmatch("[0-9]{1,12}", typed) else None
