"""A move as a page posts it. Moments and times are in tenths of a second."""

import re
from zlib import crc32

from wtforms import Field, HiddenField, StringField

from make10web.numbergame.hints import HINT_COUNT
from make10web.play import clock
from make10web.play.rounds import Move, Round, Timer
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
    elapsed = HiddenField()  # A script adds the round's clock at the tap,
    sent = HiddenField()  # its time of day as it sends,
    jumped = HiddenField()  # and whether that jumped “back” or “forward” during the round.

    @property
    def hints(self) -> int:
        return min(_number(self.hints_seen) or 0, HINT_COUNT)

    def as_move(self, round: Round, known: Timer | None) -> Move:
        now, elapsed, sent = clock.now(), _number(self.elapsed), _number(self.sent)
        tapped = (_number(self.started) or 0) + (elapsed or 0)
        fast_by = max(0, sent - now, tapped - now) if sent else 0
        if (started := _number(self.started)) is None:  # The first release posted only `elapsed`.
            started = max(1, now - (elapsed or 0))
            timer = known or Timer(started, started)
        else:
            shown = min(started, _number(self.shown) or started)
            shown, started = (max(1, min(moment - fast_by, now)) for moment in (shown, started))
            timer = Timer(shown, started, bool(self.dealt.data))
        # A phone that sleeps jumps forward too, but to the right time. An older script's clock
        # stopped at 0 if it went back.
        was_changed = (
            self.jumped.data == "back"
            or (self.jumped.data == "forward" and fast_by > clock.AGREE_WITHIN)
            or (sent and elapsed == 0)
        )
        at, hints = now if elapsed is None else min(timer.started + elapsed, now), self.hints
        if elapsed is None and not (self.action.data or round.win):
            hints = max(hints, len(round.hints))  # Made as it arrives, it follows them all.
        text = (self.guess.data or "").strip()
        id = crc32(f"{self.move.data or self.elapsed.data} {text}".encode())
        return Move("wrong", f"{id:x}", timer, at, hints, text, is_timed=not was_changed)


def _number(field: Field) -> int | None:
    return int(field.data) if re.fullmatch("[0-9]{1,12}", field.data or "") else None
