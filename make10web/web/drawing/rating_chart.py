"""Where things go on the chart of a rating. player/rating.html draws it."""

import math
from typing import NamedTuple

from make10web.play.ratings import Rating

WIDTH, HEIGHT = 320, 130
_LEFT, _MARGIN = 40, 8


class Chart(NamedTuple):
    points: list[tuple[float, float]]  # The rating before the first round, and after each.
    rules: dict[int, float]  # The height of each line across, by its rating.
    size: tuple[int, int] = (WIDTH, HEIGHT)
    left: int = _LEFT


def draw(rating: Rating) -> Chart:
    values = rating.course
    apart = 50 * math.ceil((max(values) - min(values) + 1) / 150)
    low, high = min(values) // apart * apart, (max(values) // apart + 1) * apart

    def x(place: int) -> float:
        return round(_LEFT + (WIDTH - _LEFT - _MARGIN) * place / len(rating.steps), 1)

    def y(value: int) -> float:
        return round(_MARGIN + (HEIGHT - 2 * _MARGIN) * (high - value) / (high - low), 1)

    points = [(x(place), y(value)) for place, value in enumerate(values)]
    return Chart(points, {value: y(value) for value in range(low, high + 1, apart)})
