from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest
from werkzeug.exceptions import ServiceUnavailable

from make10web.web import turns
from tests.helpers import soup

HEAVY = "with=reorder,negate,factorial,sqrt"


@contextmanager
def a_heavy_search_running():
    started, finish = Event(), Event()

    def hog(spend):
        spend(turns.LIGHT_STEPS + 1)
        started.set()
        return finish.wait()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(turns.run, "hog", hog)
        started.wait()
        try:
            yield
        finally:
            finish.set()


def test_a_second_heavy_search_is_told_to_come_back(client):
    with a_heavy_search_running():
        page, data = (client.get(f"/solve/9483{end}?target=77&{HEAVY}") for end in ("", ".json"))
    assert (page.status_code, page.headers["Retry-After"]) == (503, "2")
    assert "Try again in a few seconds" in data.json["error"]
    assert client.get(soup(page).find("a", string="Try again")["href"]).status_code == 200


@pytest.mark.parametrize(
    "address",
    [
        "/solve/0124",
        "/solve/9999?target=9973",
        "/24/solve/96-97-98-99",
        "/play?target=997",
        "/worksheet/0124,9999/answers",
    ],
)
def test_the_default_rules_are_never_refused(client, monkeypatch, address):
    monkeypatch.setattr(turns, "LIGHT_STEPS", 0)
    with a_heavy_search_running():
        assert client.get(address, follow_redirects=True).status_code == 200


def test_thirty_people_share_one_search_and_it_waits_for_its_turn(monkeypatch):
    runs, everyone_waits, joined = [], Event(), []

    class Counted(turns.Future):
        def result(self):
            joined.append(self)
            if len(joined) == 29:
                everyone_waits.set()
            return super().result()

    def work(spend):
        everyone_waits.wait()
        runs.append(spend(turns.LIGHT_STEPS + 1))
        return "answer"

    with ThreadPoolExecutor(30) as pool:
        with a_heavy_search_running():
            monkeypatch.setattr(turns, "Future", Counted)
            pupils = [pool.submit(turns.run, "one link", work) for _ in range(30)]
            while not (turns._next_in_line.locked() or pupils[0].done()):
                everyone_waits.wait()
            with pytest.raises(ServiceUnavailable):
                turns.run("someone else", lambda spend: spend(turns.LIGHT_STEPS + 1))
        assert [pupil.result() for pupil in pupils] == ["answer"] * 30
    assert len(runs) == 1


def test_a_search_that_fails_gives_up_its_turn():
    def heavy(spend, divisor):
        spend(turns.LIGHT_STEPS + 1)
        return 1 / divisor

    with pytest.raises(ZeroDivisionError):
        turns.run("key", lambda spend: heavy(spend, 0))
    assert turns.run("key", lambda spend: heavy(spend, 1)) == 1
