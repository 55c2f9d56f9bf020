"""Every test here runs on SQLite and on PostgreSQL."""

import pytest
from sqlalchemy import func, select

from make10web import create_app
from make10web.store import tables
from make10web.store.database import Database
from make10web.web import settings
from make10web.web.serving.address_limit import Counts
from tests.helpers import empty_postgresql
from tests.player import Player


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path}/make10.sqlite3"
    else:
        with empty_postgresql() as url:
            yield url


@pytest.fixture
def new_app(url):
    return lambda: create_app({"TESTING": True, "SECRET_KEY": "sample", "DATABASE_URL": url})


@pytest.fixture(scope="session")
def apps():
    return {}


@pytest.fixture
def app(apps, new_app, url, clock):
    """Making an app is most of a test's time, so one is given a new database for each."""
    if not (app := apps.get(kind := url.partition(":")[0])):
        app = apps[kind] = new_app()
    app.config.update(settings.read({"SECRET_KEY": "sample", "DATABASE_URL": url}))
    store = Database(app.config["DATABASE_URL"])
    app.extensions |= {"database": store, "next_sweep": 0, "address_counts": Counts()}
    yield app
    store.engine.dispose()


@pytest.fixture
def other(app):
    return Player(app.test_client())


@pytest.fixture
def count(app):
    def rows(name):
        query = select(func.count()).select_from(tables.metadata.tables[name])
        return app.extensions["database"].read(lambda connection: connection.scalar(query))

    return rows
