"""A challenge: a friend's time to beat on one puzzle."""

import re
from dataclasses import dataclass, field
from typing import Literal

from make10web.numbergame.notation import Numbers
from make10web.play.clock import LONGEST
from make10web.play.occasions import CHALLENGE, Occasion
from make10web.user_input import BadInput

# A link's code stirs its number, so that nobody reads it by accident. Links depend on all this.
LETTERS, STIR = "bcdfghjklmnpqrstvwxz", 791_083_517
_CODE_LENGTHS = {4: 7, 3: 8, 5: 9, 6: 10}  # For each count of numbers, since 523 isn't 0523.


Duel = Literal["won", "lost", "level", "own", "level or own", "void", "given up"]


@dataclass(frozen=True)
class Challenge:
    time: int
    helped: bool = False
    is_reply: bool = field(default=False, compare=False)  # It answers another.

    @property
    def query(self) -> dict[str, object]:
        seconds = f"{self.time // 10}.{self.time % 10}".removesuffix(".0")
        flags = {"helped": self.helped, "reply": self.is_reply}
        return {"beat": seconds} | {name: 1 for name, is_set in flags.items() if is_set}


def decide(theirs: Challenge, own: Challenge | None, won_on: Occasion) -> Duel:
    """A link with the player's very own time may be the one that they sent.

    A win in a challenge is sent as a reply, and any other as a challenge. A day's can be either.
    """
    if not own:
        return "void"
    if own == theirs and won_on.shares == "address":
        return "level or own"
    if own == theirs and theirs.is_reply == (won_on == CHALLENGE):
        return "own"
    return "level" if own.time == theirs.time else "won" if own.time < theirs.time else "lost"


def read(beat: str, helped: bool, is_reply: bool) -> Challenge | None:
    if not beat:
        return None
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,3})?", beat):
        raise BadInput("The time to beat must be a number of seconds, like 42.5. Check the link.")
    return Challenge(min(round(float(beat) * 10), LONGEST), helped, is_reply)


def hide(numbers: Numbers) -> str:
    base, size = len(LETTERS), _CODE_LENGTHS[len(numbers)]
    stirred = (int("".join(f"{number:02}" for number in numbers)) + 1) * STIR % base**size
    return "".join(LETTERS[stirred // base**place % base] for place in range(size))


def uncover(code: str) -> Numbers:
    for count, size in _CODE_LENGTHS.items():
        if re.fullmatch(f"[{LETTERS}]{{{size}}}", code):
            base = len(LETTERS)
            stirred = sum(LETTERS.index(letter) * base**place for place, letter in enumerate(code))
            plain = stirred * pow(STIR, -1, base**size) % base**size - 1
            if 0 <= plain < 100**count:
                return tuple(map(int, re.findall("..", f"{plain:0{2 * count}}")))
    raise BadInput("This challenge’s link is damaged. Ask your friend to send it again.")
