import os
import subprocess

import pytest
from click.testing import CliRunner

from make10web.cli import main
from tests.helpers import COMMAND


def run(line):
    return CliRunner().invoke(main, line)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("solve 6140", "  6×1+4+0\n"),
        ("solve --game 24 8 3 8 3 --steps", "8÷3 = 8/3, 3−8/3 = 1/3, 8÷(1/3) = 24"),
        (
            "solve 3400 --target -5 --with factorial --without join",
            "makes −5 with factorials, without joins",
        ),
        ("solve 2496", "(fractional exponent)"),
        ("solve 0123", "Possible --with reorder or --with factorial."),
        ("calculator --start 0 --goal -13 --moves 4 --buttons -7,+3,+/-", "Solved in 4 presses."),
        ("calculator --start 0 --goal 6 --moves 2 --buttons +1", "It would take 6."),
        (
            "calculator --start 1 --goal 1111 --moves 2 --buttons Store",
            "takes no move.\nSolved in 2 moves.",
        ),
        ("calculator --start 123 --goal 23 --moves 1 --buttons DELETE", "the sequel isn’t covered"),
        ("solve --game 24 8 4 1 2 --without reorder", "8 4 1 2 makes 24 without reordering"),
        ("instructions", "12590 becomes 98510"),
        ("instructions", "7544  7−5+4+4 = 10"),
    ],
)
def test_what_commands_print(line, words):
    result = run(line)
    assert result.exit_code == 0
    assert words in result.stdout


def test_bad_input_gets_a_sentence_and_a_failing_status():
    result = run("solve 614")
    assert result.exit_code == 2
    assert "That has 3 digits" in result.stderr


@pytest.mark.parametrize(
    ("line", "words"),
    [("solve 3478", "−"), ("instructions", "√"), ("solve 1 --target x", "−9,999")],
)
def test_output_is_utf_8_whatever_the_code_page(line, words):
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run([*COMMAND, *line.split()], capture_output=True, env=env)
    assert words in (result.stdout + result.stderr).decode()
    assert b"Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"", "too short"),
        (b"k", "too short"),
        (b"\0" * 64, "damaged"),
        (("ab" * 32).encode("utf-16"), "UTF-8"),
        (("ab" * 32).encode("utf-16-le"), "UTF-8"),
    ],
)
def test_a_bad_key_file_gets_a_sentence(monkeypatch, tmp_path, saved, cause):
    monkeypatch.setenv("MAKE10_DATA_DIR", str(tmp_path))
    (tmp_path / "secret-key").write_bytes(saved)
    result = run("serve --port 0")
    assert result.exit_code == 1
    assert cause in result.stderr
