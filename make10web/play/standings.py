"""Who won. A race, a day and a week all take their places from here."""

import math
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

Who = TypeVar("Who")


class Score(NamedTuple):
    points: int = 0  # In a race, one for each puzzle.
    time: int | None = None


def places(scores: Mapping[Who, Score]) -> dict[Who, int]:
    """Most points, and then the lower time, where a missing one loses.

    Ties share a place, and it takes a point to have one.
    """
    ranks = {
        who: (-points, math.inf if time is None else time)
        for who, (points, time) in scores.items()
        if points
    }
    place_of: dict[tuple[int, float], int] = {}
    for place, rank in enumerate(sorted(ranks.values()), 1):
        place_of.setdefault(rank, place)
    return {who: place_of[rank] for who, rank in ranks.items()}


def winners(scores: Mapping[Who, Score]) -> set[Who]:
    return {who for who, place in places(scores).items() if place == 1}
