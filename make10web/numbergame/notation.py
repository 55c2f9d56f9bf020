"""How a game's numbers are written: as the digits on a carriage, or as a hand of cards."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement, product

from make10web.user_input import BadInput, quoted
from make10web.words import counted

Numbers = tuple[int, ...]

USUAL_LENGTH = 4
LENGTHS = {3: "three", 4: "four", 5: "five", 6: "six"}
CARDS = {"A": 1, "J": 11, "Q": 12, "K": 13}

# A carriage's plate has a few letters for its type, at one end: N5807, Car ONL 5971, 1001T.
_CARRIAGE_TYPE = re.compile(
    r"^((car|carriage|number|no)[ .:]+)*#? ?([a-z]{1,3}[ .-]{0,3})?(?=[0-9])"
    r"|(?<=[0-9]{3})[ -]?(?![ox]+$)[a-z]{1,2}$",
    re.IGNORECASE,
)
_LOOKALIKES = {"O": 0, "o": 0, "I": 1, "l": 1}
_CARD_NAMES = {"ACE": "A", "JACK": "J", "QUEEN": "Q", "KING": "K"}
_SEPARATORS = r"[ ,;./-]+"


@dataclass(frozen=True, eq=False)
class Notation:
    noun: str  # What one puzzle is called,
    piece: str  # and each of its numbers,
    source: str  # and what they are read from.
    holder: str  # One of those.
    label: str  # Over the box that they are typed in.
    field: str  # That box's name in an address,
    keyboard: str  # and the phone keyboard that suits it.
    example: str
    between: str  # What parts two numbers on a page.
    one_number: str  # A pattern that picks each of the puzzle's numbers out of an expression.
    letters: Mapping[str, int]
    read: Callable[[str, int], Numbers]  # Given the length that is expected.
    # Every puzzle of a length. Cookie format 1 depends on the order.
    deck: Callable[[int], Iterator[Numbers]]
    # A tile of the map holds the puzzles that start with the same few numbers.
    tile_numbers: int
    tile_width: int
    tile_title: str
    tile_caption: str

    def spell(self, numbers: Numbers) -> str:
        """`6140`, or `3 3 8 8`."""
        return self.between.join(map(str, numbers))

    def slug(self, numbers: Numbers) -> str:
        """`6140`, or `3-3-8-8`."""
        return self.spell(numbers).replace(" ", "-")

    def numbers_in(self, text: str) -> Numbers:
        """Those in a slug, or in an expression as it is printed."""
        return tuple(map(int, re.findall(self.one_number, text)))


class OtherLength(BadInput):
    """It is a slip, unless it was meant as a puzzle of another length."""

    def __init__(self, message: str, numbers: Numbers) -> None:
        super().__init__(message)
        self.numbers = numbers


def _read_carriage(text: str, length: int) -> Numbers:
    digits = re.sub(_SEPARATORS, "", _CARRIAGE_TYPE.sub("", text))
    if not re.search("[0-9]", digits):
        raise BadInput("Type the number in digits, like 6140.")
    if not re.fullmatch(f"[0-9]{{{length}}}", digits):
        for letter in re.findall("(?<![A-Za-z])[OoIl](?=[OoIl]*[0-9])|(?<=[0-9])[OoIl]", text)[:1]:
            raise BadInput(
                f"{quoted(letter)} is a letter. Did you mean the digit {_LOOKALIKES[letter]}, "
                f"and not the letter {letter}? Check the number."
            )
    if stray := re.search("[^0-9]", digits):
        if stray[0].isalpha():
            raise BadInput(
                f"{quoted(stray[0])} is a letter. Only a carriage’s type can be letters, "
                "and it goes at one end, like N5807."
            )
        wanted = f"the {LENGTHS[length]} digits, like {'614052'[:length]}"
        raise BadInput(f"{quoted(stray[0])} isn’t a digit. Type just {wanted}.")
    numbers = tuple(map(int, digits))
    if len(numbers) != length:
        wanted = "A carriage number has" if length == USUAL_LENGTH else "You are playing with"
        message = f"That has {counted(len(numbers), 'digit')}. {wanted} {LENGTHS[length]}."
        raise OtherLength(message, numbers) if len(numbers) in LENGTHS else BadInput(message)
    return numbers


def _read_hand(text: str, length: int) -> Numbers:
    words = [_CARD_NAMES.get(word, word) for word in re.split(_SEPARATORS, text.upper()) if word]
    if len(words) == 1 and re.fullmatch("[0-9AJQK]+", words[0]):
        # Run together, four characters are four numbers. With more, only a 10 among cards is plain.
        packed = words[0]
        words = list(packed) if len(packed) <= length else re.findall("10|.", packed)
        could_pair = re.search("[0-9]{2}", " ".join(packed.split("10")))
        if len(packed) > length and (packed.isdigit() or (could_pair and len(words) != length)):
            raise BadInput(
                f"{quoted(packed)} could be split in more than one way. "
                "Put spaces between the four numbers, like 1 12 3 4."
            )
    for word in words:
        if word not in CARDS and not re.fullmatch("[0-9]+", word):
            raise BadInput(f"{quoted(word)} isn’t a number or a card. Use 0 to 99, A, J, Q or K.")
    numbers = tuple(CARDS.get(word) or int(word) for word in words)
    if len(numbers) != length:
        raise BadInput(f"That has {counted(len(numbers), 'number')}. A hand has four.")
    if max(numbers) > 99:
        raise BadInput(f"{max(numbers)} is too big. Each number can be from 0 to 99.")
    return numbers


CARRIAGE = Notation(
    noun="number",
    piece="digit",
    source="carriage",
    holder="carriage",
    label="Carriage number",
    field="number",
    keyboard="numeric",
    example="6140",
    between="",
    one_number="[0-9]",
    letters={},
    read=_read_carriage,
    deck=lambda length: product(range(10), repeat=length),
    tile_numbers=2,
    tile_width=10,
    tile_title="{0}00 to {0}99",
    tile_caption="Each square is a hundred numbers: 6140 is in row 6x, column x1.",
)
HAND = Notation(
    noun="hand",
    piece="card",
    source="cards",
    holder="hand",
    label="Your four cards or numbers",
    field="numbers",
    keyboard="text",
    example="3 3 8 8",
    between=" ",
    one_number="[0-9]+",
    letters=CARDS,
    read=_read_hand,
    deck=lambda length: combinations_with_replacement(range(1, 14), length),
    tile_numbers=1,
    tile_width=46,
    tile_title="Lowest card {0}",
    tile_caption="Each strip holds the hands with that lowest card.",
)
