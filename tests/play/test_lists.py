import pytest

from make10web.numbergame.rules import GAME_24, MAKE_10
from make10web.play.lists import read_list
from make10web.user_input import BadInput


def read(game, typed):
    numbers, notes = read_list(game.usual, typed)
    return " ".join(map(game.notation.slug, numbers)), " ".join(notes)


@pytest.mark.parametrize(
    "marker",
    [
        "(1) ",
        "a) ",
        "(b)\t",
        "Q1. ",
        "Q1 ",
        "Question 2: ",
        "#3 ",
        "iv. ",
        "A. ",
        "\uf0b7\t",
        "o\t",
    ],
)
def test_a_lists_markers_are_passed_over(marker):
    assert read(MAKE_10, f"{marker}6140\n{marker}N5807") == ("6140 5807", "")


@pytest.mark.parametrize(
    ("typed", "held", "said"),
    [
        ("1\t127", "0127", "127 as 0127"),
        ("1\t6140\r\n2\t127\r\n3\t\r\n4\t5", "6140 0127 0005", "the row numbers"),
        ("6140\n127", "6140 0127", "127 as 0127"),
        ("6140\t127\n7544\t5555", "6140 0127 7544 5555", "127 as 0127"),
        ("Year 8 homework\nNo.\tNumber\n1\t6140", "6140", "“Year 8 homework”, “No. Number” and"),
        ('"1","6140"\n"2","127"', "6140 0127", "the row numbers"),
        ("1 6140\n2 127", "6140 0127", "the row numbers"),
        ("Easy\n6140\nHard\n7544", "6140 7544", "“Easy” and “Hard”"),
        ("1\t6140\tEasy", "6140", "“Easy”"),
        ("1\t6\t1\t4\t0", "6140", "the row numbers"),
    ],
)
def test_what_is_left_out_or_padded_is_said(typed, held, said):
    found, notes = read(MAKE_10, typed)
    assert (found, said in notes) == (held, True)


@pytest.mark.parametrize(
    ("game", "typed", "held"),
    [
        (MAKE_10, '"6140","7544"\n“0123”\n\'0127\n="0042"', "6140 7544 0123 0127 0042"),
        (MAKE_10, "6\t1\t4\t0\n7\t5\t4\t4", "6140 7544"),
        (MAKE_10, "1,127\n2,345", "1127 2345"),
        (GAME_24, "1 2 3 4\n2 3 4 5", "1-2-3-4 2-3-4-5"),
        (GAME_24, "1\t2\t3\t4\nA\tJ\tQ\tK\nQ\t1\t2\t3", "1-2-3-4 1-11-12-13 12-1-2-3"),
        (GAME_24, "Q1. 8 4 7 1\na) Q 2 3 4\nA. 2. 3. 4.", "8-4-7-1 12-2-3-4 1-2-3-4"),
    ],
)
def test_a_plain_list_needs_no_note(game, typed, held):
    assert read(game, typed) == (held, "")


def test_hands_can_have_row_numbers():
    assert read(GAME_24, "Hand\n1\t8 4 7 1\n2\t3\t3\t8\t8")[0] == "8-4-7-1 3-3-8-8"


@pytest.mark.parametrize(
    ("game", "typed", "named"),
    [
        (MAKE_10, "614", "614"),
        (MAKE_10, "6140\n614O", "614O"),
        (MAKE_10, "61400\n7544", "61400"),
        (MAKE_10, "Hello", "Hello"),
        (GAME_24, "1\t3 3 8", "3 3 8"),
        (GAME_24, "A J Q\n1 2 3 4", "A J Q"),
    ],
)
def test_a_slip_is_named_and_never_guessed_at(game, typed, named):
    with pytest.raises(BadInput, match=f"Check “{named}”"):
        read_list(game.usual, typed)


def test_a_heading_or_a_closing_line_can_have_a_year_or_a_date():
    numbers, notes = read_list(
        MAKE_10.usual, "Year 8 homework 2026\n6140\nCar 2024\nDue 12/03/2027"
    )
    assert numbers == [(6, 1, 4, 0), (2, 0, 2, 4)]
    assert notes == ["We left out “Year 8 homework 2026” and “Due 12/03/2027”."]
