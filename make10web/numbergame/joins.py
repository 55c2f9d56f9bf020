"""Joins: writing neighbouring digits as one number. A rule's row says how many may join.

static/play/tiles.js has the same, and a test holds the two together.
"""

from make10web.numbergame.notation import LENGTHS, Numbers

_WORDS = {2: "two", **LENGTHS}


def joined(digits: Numbers, longest: int) -> int | None:
    """The number that some digits make side by side, if they may."""
    if len(digits) > longest or (len(digits) > 1 and digits[0] == 0):
        return None
    return int("".join(map(str, digits)))


def fault(digits: Numbers, longest: int) -> str | None:
    """Why they may not. It follows what was written."""
    if joined(digits, longest) is not None:
        return None
    if digits[0] == 0:
        return "starts with a zero, which isn’t allowed. Put a sign after the 0."
    if longest == 1:
        return "joins digits, and joins are off. Put a sign between them."
    return f"joins more than {_WORDS[longest]} digits. Put a sign between some of them."


def how_many(longest: int) -> str:
    return "Two" if longest <= 2 else "Two or more"
