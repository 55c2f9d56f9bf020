import csv
import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import pytest
from bs4 import BeautifulSoup
from sqlalchemy import make_url

from make10web.numbergame.reading import length_in, read_numbers, read_terms
from make10web.numbergame.rules import GAME_24, MAKE_10

ROOT = Path(__file__).parent.parent
OWN_DATA = ROOT / "tests" / "data"
PUBLISHED_DATA = ROOT.parent / "shared" / "data"
COMMAND = [sys.executable, "-c", "from make10web.cli import main; main()"]


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def published(name):
    """Data that others published, which is read in place and never copied into the project."""
    if not (PUBLISHED_DATA / name).exists():
        pytest.skip(f"../shared/data/{name} is not here")
    return rows(PUBLISHED_DATA / name)


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not here")


@contextmanager
def empty_postgresql(options=""):
    """The URL of a new database on the server that TEST_POSTGRESQL_URL names."""
    server = os.environ.get("TEST_POSTGRESQL_URL") or missing("PostgreSQL (TEST_POSTGRESQL_URL)")
    name = f"make10_test_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} {options}")
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def puzzle(numbers, target="", on="", off=""):
    """`puzzle("6140")` is Make 10, and `puzzle("3 3 8 8")` is 24."""
    game = GAME_24 if " " in numbers else MAKE_10
    length = length_in(game, numbers) or 4
    terms = read_terms(game, str(target), [on], [off], str(length))
    return terms.puzzle(read_numbers(game, numbers, length))


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def words(element):
    return " ".join(element.get_text().split())


def names(page, word):
    """Whether its markup has this as a whole word. A token or a time may hold it by chance."""
    return re.search(rf"\b{word}\b", str(page)) is not None


def eventually(check):
    """Whether a check comes true. It has a minute, which only a failure uses up."""
    for _ in range(600):
        with suppress(OSError):
            if check():
                return True
        time.sleep(0.1)
    return False


@contextmanager
def serving(*arguments, command=COMMAND, **options):
    """Run the real server on a free loopback port. Gives its process, with an `address`."""
    line = [*command, *(arguments or ["serve", "--port", "0"])]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            process.address = re.search(r"(http://\S+)/", process.stdout.readline())[1]
            yield process
        finally:
            process.terminate()
