import gc
import os
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from ipaddress import ip_network

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from service.delivery import dispatcher
from service.logs import configure_logging
from service.settings import Settings
from tests import support
from tests.support import STORES, postgres
from tests.support.receiver import Receiver, no_resolver
from tests.support.servers import OWNER_TOKEN, Process, Threaded

NO_POSTGRES = (
    "every PostgreSQL test was skipped: install PostgreSQL 15 or newer (Debian: postgresql), "
    "or set SCRIBE_TEST_DATABASE_URL"
)

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run faults and fuzzing for long")
    parser.addoption("--slow", action="store_true", help="run the slow tests, and no others")


def pytest_configure(config):
    gc.set_threshold(50_000)
    support.THOROUGH = config.getoption("--thorough")
    if os.environ.get("CI", "").lower() == "true" and not postgres.available():
        raise pytest.UsageError(f"Under CI=true it is a failure that {NO_POSTGRES}.")


def pytest_collection_modifyitems(config, items):
    tiers = {False: [], True: []}
    for item in items:
        tiers[item.get_closest_marker("slow") is not None].append(item)
    # The longest start first, so that no worker is left with two of them at the end.
    tiers[True].sort(key=lambda item: not item.get_closest_marker("slow").kwargs.get("longest"))
    slow = config.getoption("--slow")
    config.hook.pytest_deselected(items=tiers[not slow])
    items[:] = tiers[slow]


def pytest_terminal_summary(terminalreporter):
    if not postgres.available():
        terminalreporter.write_line(f"Only SQLite was tested; {NO_POSTGRES}.", yellow=True)


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def postgres_url():
    if not postgres.available():
        pytest.skip(NO_POSTGRES)
    with postgres.server_url() as url:
        yield url


@pytest.fixture(scope="session")
def new_store(tmp_path_factory):
    """A context manager for the settings of an empty store of one kind.

    They send no webhooks, since generated tests register any URL at all.
    """

    @contextmanager
    def new(kind, server_url):
        folder = tmp_path_factory.mktemp(kind)
        with ExitStack() as stack:
            url = server_url and stack.enter_context(postgres.empty_database(server_url))
            yield Settings(
                data_dir=folder,
                database_url=url,
                owner_token=OWNER_TOKEN,
                rate_limit=0,
                send_webhooks=False,
            )

    return new


def _server_url(request, kind):
    return request.getfixturevalue("postgres_url") if kind == "postgres" else None


@pytest.fixture(params=STORES)
def store(request, new_store):
    """The settings of an empty store, of each kind in turn."""
    with new_store(request.param, _server_url(request, request.param)) as settings:
        yield settings


@pytest.fixture
def sqlite_store(new_store):
    with new_store("sqlite", None) as settings:
        yield settings


@pytest.fixture(scope="session")
def sqlite_server(new_store):
    with new_store("sqlite", None) as settings, Process(settings) as server:
        yield server


@pytest.fixture(scope="session")
def postgres_server(new_store, postgres_url):
    with new_store("postgres", postgres_url) as settings, Process(settings) as server:
        yield server


@pytest.fixture(params=STORES)
def server(request):
    """A running server that tests share, on each store in turn."""
    return request.getfixturevalue(f"{request.param}_server")


@pytest.fixture
def gm(server):
    """The GM of a new Blorbs campaign."""
    return server.owner.found()


@pytest.fixture
def pip(gm):
    """A Tamer with grace +2, heart +1, might 0, spark 0 and unity -1, played by the GM."""
    return gm.create("Pip")


@pytest.fixture(autouse=True, scope="session")
def quiet_servers_in_this_process():
    configure_logging("console", "error")


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def sending_store(store):
    """For a server that sends webhooks, to loopback."""
    return replace(store, send_webhooks=True, webhook_allow=(ip_network("127.0.0.1"),))


@pytest.fixture
def sending_server(sending_store, monkeypatch):
    monkeypatch.setattr(dispatcher, "POLL_SECONDS", 0.02)
    with Threaded(sending_store, resolver=no_resolver) as server:
        yield server
