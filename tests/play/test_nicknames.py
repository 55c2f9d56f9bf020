import pytest

from make10web.play.nicknames import alphabetical, read_nickname, told_apart
from make10web.user_input import BadInput


@pytest.mark.parametrize(
    ("taken", "typed"),
    [
        *(("Sam", f"Sam{unseen}") for unseen in "\u034f\u17b4\U000e0100\ufffc\u2800\u3164\u200d"),
        ("Sam", "S\u0430m"),
        ("sam", "S\u0410\u041c"),
        ("Sam", "Ｓａｍ"),
        ("Ali", "AIi"),
        ("Bo", "\u0392\u03bf"),
        ("Zoë", "Zoe\u0308"),
        ("Ian", "lan"),
        ("Ian", "IAN"),
        ("ian", "\u0406an"),
        ("вова", "ВОВА"),
        ("عل\u064a", "عل\u06cc"),
        ("\u0643ريم", "\u06a9ريم"),
        ("\u05d5\u05d3", "\u05df\u05d3"),
    ],
)
def test_names_that_look_the_same_are_told_apart(taken, typed):
    assert told_apart(read_nickname(typed), [taken]).endswith(" 2")


@pytest.mark.parametrize("name", ["Pam", "Sám", "Саша", "小明", "مريم", "👩‍🚀", "Sam B", "Lan"])
def test_names_that_look_different_stay_as_they_are(name):
    assert told_apart(read_nickname(name), ["Sam", "Маша", "小朋", "👩", "Jan"]) == name


@pytest.mark.parametrize(
    "pair", [("Ian", "Lan"), ("Ina", "Lna"), ("ian", "lan"), ("Ila", "Lia"), ("علي", "عمر")]
)
def test_a_letter_is_not_confused_by_way_of_another_case(pair):
    assert [told_apart(name, {*pair} - {name}) for name in pair] == list(pair)


@pytest.mark.parametrize("blank", ["\ufffc", "\u2800 \u3164", "\u034f", "\U000e0100", "\u0301"])
def test_a_name_that_draws_nothing_is_refused(blank):
    with pytest.raises(BadInput, match="Type a nickname"):
        read_nickname(blank)


def test_a_roll_ignores_case_and_accents():
    assert sorted(["Zed", "émile", "Fay", "ann"], key=alphabetical) == [
        "ann",
        "émile",
        "Fay",
        "Zed",
    ]
