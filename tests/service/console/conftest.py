from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.support.programs import found
from tests.support.seats import Seat

# Otherwise each window also loads the address bar's own pages, which cost as much as the console.
FLAGS = ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"]


@pytest.hookimpl(tryfirst=True)
def pytest_itemcollected(item):
    """All in one process and in order, since the last asks what the others have requested."""
    item.add_marker(pytest.mark.xdist_group("console"))


@pytest.fixture
def server(sqlite_server):
    """The console cannot tell one store from the other."""
    return sqlite_server


@pytest.fixture(scope="module")
def launch():
    """For one module only: while Playwright is open, its thread can run no other asyncio loop."""
    with sync_playwright() as playwright:
        yield lambda: playwright.chromium.launch(executable_path=found("chromium"), args=FLAGS)


@pytest.fixture(scope="module")
def browser(launch):
    with launch() as browser:
        yield browser


@pytest.fixture(scope="session")
def answered():
    """The method and path of each request that any page has made with success."""
    return set()


@pytest.fixture
def new_seat(browser, server, answered):
    """Fails the test if any of its pages threw an error or broke the content security policy."""
    seats = []

    def note(response):
        if response.ok and not response.request.is_navigation_request():
            answered.add((response.request.method, urlsplit(response.url).path))

    def new(browser=browser, **options):
        seats.append(Seat(browser, server.url, **options))
        seats[-1].context.on("response", note)
        return seats[-1]

    yield new
    faults = [fault for seat in seats for fault in seat.faults]
    for seat in seats:
        seat.context.close()
    assert faults == []


@pytest.fixture
def seat(new_seat):
    return new_seat()
