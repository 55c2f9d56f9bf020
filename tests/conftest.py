import os

import pytest
from hypothesis import settings

from make10web import create_app

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_settings(tmp_path_factory):
    """Keep the tests away from the settings and the data folder of whoever runs them."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("MAKE10_")]:
            patch.delenv(name)
        patch.setenv("MAKE10_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def app(own_settings):
    return create_app({"TESTING": True})


@pytest.fixture
def client(app):
    return app.test_client()
