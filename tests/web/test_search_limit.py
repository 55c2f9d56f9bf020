from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Event, Semaphore

import pytest

from make10web import create_app
from make10web.web.serving import search_limit
from make10web.web.serving.search_limit import LANES, Busy
from tests.helpers import soup

HEAVY = "with=reorder,negate,factorial,sqrt"
LONG_ENOUGH = 60  # Seconds. Only a broken limit makes a test wait this long.


@pytest.fixture
def app():
    return create_app({"TESTING": True})


def search(app, key, work):
    with app.test_request_context():
        return app.extensions["searches"].limit.run(key, work)


@contextmanager
def the_heavy_lane_full(app):
    """The searches in it have outlasted their requests' patience."""
    finish, queued = Event(), Semaphore(0)

    def hog(spend):
        try:
            spend(LANES[0][0] + 1)
        except Exception:
            queued.release()
            raise
        finish.wait(LONG_ENOUGH)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search_limit, "PATIENCE_SECONDS", 0)
        for key in range(LANES[-1][1]):
            with suppress(Busy):
                search(app, key, hog)
            assert all(queued.acquire(timeout=LONG_ENOUGH) for _ in ("at once", "first lane"))
    try:
        yield
    finally:
        finish.set()


def test_one_heavy_search_too_many_is_told_to_come_back_and_does_so_by_itself(app, client):
    with the_heavy_lane_full(app):
        page, data = (client.get(f"/solve/9483{end}?target=9973&{HEAVY}") for end in ("", ".json"))
    assert (page.status_code, page.headers["Retry-After"], page.headers["Refresh"]) == (
        503,
        "2",
        "2",
    )
    assert soup(page).find("a", string="Try again")["href"] == f"/solve/9483?target=9973&{HEAVY}"
    assert "Try again in a few seconds" in data.json["error"]


@pytest.mark.parametrize(
    "address",
    [
        "/solve/0124",
        "/solve/9999?target=9973",
        "/24/solve/16-36-64-81?target=9973",
        "/play?level=expert",
        "/play?target=7",
        "/worksheet/0124,9999/answers",
    ],
)
def test_ordinary_searches_go_on_beside_heavy_ones(app, client, address):
    with the_heavy_lane_full(app):
        assert client.get(address, follow_redirects=True).status_code == 200


def test_a_deal_with_no_rules_added_is_metered_too(app, client):
    with the_heavy_lane_full(app):
        assert client.get("/worksheet?count=100&target=1&level=expert").status_code == 503


def test_each_app_has_a_limit_of_its_own(app):
    with the_heavy_lane_full(app):
        assert search(create_app(), "key", lambda spend: spend(10**9) or "done") == "done"


def test_a_class_shares_one_search_and_pages_still_open(app, client, monkeypatch):
    runs, finish, waiting = [], Event(), Semaphore(0)

    class Counted(search_limit.Future):
        def result(self, timeout):
            waiting.release()
            return super().result(LONG_ENOUGH)

    def work(spend):
        spend(10**9)
        runs.append(finish.wait(LONG_ENOUGH))
        return "answer"

    monkeypatch.setattr(search_limit, "Future", Counted)
    monkeypatch.setattr(
        "make10web.web.searches.worksheets.answers", lambda _, s: work(s) and [None]
    )
    with ThreadPoolExecutor(60) as pool:
        pupils = [pool.submit(app.test_client().get, "/worksheet/6140/answers") for _ in range(60)]
        assert all(waiting.acquire(timeout=LONG_ENOUGH) for _ in pupils)
        assert client.get("/solve/6140").status_code == 200
        finish.set()
    assert [pupil.result().status_code for pupil in pupils] == [200] * 60
    assert runs == [True]


def test_a_class_on_common_house_rules_all_get_a_number(app, monkeypatch):
    monkeypatch.setattr(search_limit, "PATIENCE_SECONDS", LONG_ENOUGH)

    def deal(_):
        return app.test_client().get("/play?level=expert&with=factorial,sqrt").status_code

    with ThreadPoolExecutor(30) as pool:
        assert set(pool.map(deal, range(30))) == {302}


def test_a_search_that_fails_gives_up_its_place(app):
    for _ in range(LANES[-1][1] + 1):
        with pytest.raises(ZeroDivisionError):
            search(app, "key", lambda spend: spend(10**9) or 1 / 0)
