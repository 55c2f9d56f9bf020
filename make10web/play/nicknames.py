"""Nicknames and a room's title, which can be in any script."""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import count

import regex
from confusable_homoglyphs import confusables

from make10web.user_input import BadInput

MAX_NICKNAME = 24
MAX_TITLE = 40
_MARK = "\N{LEFT-TO-RIGHT MARK}"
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


@lru_cache(4096)
def alphabetical(name: str) -> str:
    """Neither case nor accents change a name's place in a list."""
    return regex.sub(r"\pM", "", unicodedata.normalize("NFKD", name)).casefold()


@lru_cache(4096)
def _looks(name: str) -> tuple[tuple[int, str], ...]:
    """Three readings, each to be compared only with its like.

    `I` passes for `l`, and `l` is the same letter as `L`, yet Ian looks nothing like Lan.
    """
    seen = _UNSEEN.sub("", unicodedata.normalize("NFKD", name))
    readings = seen, seen.casefold(), "".join(map(_as_latin, seen)).casefold()
    return tuple(enumerate("".join(map(_shape, reading)) for reading in readings))


def _shape(character: str) -> str:
    """The same text for all that Unicode lists as confusable with each other."""
    return min(_family(character), key=lambda text: (not text.isascii(), len(text), text))


def _as_latin(character: str) -> str:
    """The Latin capital that another script's passes for, if there is one."""
    latin = (text for text in _family(character) if regex.fullmatch("[A-Z]", text))
    return min(latin, default=character) if character.isupper() else character


@lru_cache(4096)
def _family(character: str) -> frozenset[str]:
    near = {character, *_confusables().get(character, ())}
    return frozenset(near.union(*(_confusables().get(text, ()) for text in near)))


@cache
def _confusables() -> dict[str, list[str]]:
    """The library keeps right-to-left letters between marks, where its own look-up misses them."""
    return {
        text.strip(_MARK): [each["c"].strip(_MARK) for each in alike]
        for text, alike in confusables.confusables_data.items()
    }
