from functools import reduce

from hypothesis import given
from hypothesis import strategies as st

from make10web.play.clock import HOUR
from make10web.play.occasions import DAY, PRACTICE, STATION
from make10web.play.results import result_of
from make10web.play.rounds import Move, Round, Timer, merge, play
from tests.helpers import puzzle

DEALT = Timer(100, 100, dealt=True)
MOVES = st.builds(
    Move,
    kind=st.sampled_from(["right", "wrong", "hint", "skip"]),
    id=st.sampled_from("abcd"),
    timer=st.builds(Timer, st.sampled_from([99, 100]), st.sampled_from([100, 105]), st.booleans()),
    at=st.integers(105, 112),
    hints=st.integers(0, 4),
    text=st.sampled_from(["1+2+3+4", "1×2×3+4"]),
)


def after(*moves, occasion=PRACTICE):
    return reduce(play, moves, Round(puzzle("1234"), occasion))


def right(at, start=DEALT, hints=0, text="1+2+3+4"):
    return Move("right", "", start, at, hints, text)


def hint(at, count=1, start=DEALT):
    return Move("hint", "", start, at, count)


@given(st.lists(MOVES, min_size=1, max_size=6), st.randoms())
def test_moves_sent_twice_or_out_of_order_count_as_if_sent_once(moves, dice):
    assert after(*dice.sample(moves * 2, 2 * len(moves))) == after(*moves)


def test_the_mark_is_the_one_that_the_first_win_had():
    assert after(hint(110)).mark == "unplayed"
    assert after(right(120), hint(130, 4)).mark == "clean"
    assert after(hint(120), right(120)).mark == "clean"
    assert after(right(120), hint(110)).mark == "helped"
    assert after(hint(110, 4)).mark == after(hint(110, 4), right(120)).mark == "shown"


def test_two_copies_merge_into_the_earliest_start_and_win_with_every_answer():
    phone = after(right(250, Timer(200, 200)))
    laptop = after(hint(110, 2), right(300, hints=2, text="1×2×3+4"))
    both = merge(phone, laptop)
    assert both == merge(laptop, phone) == merge(both, phone)
    assert (both.timer.shown, len(both.hints), both.mark, both.time) == (100, 2, "clean", 50)
    assert [answer.text for answer in both.answers] == ["1+2+3+4", "1×2×3+4"]


def test_only_a_dealt_number_won_in_one_go_without_hints_can_be_a_best_time():
    def best(*moves, occasion=PRACTICE):
        return result_of(after(*moves, occasion=occasion)).best_time

    assert best(right(150)) == 50
    assert best(right(150, Timer(100, 100))) is None
    assert best(right(150, hints=1)) is None
    assert best(right(9050, Timer(100, 9000, True))) is None
    assert best(right(101 + HOUR), occasion=DAY.of("2026-12-25")) is None
    assert best(right(150), occasion=STATION.of("zero")) is None
