"""Reading a guess. This is grammar only: the judge decides what is allowed and what it makes."""

import re
from functools import lru_cache
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from make10web.numbergame import operators as op
from make10web.user_input import BadInput, quoted, tidy

MAX_GUESS = 200

_GRAMMAR = Lark(
    r"""
    ?sum: product
        | "+" product          -> bracketed
        | sum "+" product      -> add
        | sum "−" product      -> subtract
    ?product: signed
        | product "×" signed   -> multiply
        | product "÷" signed   -> divide
        | product power        -> implied
    ?signed: power
        | "−" signed           -> negate
    ?power: rooted
        | rooted "^" signed    -> power
    ?rooted: tight
        | "√" under_root       -> root
    ?under_root: rooted
        | "−" under_root       -> negate
    ?tight: NUMBER             -> number
        | "(" sum ")"          -> bracketed
        | "sqrt(" sum ")"      -> root
        | tight "!"            -> factorial

    NUMBER: /[0-9]*\.[0-9]+|[0-9]+\.?|[AJQK]/i
    %ignore " "
    """,
    start="sum",
    parser="lalr",
    lexer="basic",
    propagate_positions=True,
)
_OPERATORS: dict[str, op.Operator] = {
    "add": op.ADD,
    "subtract": op.SUBTRACT,
    "multiply": op.MULTIPLY,
    "implied": op.MULTIPLY,
    "divide": op.DIVIDE,
    "power": op.POWER,
    "negate": op.NEGATE,
    "root": op.ROOT,
    "factorial": op.FACTORIAL,
}
_VALUE = re.compile("−? ?[0-9][0-9,]*")
_SYMBOLS = str.maketrans("-*/:[]{}", "−×÷÷()()")


class Typed(NamedTuple):
    """A part of a guess: a number or card, or an operator and what it works on."""

    text: str
    operator: op.Operator | None = None
    operands: tuple["Typed", ...] = ()


def standardise(guess: str) -> list[str]:
    """Its lines of working. `… = 10`, `10 = …` and `… =` all mean just the one line."""
    sides = _sides(guess)
    workings = [side for side in sides if not _VALUE.fullmatch(side)] or sides[:1]
    if not workings:
        raise BadInput("Type your answer first, using every number once.")
    return workings


def stated_values(guess: str) -> list[str]:
    """What it says that it makes."""
    values = filter(_VALUE.fullmatch, _sides(guess))
    return [re.sub("[ ,]", "", value) for value in values]


def _sides(guess: str) -> list[str]:
    """Each side of its “=” signs, with each sign spelt in the one way that the grammar knows."""
    text = tidy(guess[: MAX_GUESS + 1])
    if max(len(guess), len(text)) > MAX_GUESS:
        raise BadInput(f"That is too long. Keep it to {MAX_GUESS} characters.")
    text = text.replace("**", "^").translate(_SYMBOLS)
    text = re.sub(r"(?i)sqrt ?(\(?)", lambda word: "sqrt(" if word[1] else "√", text)
    text = re.sub(r"(?i)(?<![b-il-pr-z])x(?![b-il-prt-z])", "×", text)  # But not the x in “six”.
    text = text.removesuffix(".")  # Phones add a full stop after two spaces.
    return [side.strip() for side in text.split("=") if side.strip()]


@lru_cache(256)  # A move is judged, and then its result reads it again.
def parse(text: str) -> Typed:
    """Read standardised text."""
    try:
        return _read(_GRAMMAR.parse(text), text)
    except UnexpectedCharacters as error:
        stray = re.split("(?<=.)(?![A-Za-z])", text[error.pos_in_stream :])[0]
        raise BadInput(
            f"{quoted(stray)} can’t be used here. Stick to numbers, + − × ÷ and brackets."
        ) from None
    except UnexpectedToken as error:
        raise BadInput(_misplaced(error.token, text)) from None


def _misplaced(token: Token, text: str) -> str:
    at_end = token.type == "$END"
    before = (text if at_end else text[: token.start_pos]).strip()
    place = quoted(before if len(before) <= 12 else "…" + before[-11:])
    if not before:
        return f"An answer can’t start with {quoted(token)}. Start with a number or a bracket."
    if before[-1] in "+−×÷^√(":
        return f"A number is missing after {place}. Add one, or delete the “{before[-1]}”."
    if at_end:
        return f"A bracket is still open after {place}. Close it with “)”."
    return f"The “)” after {place} closes nothing. Delete it, or add a “(” before it."


def _read(tree: Tree[Token], text: str) -> Typed:
    written = text[tree.meta.start_pos : tree.meta.end_pos]
    parts = [child for child in tree.children if isinstance(child, Tree)]
    if tree.data == "number":
        return Typed(written)
    if tree.data == "bracketed":
        return _read(parts[0], text)
    if tree.data == "implied":
        _check_implied(parts[0], parts[1], text)
    return Typed(written, _OPERATORS[tree.data], tuple([_read(part, text) for part in parts]))


def _check_implied(left: Tree[Token], right: Tree[Token], text: str) -> None:
    """`2(3+2)` is plainly a product. `1 0`, `6÷2(1+2)` and `2^3(4)` could be read two ways."""
    before = text[left.meta.start_pos : left.meta.end_pos]
    after = text[right.meta.start_pos : right.meta.end_pos]
    if before[-1] not in ")!" and after[0] not in "(√s":
        first, second = re.split("[^0-9A-Za-z.]", before)[-1], re.split("[^0-9A-Za-z.]", after)[0]
        raise BadInput(
            f"A sign is missing between {quoted(first)} and {quoted(second)}. Put one in, like +."
        )
    if left.data == "divide" or (after[0] == "(" and re.search(r"[\^√][ −]*\w+$", before)):
        raise BadInput(
            f"{quoted(before + after)} can be read in two ways. "
            f"Put × before {quoted(after)}, with brackets if you need them."
        )
