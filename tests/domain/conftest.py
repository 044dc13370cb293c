import pytest


@pytest.fixture
def server(sqlite_server):
    """The rules do not depend on the store, so their tests run on one."""
    return sqlite_server
