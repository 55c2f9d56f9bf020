from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from make10web.web.serving import turns

PATIENCE = 20


@pytest.fixture
def beside_a_stuck_request(monkeypatch):
    """Gives a way to ask for a page while a room's request holds a turn that outlasts the test."""
    monkeypatch.setattr(turns, "TURNS_A_SECOND", 0.001)
    is_stuck, is_freed = Event(), Event()

    def app(environ, start):
        if environ["PATH_INFO"] == "/room/STUCK":
            is_stuck.set()
            is_freed.wait()
        return "after it" if is_freed.is_set() else "beside it"

    queued = turns.taking_turns(app, at_once=1)
    with ThreadPoolExecutor(3) as pool:
        pool.submit(queued, {"PATH_INFO": "/room/STUCK"}, None)
        assert is_stuck.wait(PATIENCE)
        yield lambda path: pool.submit(queued, {"PATH_INFO": path}, None), is_freed.set
        is_freed.set()


def test_a_crowd_in_a_room_holds_up_rooms_and_no_other_page(beside_a_stuck_request):
    ask, free = beside_a_stuck_request
    room, solver = ask("/24/room/ABCDEF/news"), ask("/solve/6140")
    assert solver.result(PATIENCE) == "beside it"
    free()
    assert room.result(PATIENCE) == "after it"
