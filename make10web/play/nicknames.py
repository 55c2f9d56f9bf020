"""Nicknames, which can be in any script."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from make10web.user_input import BadInput

MAX_NICKNAME = 24
_JOINERS = "\u200c\u200d"  # Invisible, but some scripts and emoji need them.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that draw nothing.


def read_nickname(typed: str) -> str:
    """Control characters go, among them those that would turn the text around it backwards."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    kept = (c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf") or c in _JOINERS)
    name = "".join(kept).strip()
    if not any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANKS for c in name):
        raise BadInput("Type a nickname first.")
    if len(name) > MAX_NICKNAME:
        raise BadInput(f"That is too long. Keep your nickname to {MAX_NICKNAME} characters.")
    return name


def told_apart(name: str, others: Iterable[str]) -> str:
    """The second Sam is `Sam 2`."""

    def look(text: str) -> str:
        seen = re.sub(f"[{_JOINERS}{_BLANKS}\ufe00-\ufe0f]", "", text)
        return " ".join(unicodedata.normalize("NFKC", seen).casefold().split())

    taken = set(map(look, others))
    candidates = (f"{name} {n}" if n > 1 else name for n in count(1))
    return next(candidate for candidate in candidates if look(candidate) not in taken)
