"""Reading a JSON cell that may be damaged. It counts as empty, and the rest of its row stands."""

import logging
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

Value = TypeVar("Value")


def read_cell(column: str, cell: Any, read: Callable[[Any], Value], empty: Value) -> Value:
    try:
        return read(cell)
    except (TypeError, ValueError, KeyError):
        _report(column)
        return empty


@cache
def _report(column: str) -> None:
    logging.getLogger(__name__).error("A cell in %s is damaged, and is read as empty.", column)
