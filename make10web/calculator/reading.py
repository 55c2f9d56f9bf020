"""Reading a puzzle as people type it."""

import re

from make10web.calculator.buttons import (
    DIVIDE,
    DIVIDE_NEGATIVE,
    KINDS,
    POWER,
    RAISE,
    Button,
)
from make10web.calculator.puzzle import LARGEST, MAX_BUTTONS, MAX_DIGITS, MAX_MOVES, PLACES, Portal
from make10web.user_input import BadInput, one_of, quoted, tidy, whole_number

MAX_TYPED = 300

_SPELLINGS = {
    spelling: kind
    for kind in KINDS
    for spelling in (kind.label.lower(), kind.name, *kind.aliases.split())
}
_MOST_WORDS = 5  # As in “[ + ] 1”, or “x ( - 3 )”.


def read_screen(typed: str, name: str) -> int:
    return whole_number(typed, f"The {name}", -LARGEST, LARGEST)


def read_moves(typed: str) -> int:
    return whole_number(typed, "The number of moves", 0, MAX_MOVES)


def read_hold(typed: str) -> bool:
    """Whether holding Store is free."""
    return one_of(typed, "kind of hold", ("free", "move")) == "free"


def sequel_labels(typed: str) -> list[str]:
    found = re.findall(r"\bDEL(?:ETE)?\b|\bINSERT ?[0-9]{1,6}\b", tidy(typed[:MAX_TYPED]).upper())
    return list(dict.fromkeys(found))


def sequel_note(typed: str) -> str:
    """For an impossible level whose labels mean something else in the game's sequel."""
    readings = [
        f"{label} as {label[6:].strip()}, which goes on the end"
        if label.startswith("INSERT")
        else f"{label} as <<, which drops the last digit"
        for label in sequel_labels(typed)
    ]
    if not readings:
        return ""
    return (
        f"We read {', and '.join(readings)}. "
        "In the game’s sequel such a button acts at a place that you choose, "
        "and the sequel isn’t covered."
    )


def read_buttons(typed: str) -> tuple[Button, ...]:
    """Buttons with commas between them, or just spaces: `x 2 +3` is two."""
    if len(typed) > MAX_TYPED:
        raise BadInput(f"That is too long. Keep the buttons to {MAX_TYPED} characters.")
    buttons = []
    for piece in re.split("[,;]", tidy(typed.replace("\n", ",")).rstrip(".")):
        words = piece.split()
        while words:
            button, words = _first_button(words)
            buttons.append(button)
    different = tuple(dict.fromkeys(buttons))
    if not different:
        raise BadInput("Add the level’s buttons, like +3, ×2 or Reverse.")
    if len(different) > MAX_BUTTONS:
        raise BadInput(f"That is {len(different)} buttons. The most is {MAX_BUTTONS}.")
    return different


def _first_button(words: list[str]) -> tuple[Button, list[str]]:
    """The button that takes up the most words, and the words left over."""
    for length in range(min(len(words), _MOST_WORDS), 0, -1):
        written = " ".join(words[:length])
        text = re.sub("(?<![0-9]) | (?![0-9])", "", written.lower())  # “1 2” is never 12.
        if re.fullmatch(r"\+-[0-9]+", text):
            raise BadInput(f"{quoted(written)} could be one button or two. Write -3, or +/-, 3.")
        if "#" not in text and text in _SPELLINGS:
            return Button(_SPELLINGS[text]), words[length:]
        if "#" not in text and (kind := _SPELLINGS.get(re.sub("[0-9]+", "#", text))):
            button = Button(kind, tuple(re.findall("[0-9]+", text)))
            return _checked(button, quoted(written)), words[length:]
    if words[0].lower() == "shift":
        raise BadInput(f"{quoted(words[0])} needs its direction. Write <Shift or Shift>.")
    if f"{words[0].lower()}#" in _SPELLINGS:
        raise BadInput(f"{quoted(words[0])} needs a number after it, like {words[0]}2.")
    raise BadInput(
        f"There is no button called {quoted(words[0])}. "
        "Write each as the game does, with commas between: +3, ×2, 31=>00, Reverse."
    )


def _checked(button: Button, written: str) -> Button:
    kind, numbers = button.kind, list(map(int, button.printed))
    if max(map(len, button.printed)) > MAX_DIGITS:
        raise BadInput(f"{written} is too long. A button’s number has up to six digits.")
    if kind in (DIVIDE, DIVIDE_NEGATIVE) and numbers == [0]:
        raise BadInput(f"{written} divides by zero. Check that button.")
    if kind is RAISE and numbers == [0]:
        raise BadInput(f"{written} would add nothing. Check that button.")
    if kind is POWER and not 2 <= numbers[0] <= 9:
        raise BadInput(f"{written} is out of range. Powers go from x^2 to x^9.")
    # Leading zeros matter only where digits are appended or replaced.
    return button if kind.label.startswith("#") else Button(kind, (str(numbers[0]),))


def read_portal(typed: str) -> Portal | None:
    text = tidy(typed).lower()
    if text in ("", "none"):
        return None
    places = re.fullmatch("([0-9]{1,9}) ?(?:-|->|=>|→|>|,|to| ) ?([0-9]{1,9})", text)
    if not places:
        raise BadInput(
            f"The portal {quoted(text)} needs two places: where a digit goes in, and where it "
            "comes out. 3-0 is from the thousands to the units."
        )
    portal = Portal(int(places[1]), int(places[2]))
    if max(portal) >= MAX_DIGITS:
        raise BadInput(f"The portal {quoted(text)} is off the screen, whose places go from 0 to 5.")
    if portal.exit >= portal.entrance:
        fault = "runs upward" if portal.exit > portal.entrance else "goes nowhere"
        raise BadInput(
            f"A portal from the {PLACES[portal.entrance]} to the {PLACES[portal.exit]} {fault}. "
            "A digit must come out to the right of where it goes in."
        )
    return portal
