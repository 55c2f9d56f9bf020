import os
import time
from datetime import datetime

import pytest
from flask import Flask
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache

from make10web import create_app
from tests.player import Player

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser" or "postgresql" in item.name:
            item.add_marker("slow")


@pytest.fixture(scope="session", autouse=True)
def own_settings(tmp_path_factory):
    """Keep the tests away from the settings and the data folder of whoever runs them."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("MAKE10_")]:
            patch.delenv(name)
        patch.setenv("MAKE10_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        # Most tests make an app, and compiling its templates would be most of their time.
        compiled = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": compiled})
        yield


@pytest.fixture(scope="session")
def app(own_settings):
    return create_app({"TESTING": True})


@pytest.fixture
def client(app):
    return app.test_client()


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


@pytest.fixture
def player(app, client, clock):
    return Player(client)
