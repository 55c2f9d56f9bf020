"""Every kind of button: how it is written, and what it does to the screen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

# The screen after a press, or None where the press isn't allowed.
Effect = Callable[[int], int | None]

_REAL_SIGNS = str.maketrans("-x/", "−×÷")
_RAISED_DIGITS = str.maketrans("23456789", "²³⁴⁵⁶⁷⁸⁹")
_TENS_COMPLEMENT = str.maketrans("123456789", "987654321")


@dataclass(frozen=True, eq=False)
class Kind:
    """In a spelling, # stands for the digits printed on the button."""

    label: str  # As in the game, and in JSON.
    name: str  # For addresses, where a + is easily lost.
    aliases: str  # What else people type, in lower case.
    effect: Callable[..., Effect] | None = None  # Given the printed digits.
    raisable: bool = False  # Whether [+] adds to those digits.

    @property
    def face(self) -> str:
        """The label with real signs."""
        return self.label.translate(_REAL_SIGNS).replace("+÷−", "+/−")


def _arithmetic(work: Callable[[int, int], int | None]) -> Callable[[str], Effect]:
    return lambda printed: partial(work, int(printed))


def _on_digits(change: Callable[..., str | int]) -> Callable[..., Effect]:
    """The sign is kept, and leading zeros fall away."""

    def effect(*printed: str) -> Effect:
        return lambda screen: (
            int(change(str(screen), *printed))
            if screen >= 0
            else -int(change(str(-screen), *printed))
        )

    return effect


def _divide(divisor: int, screen: int) -> int | None:
    return None if screen % divisor else screen // divisor


ADD = Kind("+#", "add#", "plus#", _arithmetic(lambda n, screen: screen + n), True)
DIVIDE = Kind("/#", "div#", ":# divide# divideby#", _arithmetic(_divide), True)
DIVIDE_NEGATIVE = Kind("/-#", "div-#", ":-# /(-#)", _arithmetic(lambda n, s: _divide(-n, s)), True)
POWER = Kind("x^#", "pow#", "^# x^(#) ^(#) *^# *^(#) x**# **#", _arithmetic(lambda n, s: s**n))
APPEND = Kind("#", "#", "append# insert#", _on_digits(str.__add__), True)
# These work on what the calculator remembers, so puzzle.py gives them their effects.
STORE = Kind("Store", "store", "store(hold)")
HOLD = Kind("Store(hold)", "hold", "")
RAISE = Kind("[+]#", "inc#", "[]# (+)# [+#]")  # In an address, [+]1 may arrive as “[ ]1”.

KINDS = (
    ADD,
    Kind("-#", "sub#", "minus#", _arithmetic(lambda n, screen: screen - n), True),
    Kind("x#", "mul#", "*# times#", _arithmetic(lambda n, screen: screen * n), True),
    Kind("x-#", "mul-#", "*-# x(-#) *(-#)", _arithmetic(lambda n, screen: screen * -n), True),
    DIVIDE,
    DIVIDE_NEGATIVE,
    APPEND,
    Kind("#=>#", "#to#", "#-># #># #=# #→# #⇒# #⟶# #➡# #➔#", _on_digits(str.replace), True),
    RAISE,
    POWER,
    Kind("+/-", "neg", "± +- -/+ /- negate sign", lambda: lambda screen: -screen),
    Kind("<<", "back", "« ≪ ⌫ del delete backspace", _on_digits(lambda d: d[:-1] or 0)),
    Kind("Sum", "sum", "", _on_digits(lambda digits: sum(map(int, digits)))),
    Kind("Reverse", "reverse", "rev", _on_digits(lambda digits: digits[::-1])),
    Kind(
        "<Shift", "shiftleft", "shift< leftshift shift← ←shift", _on_digits(lambda d: d[1:] + d[0])
    ),
    Kind("Shift>", "shiftright", ">shift rightshift shift→", _on_digits(lambda d: d[-1] + d[:-1])),
    Kind("Inv10", "inv10", "inv invert", _on_digits(lambda d: d.translate(_TENS_COMPLEMENT))),
    Kind("Mirror", "mirror", "", _on_digits(lambda digits: digits + digits[::-1])),
    STORE,
)


@dataclass(frozen=True)
class Button:
    kind: Kind
    printed: tuple[str, ...] = ()  # As text, since appending 00 is not appending 0.

    @property
    def label(self) -> str:
        return self._fill(self.kind.label)

    @property
    def name(self) -> str:
        return self._fill(self.kind.name)

    @property
    def face(self) -> str:
        """As it is drawn: `×−3`, `x²`."""
        if self.kind is POWER:
            return "x" + self.printed[0].translate(_RAISED_DIGITS)
        return "Hold Store" if self.kind is HOLD else self._fill(self.kind.face)

    def _fill(self, spelling: str) -> str:
        return spelling.replace("#", "{}").format(*self.printed)

    def raised(self, by: int) -> "Button":
        """The button as it reads once [+] has added `by` in all."""
        if not (by and self.kind.raisable):
            return self
        return Button(self.kind, tuple(str(int(digits) + by) for digits in self.printed))
