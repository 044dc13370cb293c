import pytest

from tests.support import postgres


@pytest.fixture(scope="module")
def cluster():
    if not postgres.binaries():
        pytest.skip("it stops a PostgreSQL of its own")
    with postgres.running_cluster() as cluster:
        yield cluster
