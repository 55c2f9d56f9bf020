"""Codes that people read aloud and type."""

import re
import secrets

from make10web.user_input import tidy

# No vowels or digits that pass for them, so no words. No two look alike or rhyme.
ALPHABET = "CHJLMQRSWXZ26789"


def new_code(length: int) -> str:
    """Each character is four bits."""
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_code(typed: str) -> str:
    """Case, spaces and dashes don't matter, and a pasted link will do."""
    last_part = tidy(typed[:200]).partition("?")[0].rstrip("/.").rpartition("/")[2]
    return re.sub("[^A-Z0-9]", "", last_part.upper())


def in_groups(code: str) -> str:
    """In halves, or in fours if those would be too long to hold in mind."""
    size = len(code) // 2 if len(code) <= 10 else 4
    return "-".join(code[start : start + size] for start in range(0, len(code), size))
