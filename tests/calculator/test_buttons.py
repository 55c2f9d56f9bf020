import pytest

from make10web.calculator.reading import read_buttons, read_portal
from make10web.user_input import BadInput
from tests.calculator.examples import level, puzzle_of


def screen_after(start, presses, portal=""):
    """Press buttons by the labels that they start with. None if a press isn't allowed."""
    labels = presses.split()
    puzzle = puzzle_of(level(start, 987_654, 12, presses, portal))
    moves = [[key.label for key in puzzle.keys].index(label) for label in labels]
    steps = puzzle.replay(moves)
    return steps[-1].screen if len(steps) == len(labels) else None


@pytest.mark.parametrize(
    ("start", "presses", "screen"),
    [
        (1, "+3", 4),
        (1, "-7", -6),
        (4, "x2", 8),
        (4, "x-3", -12),
        (-6, "/2", -3),
        (6, "/-2", -3),
        (7, "/2", None),
        (-3, "x^2", 9),
        (-3, "x^3", -27),
        (1, "+/-", -1),
        (-2, "5", -25),
        (3, "10", 310),
        (3, "00", 300),
        (0, "5", 5),
        (31, "<<", 3),
        (3, "<<", 0),
        (-3, "<<", 0),
        (123, "Sum", 6),
        (-123, "Sum", -6),
        (120, "Reverse", 21),
        (125, "Shift>", 512),
        (125, "<Shift", 251),
        (120, "Shift>", 12),
        (12590, "Inv10", 98510),
        (123, "Mirror", 123321),
        (3311, "31=>00", 3001),
        (42, "31=>00", 42),
        (111, "11=>2", 21),
        (1234, "Mirror", None),
        (999_999, "+1", None),
        (-999_999, "-1", None),
        (12, "Store(hold) Store Store", 121212),
        (12, "Store(hold) +/- Store", -1212),
        (0, "Store(hold) +1 Store", 10),
        (-12, "Store(hold)", None),
        (12, "Store", None),
        (0, "[+]1 -3", -4),
        (2, "[+]1 x-3", -8),
        (2, "[+]1 00", 21),
        (323, "[+]1 31=>00", 13),
        (3, "[+]1 x^2 Inv10", 1),
        (0, "[+]2 [+]2 +1", 5),
        (7, "Store(hold) [+]1 Store", 78),
        (7, "[+]1 Store(hold) Store", 77),
    ],
)
def test_what_each_button_does(start, presses, screen):
    assert screen_after(start, presses) == screen


@pytest.mark.parametrize(
    ("start", "presses", "screen"),
    [
        (123, "4", 235),
        (1999, "9", 10),
        (102, "34", 235),
        (-123, "4", -235),
        (123, "4567", None),  # Seven digits are refused before the portal could shorten them.
        (1234, "Store(hold) [+]1", 1234),
        (1234, "7=>8", 235),
    ],
)
def test_what_a_portal_does(start, presses, screen):
    assert screen_after(start, presses, "3-0") == screen


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("× 2, *3, X4, ÷3, / -2, x − 3", "x2 x3 x4 /3 /-2 x-3"),
        ("Neg, SUM, reverse, inv 10", "+/- Sum Reverse Inv10"),
        ("31 => 00, 32→00, 1 -> 2", "31=>00 32=>00 1=>2"),
        ("Shift <, shift >", "<Shift Shift>"),
        ("[+] 1, x², x ^ 3, ±", "[+]1 x^2 x^3 +/-"),
        ("+3 -7 x 2 5 10 1 => 2 << Shift >", "+3 -7 x2 5 10 1=>2 << Shift>"),
        ("+03;\n００,, Store.", "+3 00 Store"),
        ("+1,+1,Store,Store(hold)", "+1 Store"),
        ("[ ]1, /-", "[+]1 +/-"),  # What an address makes of a bare +.
    ],
)
def test_buttons_as_people_write_them(typed, labels):
    buttons = read_buttons(typed)
    assert [button.label for button in buttons] == labels.split()
    for spelling in ("label", "name", "face"):
        assert read_buttons(",".join(getattr(button, spelling) for button in buttons)) == buttons


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        (read_buttons, "+1, Flip", "no button called “Flip”"),
        (read_buttons, "+#", "no button called “\\+#”"),
        (read_buttons, "/ 0", "“/ 0” divides by zero"),
        (read_buttons, "+ - 3", "one button or two"),
        (read_buttons, "Shift", "needs its direction"),
        (read_buttons, "+1, x", "needs a number"),
        (read_buttons, "x^999999", "x\\^2 to x\\^9"),
        (read_buttons, "+1234567", "six digits"),
        (read_buttons, "1 2 3 4 5 6 7 8 9", "The most is 8"),
        (read_buttons, " , ", "Add the level’s buttons"),
        (read_portal, "0-3", "units to the thousands runs upward"),
        (read_portal, "2-2", "goes nowhere"),
        (read_portal, "6-0", "off the screen"),
        (read_portal, "3", "needs two places"),
    ],
)
def test_what_cannot_be_used_is_named(read, typed, cause):
    with pytest.raises(BadInput, match=cause):
        read(typed)
