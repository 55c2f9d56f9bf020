import csv
import re

import pytest
from click.testing import CliRunner

from make10web.cli import main
from make10web.numbergame import tally
from make10web.numbergame.judge import judge
from make10web.numbergame.rules import GAMES, MAKE_10
from tests.helpers import ROOT, puzzle


@pytest.mark.parametrize("name", GAMES)
def test_the_shipped_tally_is_what_the_command_computes(name, tmp_path):
    result = CliRunner().invoke(
        main, ["tally", "--game", name, "--tricks", "--difficulty", "-o", str(tmp_path / "t.csv")]
    )
    assert (result.exit_code, result.output) == (0, "")
    shipped = ROOT / "make10web" / "numbergame" / "data" / f"tally-{name}.csv"
    assert (tmp_path / "t.csv").read_text("utf-8") == shipped.read_text("utf-8")


def test_the_tally_has_a_row_for_every_number():
    header, *lines = tally.shipped_csv(MAKE_10).splitlines()
    assert header == "number,methods,solutions,level,simplest"
    assert (len(lines), lines[123]) == (10_000, "0123,0,0,,")
    assert sum(not line.endswith(",,") for line in lines) == 7372


def test_no_cell_starts_as_a_formula_even_with_a_leading_minus():
    line = "tally --game 24 --target -300 --with negate --without reorder"
    rows = list(csv.DictReader(CliRunner().invoke(main, line).stdout.splitlines()))
    assert list(rows[0]) == ["number", "methods", "solutions", "level", "simplest"]
    assert not any(cell.startswith(tuple("=+-@\t\r")) for row in rows for cell in row.values())
    wrapped = next(row for row in rows if row["simplest"].startswith("(-"))
    assert judge(puzzle(wrapped["number"], -300, "negate"), wrapped["simplest"]).correct


def test_no_cell_looks_like_a_date():
    cells = [row.simplest for game in GAMES.values() for row in tally.shipped(game).values()]
    assert "(11-2/2)" in cells
    assert not any(re.fullmatch(r"\d+[-/]\d+([-/]\d+)?", cell) for cell in cells)
