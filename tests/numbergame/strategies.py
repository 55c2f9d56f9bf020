from hypothesis import strategies as st

from make10web.numbergame.rules import GAME_24, MAKE_10, Terms


@st.composite
def puzzles(draw, counts=(4,), most_rules=6):
    game = draw(st.sampled_from([MAKE_10, GAME_24]))
    count = draw(st.sampled_from(counts))
    number = st.integers(0, 13) | st.integers(0, 99) if game is GAME_24 else st.integers(0, 9)
    numbers = draw(st.tuples(*[number] * count))
    rules = draw(st.frozensets(st.sampled_from(game.offered_rules), max_size=most_rules))
    target = draw(st.integers(-30, 30) | st.integers(-9999, 9999) | st.just(game.target))
    return Terms(game, target, rules).puzzle(numbers)
