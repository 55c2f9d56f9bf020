import pytest

from make10web.numbergame.reading import read_numbers, read_terms
from make10web.numbergame.rules import GAME_24, MAKE_10
from make10web.user_input import BadInput


@pytest.mark.parametrize(
    "typed",
    [
        "6 - 1 - 4 - 0",
        "6–1–4–0",
        "6.1.4.0",
        "6,140",
        "61 40",
        "D-6140",
        "#6140",
        "6140.",
        "No. 6140",
        "6140T",
        "Car D6140",
        "carriage no. 6140 n",
    ],
)
def test_a_carriage_number_can_be_typed_in_many_ways(typed):
    assert read_numbers(MAKE_10, typed) == (6, 1, 4, 0)


@pytest.mark.parametrize(
    "typed", ["A 10 J K", "a10jk", "1;10;11;13", "ace, 10, jack, king", "1.10.11.13"]
)
def test_a_hand_can_be_typed_in_many_ways(typed):
    assert read_numbers(GAME_24, typed) == (1, 10, 11, 13)


@pytest.mark.parametrize(
    ("game", "typed", "words"),
    [
        (MAKE_10, " ", "Type a number first"),
        (MAKE_10, "614", "has 3 digits"),
        (MAKE_10, "−6140", "Negative"),
        (MAKE_10, "6 -1 4 0", "Negative"),
        (MAKE_10, "61.40", "decimal point"),
        (MAKE_10, "614O", "the letter O?"),
        (MAKE_10, "O123", "the letter O?"),
        (MAKE_10, "l234", "the digit 1"),
        (GAME_24, "AKQJ2", "has 5 numbers"),
        (GAME_24, "AKQ23", "more than one way"),
        (MAKE_10, "6+1+4+0", "“+” isn’t a digit"),
        (MAKE_10, "614²", "isn’t a digit"),
        (MAKE_10, "6" * 5000, "too long"),
        (GAME_24, "10 10 4", "has 3 numbers"),
        (GAME_24, "11234", "more than one way"),
        (GAME_24, "3 3 -8 8", "Negative"),
        (GAME_24, "1/2 3 4", "fractions"),
        (GAME_24, "3 3 8 Z", "“Z” isn’t a number or a card"),
        (GAME_24, "100 2 3 4", "100 is too big"),
    ],
)
def test_each_mistake_gets_its_own_sentence(game, typed, words):
    with pytest.raises(BadInput) as error:
        read_numbers(game, typed)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("typed", "target"), [("", 10), (" −5 ", -5), ("1,000", 1000), ("２４", 24)]
)
def test_a_target_can_be_typed_in_many_ways(typed, target):
    assert read_terms(MAKE_10, typed, [], []).target == target


@pytest.mark.parametrize(
    ("game", "target", "on", "off", "words"),
    [
        (MAKE_10, "10000", "", "", "out of range"),
        (MAKE_10, "1.5", "", "", "whole number"),
        (MAKE_10, "", "cube", "", "no rule called “cube”"),
        (MAKE_10, "", "sqrt", "SQRT", "both on and off"),
        (GAME_24, "", "join", "", "Make 10 only"),
    ],
)
def test_bad_terms_are_named(game, target, on, off, words):
    with pytest.raises(BadInput, match=words):
        read_terms(game, target, [on], [off])
