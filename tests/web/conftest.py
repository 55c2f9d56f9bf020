import time
from datetime import datetime

import pytest

from tests.helpers import soup


class Clock:
    """Stands in for the time of day, for the game and for signatures alike."""

    def set(self, moment):
        self.seconds = datetime.fromisoformat(moment).timestamp()

    def advance(self, seconds):
        self.seconds += seconds


@pytest.fixture
def clock(monkeypatch):
    fake = Clock()
    fake.set("2026-12-25T08:00+11:00")
    monkeypatch.setattr(time, "time", lambda: fake.seconds)
    return fake


class Player:
    """Fills in the play form as a browser without script would."""

    def __init__(self, client):
        self.client = client

    def open(self, address):
        return self._show(self.client.get(address, follow_redirects=True))

    def send(self, **fields):
        hidden = {box["name"]: box.get("value", "") for box in self._form.select("[type=hidden]")}
        action = self._form["action"]
        return self._show(self.client.post(action, data=hidden | fields, follow_redirects=True))

    def win(self, address):
        numbers = self.open(address).select_one("a[href*='/solve/']")["href"].split("?")
        data = self.client.get("?".join([numbers[0] + ".json", *numbers[1:]])).json
        return self.send(guess=data["methods"][0]["expression"])

    def _show(self, response):
        self.response, page = response, soup(response)
        self._form = page.select_one("form[method=post]")
        return page


@pytest.fixture
def player(client, clock):
    return Player(client)
