"""Bans: what players can agree to do without. Each is a row."""

from collections.abc import Callable
from dataclasses import dataclass

from make10web.numbergame.arithmetic import Value
from make10web.numbergame.operators import ADD, DIVIDE, MULTIPLY, SUBTRACT, Binary


@dataclass(frozen=True)
class Ban:
    label: str  # It follows “without”.
    example: str
    fault: str  # What a step that breaks it does.
    operator: Binary | None = None  # It forbids this between two values,
    forbids: Callable[[Value], bool] | None = None  # or any step that has such a value.

    @property
    def reason(self) -> str:
        """It follows the step."""
        return f"{self.fault}, and that is banned here. Find another way."


BANS = {
    "plus": Ban("adding", "2+3", "adds", ADD),
    "minus": Ban("subtracting", "5−2", "subtracts", SUBTRACT),
    "times": Ban("multiplying", "2×3", "multiplies", MULTIPLY),
    "divide": Ban("dividing", "6÷2", "divides", DIVIDE),
    "negatives": Ban(
        "negatives", "3−5 is below 0", "goes below zero", forbids=lambda value: value[0] < 0
    ),
    "fractions": Ban(
        "fractions", "1÷2 isn’t whole", "makes a fraction", forbids=lambda value: value[1] > 1
    ),
}
