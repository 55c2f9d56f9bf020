"""Every test here runs on SQLite and on PostgreSQL."""

import pytest
from sqlalchemy import func, select

from make10web import create_app
from make10web.store import tables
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


@pytest.fixture
def app(new_app, clock):
    return new_app()


@pytest.fixture
def other(app):
    return Player(app.test_client())


@pytest.fixture
def count(app):
    def rows(name):
        query = select(func.count()).select_from(tables.metadata.tables[name])
        return app.extensions["database"].read(lambda connection: connection.scalar(query))

    return rows
