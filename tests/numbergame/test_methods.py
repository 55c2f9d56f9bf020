import pytest

from make10web.numbergame.answer import find_methods
from make10web.numbergame.judge import judge
from make10web.numbergame.methods import normal_form
from make10web.numbergame.rules import GAME_24, Terms
from make10web.numbergame.solver import Solver
from tests.helpers import published, puzzle


@pytest.mark.parametrize("target", [24, 10])
def test_the_methods_are_the_published_ones(target):
    """The lists are from github.com/yuuki15/24 (CC0)."""
    terms = Terms(GAME_24, target, GAME_24.rules)
    solver = Solver(terms)
    for row in published(f"methods-{target}.tsv"):
        hand = terms.puzzle(tuple(map(int, row["numbers"].split())))
        ours = {method.form for method in find_methods(hand, solver).methods}
        theirs = [judge(hand, text).solution for text in row["one solution for each"].split()]
        assert len(ours) == int(row["methods"]), row
        assert ours == set(map(normal_form, theirs)), row


@pytest.mark.parametrize(
    ("numbers", "first", "second", "same"),
    [
        ("6140", "6*1+4+0", "6/1+4-0", True),
        ("7253", "(7-2)*(5-3)", "(2-7)*(3-5)", True),
        ("2533", "2*5+3-3", "2*5*3/3", True),
        ("6140", "6^1+4+0", "6*1+4+0", True),
        ("9530", "9+(5+3)^0", "9+(5*3)^0", True),
        ("9123", "9+1^23", "9+1^(2+3)", True),
        ("5505", "5+5+0^5", "5+5+0*5", True),
        ("5221", "(5-2)^2+1", "(2-5)^2+1", True),
        ("2660", "-2+6+6+0", "-(2-6-6)+0", True),
        ("6140", "6*1!+4+-0", "--6*sqrt(1)+4+0", True),
        ("9221", "9+2/2*1", "9+(2-1)^2", False),
        ("2211", "2^2+1-1", "2*2+1-1", False),
        ("8253", "8*2^(5-3)", "8*2^(3-5)", False),
    ],
)
def test_which_solutions_are_one_idea(numbers, first, second, same):
    anything_goes = puzzle(numbers, on="reorder,negate,factorial,sqrt")
    forms = [normal_form(judge(anything_goes, text).solution) for text in (first, second)]
    assert (forms[0] == forms[1]) == same
