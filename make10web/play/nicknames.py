"""Nicknames and a room's title, which can be in any script."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

import regex
from confusable_homoglyphs import confusables

from make10web.user_input import BadInput

MAX_NICKNAME = 24
MAX_TITLE = 40
# Some control characters turn text backwards. But some scripts and emoji need joiners.
_CONTROLS = regex.compile(r"[[\p{Cc}\p{Cf}]--\p{Join_Control}]", regex.V1)
# No property marks the last three, which also draw nothing.
_UNSEEN = regex.compile(
    r"[\s\p{Default_Ignorable_Code_Point}\N{OBJECT REPLACEMENT CHARACTER}"
    r"\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}]"
)


def read_nickname(typed: str) -> str:
    if not (name := _read(typed, "nickname", MAX_NICKNAME)):
        raise BadInput("Type a nickname first.")
    return name


def read_title(typed: str) -> str:
    return _read(typed, "room’s title", MAX_TITLE)


def _read(typed: str, noun: str, longest: int) -> str:
    """It is empty unless some of it can be seen."""
    text = _CONTROLS.sub("", " ".join(unicodedata.normalize("NFC", typed).split())).strip()
    if not regex.search(r"[\pL\pN\pP\pS]", _UNSEEN.sub("", text)):
        return ""
    if len(text) > longest:
        raise BadInput(f"That is too long. Keep your {noun} to {longest} characters.")
    return text


def told_apart(name: str, others: Iterable[str]) -> str:
    """The second Sam is `Sam 2`, even if its `a` is Cyrillic."""
    taken = {look for other in others for look in _looks(other)}
    candidates = (f"{name} {n}" if n > 1 else name for n in count(1))
    return next(candidate for candidate in candidates if taken.isdisjoint(_looks(candidate)))


def alphabetical(name: str) -> str:
    """Neither case nor accents change a name's place in a list."""
    return regex.sub(r"\pM", "", unicodedata.normalize("NFKD", name)).casefold()


@lru_cache(4096)
def _looks(name: str) -> tuple[str, ...]:
    """As written and in lower case, since `I` passes for `l` and `i` doesn't."""
    seen = _UNSEEN.sub("", unicodedata.normalize("NFKD", name))
    return tuple("".join(map(_shape, text)).casefold() for text in (seen, seen.casefold()))


@lru_cache(4096)
def _shape(character: str) -> str:
    """The same text for all that Unicode lists as confusable with each other."""
    near = {character, *_confusable_with(character)}
    family = near.union(*map(_confusable_with, near))
    return min(family, key=lambda text: (not text.isascii(), not text.islower(), len(text), text))


def _confusable_with(text: str) -> list[str]:
    found = len(text) == 1 and confusables.is_confusable(text, greedy=True)
    return [_UNSEEN.sub("", each["c"]) for each in found[0]["homoglyphs"]] if found else []
