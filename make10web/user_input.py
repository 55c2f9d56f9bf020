"""Text as people type it, and the errors for text that can't be used."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from datetime import date

from make10web.words import listed

_SUPERSCRIPTS = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_LOOKALIKES = {
    "-": "‐‑‒–—―−➖ーｰ",
    "+": "➕",
    "*": "×·∙⋅•∗✕✖⨯",
    "/": "÷∕⁄➗・･",
    "!": "❗❕",
    "^": "ˆ",
    "[": "【「",
    "]": "】」",
    ",": "、､",
    ".": "。｡",
}
_INVISIBLE = ("Cf", "Mn", "Me")  # Marks from chat apps, and the trimmings of emoji.
_PLAIN = {fancy: plain for plain, fancies in _LOOKALIKES.items() for fancy in fancies}


class BadInput(ValueError):
    """A sentence that says what is wrong with what was typed, and how to mend it."""


class BadSetting(Exception):
    """A sentence for whoever hosts the site, about a setting or a file that it can't start with."""


def tidy(text: str) -> str:
    """Spell digits, signs and spaces in ASCII, so that `３²  − 1` becomes `3^(2) - 1`."""
    if text.isascii():
        return " ".join(text.split())
    text = _SUPERSCRIPTS.sub(lambda raised: f"^({unicodedata.normalize('NFKC', raised[0])})", text)
    return " ".join("".join(map(_plain, text)).split())


def visible(text: str) -> str:
    """Text as it was written, without padding."""
    shown = (c for c in text if unicodedata.category(c) not in _INVISIBLE)
    return " ".join("".join(shown).split())


def _plain(character: str) -> str:
    match unicodedata.category(character):
        case category if category in _INVISIBLE:
            return ""
        case "Nd":
            return str(unicodedata.decimal(character))
        case "No":  # NFKC would turn 5½ into 51/2.
            return character
    return _PLAIN.get(character) or unicodedata.normalize("NFKC", character)


def quoted(text: str) -> str:
    """Quote what was typed in a message, cut short if it is long."""
    return f"“{text}”" if len(text) <= 30 else f"“{text[:29]}…”"


def whole_number(text: str, name: str, lowest: int, highest: int) -> int:
    """Read a whole number such as `24`, `−5` or `1,000`. `name` starts the error's sentence."""
    span = f"from {lowest:,} to {highest:,}".replace("-", "−")
    plain = tidy(text)
    if not re.fullmatch(r"[+-]? ?([0-9]{1,40}|[0-9]{1,3}([, ][0-9]{3}){1,9})", plain):
        instead = f", not {quoted(text.strip())}" if plain else ""
        raise BadInput(f"{name} must be a whole number {span}{instead}.")
    number = int(re.sub("[, ]", "", plain))
    if not lowest <= number <= highest:
        raise BadInput(f"{name} is out of range. Choose a number {span}.")
    return number


def one_of(text: str, name: str, choices: Collection[str]) -> str | None:
    """Read one of some lower-case words, or nothing."""
    word = tidy(text).lower()
    if word and word not in choices:
        raise BadInput(f"There is no {name} called {quoted(word)}. Choose {listed(choices, 'or')}.")
    return word or None


def read_date(text: str, name: str) -> date:
    """Read `2026-12-25` or, with the day first as in Australia, `25/12/2026`."""
    parts = re.split(" ?[-/. ] ?", tidy(text))
    with suppress(ValueError, OverflowError):
        year, month, day = parts if len(parts[0]) == 4 else parts[::-1]
        return date(int(year) + 2000 * (len(year) == 2), int(month), int(day))
    raise BadInput(f"{name} must be a date, like 2026-12-25 or 25/12/2026.")
