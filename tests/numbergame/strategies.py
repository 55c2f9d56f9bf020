from hypothesis import strategies as st

from make10web.numbergame.bans import BANS
from make10web.numbergame.rules import GAME_24, MAKE_10, Terms


@st.composite
def puzzles(draw, counts=(4,), most_rules=6, most_bans=0):
    count = draw(st.sampled_from(counts))
    game = draw(st.sampled_from([MAKE_10, GAME_24] if count <= 4 else [MAKE_10]))
    number = st.integers(0, 13) | st.integers(0, 99) if game is GAME_24 else st.integers(0, 9)
    numbers = draw(st.tuples(*[number] * count))
    offered = game.usual.at_length(count).offered_rules
    rules = draw(st.frozensets(st.sampled_from(offered), max_size=most_rules))
    if "longjoin" in rules:
        rules = rules - {"reorder"} | {"join"}
    bans = draw(st.frozensets(st.sampled_from(list(BANS)), max_size=most_bans))
    target = draw(st.integers(-30, 30) | st.integers(-9999, 9999) | st.just(game.target))
    return Terms(game, target, rules, bans).puzzle(numbers)
