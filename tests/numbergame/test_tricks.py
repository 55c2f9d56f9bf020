from collections import Counter

import pytest

from make10web.numbergame import tally
from make10web.numbergame.expression import raised
from make10web.numbergame.judge import judge
from make10web.numbergame.rules import GAME_24, MAKE_10
from make10web.numbergame.solver import Solver
from make10web.numbergame.tricks import TRICKS
from tests.helpers import puzzle


@pytest.mark.parametrize(
    ("game", "counts"),
    [
        (MAKE_10, [1256, 1125, 1636, 358, 136, 438, 912, 92, 246, 234, 95]),
        (GAME_24, [623, 199, 653, 0, 0, 77, 0, 0, 0, 27, 16]),
    ],
    ids=["10", "24"],
)
def test_how_many_puzzles_need_each_trick(game, counts):
    needs = Counter(name for row in tally.shipped(game).values() for name in row.tricks.split())
    assert [needs[name] for name in TRICKS] == counts


def test_tricks_are_on_the_solutions_page_in_its_data_and_in_the_first_hint(client, player):
    assert client.get("/solve/9477.json").json["tricks"] == ["brackets", "power-one"]
    assert "/learn/power-one" in client.get("/solve/9477").text
    player.open("/play/9477")
    assert (
        "Anything but 0 to the power of 0 is 1"
        in player.send(action="hint").select_one(".hints").text
    )


def test_a_plain_whole_exponent_is_raised_and_still_reads_the_same():
    assert raised("2^3+2^(1+1)+9^10") == "2³+2^(1+1)+9¹⁰"
    asked = puzzle("2310", on="factorial,negate")
    for solution in Solver(asked.terms).solutions(asked.numbers, 10):
        assert judge(asked, raised(solution)).solution == judge(asked, str(solution)).solution
