import pytest
from hypothesis import given
from hypothesis import strategies as st

from make10web.numbergame.rules import GAME_24, MAKE_10
from make10web.play.lists import WhichColumn, read_list
from make10web.user_input import BadInput


def read(game, typed):
    numbers, notes, _ = read_list(game.usual, typed)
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
    numbers, notes, _ = read_list(
        MAKE_10.usual, "Year 8 homework 2026\n6140\nCar 2024\nDue 12/03/2027"
    )
    assert numbers == [(6, 1, 4, 0), (2, 0, 2, 4)]
    assert notes == ["We left out “Year 8 homework 2026” and “Due 12/03/2027”."]


BESIDE = {
    "marks": ["2", "3", "5"],
    "dates": ["12/03/2026", "2026-03-13", "14.3.26"],
    "short dates": ["12/3", "4-May", "5 May 2026"],
    "months": ["May 2026", "Jun 2026", "July 2026"],
    "times": ["9:00", "10:30 am", "2026-03-13 10:30:00"],
    "weeks": ["Week 1", "Week 2", "Week 10"],
    "names": ["Priya", "J. O’Neil", "Al"],
    "classes": ["8B", "8B", "10C"],
    "ids": ["440012345", "440012346", "440012347"],
    "shares": ["50%", "7.5", "$3.50"],
    "gaps": ["Week 1", "", ""],
}


@pytest.mark.parametrize("delimiter", ["\t", ",", ";", " | "])
@pytest.mark.parametrize("has_heading", [True, False])
@pytest.mark.parametrize("order", [1, -1], ids=["before", "after"])
@pytest.mark.parametrize("beside", BESIDE)
def test_any_other_column_is_left_out(beside, order, has_heading, delimiter):
    rows = [["Other", "Number"]] * has_heading
    rows += zip(BESIDE[beside], ["6140", "1111", "7544"], strict=True)
    found, notes = read(MAKE_10, "\n".join(delimiter.join(row[::order]) for row in rows))
    assert (found, "We left out" in notes) == ("6140 1111 7544", True)


@pytest.mark.parametrize(
    "typed",
    [
        "May 2026\n6140\n1111\n7544",
        "Term 1 2026\n\nWeek 1\n6140\n1111\nWeek 2\n7544\n",
        "6140.0\n1111.00\n7,544.0",
        "6140.0, 1111.0, 7544.0",
        "Number Marks\n6140 2\n1111 3\n7544 5",
        "Priya Rao    6140\nMateo    1111\nLi Na    7544",
        "Priya Rao 6140\nMateo 1111\nLi Na 7544",
        "Class\t2026\nName\tNumber\nPriya\t6140\nMateo\t1111\nLi\t7544",
        "Number\tYear\n6140\t2026\n1111\t2026\n7544\t2026",
        "Number\tMarks\n6140\t2\n1111\t3\n7544\t5\nTotal\t10",
        "Name\tNumber\nPriya\t6140\nMateo\t1111\nLi\t7544\nCount\t3",
        "Number\t6140\t1111\t7544\nMarks\t2\t3\t5",
        "Question\tNumber\tMarks\nQ1\t6140\t2\nQ2\t1111\t3\nQ3\t7544\t5",
        '6140\t"Two\nlines"\n1111\t"Rao, P"\n7544\t',
        "Name,Number\nPriya\tRao,6140\nMateo,1111\nLi,7544",
        "Priya\t6\t1\t4\t0\nMateo\t1\t1\t1\t1\nLi\t7\t5\t4\t4",
        "\t\t\n\t6140\t\n\t1111\t\n\t\t\n\t7544\t",
    ],
)
def test_a_table_as_it_is_really_pasted(typed):
    assert read(MAKE_10, typed)[0] == "6140 1111 7544"


def test_a_named_column_keeps_its_dropped_zeros_beside_years():
    assert read(MAKE_10, "Year\tNumber\n2026\t127.0\n2025\t42")[0] == "0127 0042"


@pytest.mark.parametrize(
    "typed",
    [
        "Name\tHand\tMarks\nPriya\t3 3 8 8\t2\nMateo\tA 5 5 5\t13",
        "Priya\t3.0\t3\t8\t8\t12/3/26\nMateo\tA\t5\t5\t5\t13/3/26",
        "1 3 3 8 8\n2 1 5 5 5",
        'Hand,Marks\n"3,3,8,8",2\n"1,5,5,5",3',
    ],
)
def test_a_table_of_hands(typed):
    assert read(GAME_24, typed)[0] == "3-3-8-8 1-5-5-5"


@pytest.mark.parametrize(
    "typed",
    [
        "Monday\tTuesday\n6140\t2026\n1111\t2027",
        "6140\t2026\n1111\t2026",
        "Priya\t6140\t4021\nMateo\t1111\t4022",
    ],
)
def test_it_asks_where_more_than_one_column_could_hold_them(typed):
    with pytest.raises(WhichColumn) as unclear:
        read_list(MAKE_10.usual, typed)
    first, _, every = unclear.value.choices
    assert read_list(MAKE_10.usual, typed, first).numbers == [(6, 1, 4, 0), (1, 1, 1, 1)]
    assert len(read_list(MAKE_10.usual, typed, every).numbers) == 4


def test_a_slip_in_the_chosen_column_is_named():
    with pytest.raises(BadInput, match="Check “614O”"):
        read_list(MAKE_10.usual, "Priya\t614O\t2\nMateo\t1111\t3")


@given(
    st.text(st.sampled_from('0146AQ \t\n\r,;."|-/M'), max_size=60),
    st.sampled_from([MAKE_10, GAME_24]),
)
def test_any_paste_gives_puzzles_or_a_sentence(typed, game):
    try:
        numbers = read_list(game.usual, typed).numbers
    except BadInput as error:
        assert str(error).endswith(".")  # noqa: PT017
    else:
        assert {len(each) for each in numbers} == {4}
