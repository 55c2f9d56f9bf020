"""A few seeds of the simulation. `python -m tests.simulation` runs as many as you like."""

import pytest

from tests.simulation.activities import ACTIVITIES
from tests.simulation.server import running
from tests.simulation.story import simulate, story_of

SEEDS = (4, 12, 23, 28)


@pytest.fixture(scope="module")
def server():
    with running() as started:
        yield started


def test_the_seeds_cover_every_activity_and_every_way_of_starting():
    stories = [story_of(seed) for seed in SEEDS]
    assert {name for story in stories for name in story.activities} == set(ACTIVITIES)
    assert {story.is_old for story in stories} == {True, False}
    assert any(story.second_tab for story in stories)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_win_is_lost_and_no_figure_is_short_on_a_bad_line(browser, server, seed):
    outcome = simulate(browser, server, seed)
    assert outcome.faults == [], outcome.history
