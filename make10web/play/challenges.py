"""A challenge: a friend's time to beat on one puzzle."""

import re
from dataclasses import dataclass, field

from make10web.numbergame.notation import COUNT, Numbers
from make10web.play.clock import LONGEST
from make10web.user_input import BadInput

# A link's code stirs its number, so that nobody reads it by accident. Links depend on all this.
LETTERS, LENGTH, STIR = "bcdfghjklmnpqrstvwxz", 7, 791_083_517
_CODES = len(LETTERS) ** LENGTH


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


def read(beat: str, helped: bool, is_reply: bool) -> Challenge | None:
    if not beat:
        return None
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,3})?", beat):
        raise BadInput("The time to beat must be a number of seconds, like 42.5. Check the link.")
    return Challenge(min(round(float(beat) * 10), LONGEST), helped, is_reply)


def hide(numbers: Numbers) -> str:
    stirred = (int("".join(f"{number:02}" for number in numbers)) + 1) * STIR % _CODES
    base = len(LETTERS)
    return "".join(LETTERS[stirred // base**place % base] for place in range(LENGTH))


def uncover(code: str) -> Numbers:
    if re.fullmatch(f"[{LETTERS}]{{{LENGTH}}}", code):
        stirred = sum(LETTERS.index(c) * len(LETTERS) ** place for place, c in enumerate(code))
        plain = stirred * pow(STIR, -1, _CODES) % _CODES - 1
        if 0 <= plain < 100**COUNT:
            return tuple(map(int, re.findall("..", f"{plain:0{2 * COUNT}}")))
    raise BadInput("This challenge’s link is damaged. Ask your friend to send it again.")
