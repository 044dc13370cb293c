"""The fixtures of the folders whose tests run in memory. Their conftest imports them all."""

import pytest

from tests.support.campaign import found

__all__ = ["gm", "new_store", "postgres_server", "postgres_url", "receiver", "sqlite_server"]


@pytest.fixture
def gm():
    """The GM of a new Blorbs campaign, in which the `pip` fixture then plays."""
    return found()


def _forbidden(name):
    @pytest.fixture(name=name, scope="session")
    def fixture():
        pytest.fail(
            f"Tests in this folder run in memory, so they cannot use `{name}`. Use `gm` or "
            "`tests.support.campaign.found`, or move the test to tests/service.",
            pytrace=False,
        )

    return fixture


# Every fixture that starts a server or opens a store is one of these, or asks for one.
new_store = _forbidden("new_store")
postgres_server = _forbidden("postgres_server")
postgres_url = _forbidden("postgres_url")
receiver = _forbidden("receiver")
sqlite_server = _forbidden("sqlite_server")
