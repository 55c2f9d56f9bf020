import re

import pytest

from make10web.numbergame import offline_table, tricks
from make10web.numbergame.answer import find_methods
from make10web.numbergame.hints import hints
from make10web.numbergame.reading import read_numbers
from make10web.numbergame.rules import GAMES
from make10web.numbergame.solver import Solver


def filled(hint, numbers):
    return re.sub("[0-9]", lambda place: str(numbers[int(place[0])]), hint)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.slow
def test_the_table_says_what_the_solver_says_about_every_puzzle(game):
    kept = {}
    for texts, levels, idea in offline_table.table(game):
        for level, names in levels.items():
            for numbers in (read_numbers(game, name) for name in names.split()):
                kept[numbers] = level, idea, [filled(text, numbers) for text in texts]
    solver = Solver(game.usual)
    for numbers in game.deck:
        answer = find_methods(game.usual.puzzle(numbers), solver)
        if answer.methods:
            assert kept.pop(numbers) == (
                answer.level,
                tricks.idea(tricks.needed(answer.solutions, game.usual), game.usual),
                hints(answer.methods[0].simplest, game.usual),
            )
    assert kept == {}


def test_both_tables_together_are_at_most_60_kb(client):
    tables = [
        client.get(f"{g}/offline.json", headers={"Accept-Encoding": "gzip"}) for g in ("", "/24")
    ]
    assert 10_000 < sum(len(table.data) for table in tables) <= 60_000
