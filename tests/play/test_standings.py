from hypothesis import given
from hypothesis import strategies as st

from make10web.play.standings import Score, places, winners

SCORES = st.builds(Score, st.integers(0, 3), st.none() | st.integers(1, 3))


@given(st.lists(SCORES, max_size=8))
def test_a_place_is_one_more_than_the_number_who_did_better(scores):
    def beats(one, other):
        if one.points != other.points:
            return one.points > other.points
        return one.time is not None and (other.time is None or one.time < other.time)

    assert places(dict(enumerate(scores))) == {
        who: 1 + sum(beats(other, own) for other in scores)
        for who, own in enumerate(scores)
        if own.points
    }


def test_nobody_wins_with_no_points():
    assert winners({"Ann": Score(0, 5), "Bo": Score()}) == set()
