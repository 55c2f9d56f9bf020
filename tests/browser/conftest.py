import json
import re

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from make10web.web.serving import assets
from tests.browser.actions import close
from tests.browser.chromium import find_or_install
from tests.browser.looks import LAPTOP, PHONE
from tests.helpers import serving
from tests.simulation.proxy import bad_line

# Chromium logs each 4xx response, and the site sends those on purpose.
EXPECTED = re.compile(r"Failed to load resource: .*(status of 4\d\d)")


@pytest.fixture(scope="session")
def site(own_settings):
    with serving() as server:
        yield server.address


@pytest.fixture
def line(site):
    with bad_line(site) as line:
        yield line


@pytest.fixture(scope="package")
def browser(tmp_path_factory):
    with sync_playwright() as playwright:
        with FileLock(tmp_path_factory.getbasetemp().parent / "chromium.lock"):  # One installs it.
            path = find_or_install(playwright)
        browser = playwright.chromium.launch(
            executable_path=path, ignore_default_args=["--disable-back-forward-cache"]
        )
        yield browser
        browser.close()


@pytest.fixture
def visitor(browser, site):
    """Opens a page in a fresh browser profile. Any console error fails the test."""
    contexts, errors = [], []

    def new(device=PHONE, expected=EXPECTED, **options):
        def note(message):
            if message.type == "error" and not re.search(expected, message.text):
                errors.append(message.text)

        defaults = {"base_url": site, "service_workers": "block"}
        contexts.append(browser.new_context(**defaults | device | options))
        contexts[-1].set_default_timeout(15_000)
        page = contexts[-1].new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        return page

    yield new
    for context in contexts:
        close(context)
    assert errors == []


@pytest.fixture(params=[PHONE, LAPTOP], ids=["phone", "laptop"])
def device(request):
    return request.param


@pytest.fixture
def script(visitor):
    """Calls a function of some modules and some data, in the browser."""
    page = visitor()
    page.goto("/")

    def call(modules, function, data):
        both = "Object.assign({}, ...(await Promise.all(all.map((each) => import(each)))))"
        source = f"async ([all, data]) => ({function})({both}, JSON.parse(data))"
        addresses = [assets.address(f"{name}.js") for name in modules.split()]
        return page.evaluate(source, [addresses, json.dumps(data)])

    return call
