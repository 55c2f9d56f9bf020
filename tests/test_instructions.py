from make10web.instructions import SECTIONS
from make10web.numbergame.judge import judge
from tests.helpers import puzzle


def test_every_worked_example_is_right():
    examples = [example for section in SECTIONS[:2] for example in section.examples]
    assert {"6140", "7544", "5555", "1010", "3 3 8 8"} <= dict(examples).keys()
    assert all(judge(puzzle(numbers), working).correct for numbers, working in examples)
