from functools import reduce

from hypothesis import given
from hypothesis import strategies as st

from make10web.play.clock import HOUR
from make10web.play.rounds import PRACTICE, Move, Start, begin, merge, play
from tests.helpers import puzzle

DEALT = Start(100, dealt=True)
MOVES = st.builds(
    Move,
    kind=st.sampled_from(["right", "wrong", "hint"]),
    id=st.sampled_from("abcd"),
    start=st.builds(Start, st.sampled_from([100, 105]), st.booleans()),
    at=st.integers(105, 112),
    hints=st.integers(0, 4),
    text=st.sampled_from(["1+2+3+4", "1×2×3+4"]),
)


def after(*moves, occasion=PRACTICE):
    return reduce(play, moves, begin(puzzle("1234"), occasion, moves[0].start))


def right(at, start=DEALT, hints=0, text="1+2+3+4"):
    return Move("right", "", start, at, hints, text)


def hint(at, count=1, start=DEALT):
    return Move("hint", "", start, at, count)


@given(st.lists(MOVES, min_size=1, max_size=6, unique_by=lambda move: move.at), st.randoms())
def test_moves_sent_twice_or_out_of_order_count_as_if_sent_once(moves, dice):
    assert after(*dice.sample(moves * 2, 2 * len(moves))) == after(*moves)


def test_the_mark_is_the_one_that_the_first_win_had():
    assert after(hint(110)).mark == "unplayed"
    assert after(right(120), hint(130, 4)).mark == "clean"
    assert after(right(120), hint(110)).mark == "helped"
    assert after(hint(110, 4)).mark == after(hint(110, 4), right(120)).mark == "shown"


def test_two_copies_merge_into_the_earliest_start_and_win_with_every_answer():
    phone = after(right(250, Start(200)))
    laptop = after(hint(110, 2), right(300, hints=2, text="1×2×3+4"))
    both = merge(phone, laptop)
    assert both == merge(laptop, phone) == merge(both, phone)
    assert (both.start.at, len(both.hints), both.mark, both.time) == (100, 2, "clean", 50)
    assert [answer.text for answer in both.answers] == ["1+2+3+4", "1×2×3+4"]


def test_only_a_dealt_number_won_in_one_go_without_hints_has_a_fair_time():
    assert after(right(150)).fair_time == 50
    assert after(right(150, Start(100))).fair_time is None
    assert after(right(150, hints=1)).fair_time is None
    assert after(Move("wrong", "a", DEALT, 110), right(9050, Start(9000, True))).fair_time is None
    assert after(right(101 + HOUR), occasion="day/2026-12-25").fair_time is None


def test_a_practice_round_is_left_after_an_hour_with_no_move():
    assert not after(hint(500)).is_left(500 + HOUR)
    assert after(hint(500)).is_left(501 + HOUR)
    assert not after(hint(500), occasion="day/2026-12-25").is_left(501 + HOUR)
