from make10web.numbergame.frames import frames
from make10web.numbergame.judge import judge
from tests.helpers import puzzle


def shown(asked, guess):
    made = frames(asked, judge(asked, guess).solution)
    return [(" ".join(tile.face for tile in frame.tiles), frame.caption) for frame in made[1:]]


def test_a_join_and_a_leading_minus_each_have_a_frame():
    assert shown(puzzle("2120", on="negate"), "-2+12+0") == [
        ("−2 1 2 0", "Make it −2"),
        ("−2 12 0", "Join them to make 12"),
        ("10 0", "−2+12 = 10"),
        ("10", "10+0 = 10"),
    ]


def test_in_any_order_each_card_is_used_once():
    assert shown(puzzle("3 3 8 8"), "8/(3-8/3)") == [
        ("3 8 8/3", "8÷3 = 8/3"),
        ("1/3 8", "3−8/3 = 1/3"),
        ("24", "8÷(1/3) = 24"),
    ]
