"""A move as a page posts it. Moments and times are in tenths of a second."""

import re
from zlib import crc32

from wtforms import Field, HiddenField, StringField

from make10web.numbergame.hints import HINT_COUNT
from make10web.play import clock, timers
from make10web.play.moves import Sent
from make10web.play.rounds import Round
from make10web.play.timers import Timer
from make10web.web.visitor import identity


class MoveForm(identity.PostForm):
    """The judge, not the form, checks the guess."""

    guess = StringField("Your answer")
    action = StringField()  # A guess, unless this is hint, give-up, impossible, skip, done or go.
    move = HiddenField()  # Its id.
    hints_seen = HiddenField()
    shown = HiddenField()
    started = HiddenField()
    dealt = HiddenField()
    elapsed = HiddenField()  # A script adds these three, which timers.Report explains.
    sent = HiddenField()
    jumped = HiddenField()

    @property
    def hints(self) -> int:
        return min(_number(self.hints_seen) or 0, HINT_COUNT)

    def as_sent(self, round: Round, known: Timer | None) -> Sent:
        report = timers.Report(
            _number(self.shown),
            _number(self.started),
            bool(self.dealt.data),
            _number(self.elapsed),
            _number(self.sent),
            self.jumped.data or "",
        )
        action, hints, text = self.action.data or "", self.hints, (self.guess.data or "").strip()
        if report.elapsed is None and not (action or round.win):
            hints = max(hints, len(round.hints))  # Made as it arrives, it follows them all.
        id = crc32(f"{self.move.data or self.elapsed.data} {text}".encode())
        return Sent(action, f"{id:x}", timers.timing(report, clock.now(), known), hints, text)


def _number(field: Field) -> int | None:
    return int(field.data) if re.fullmatch("[0-9]{1,12}", field.data or "") else None
