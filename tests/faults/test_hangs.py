"""A PostgreSQL that stops answering and keeps its connections open, and one that is only slow.

No test here measures time. The database stays hung until the answer has come, so a request that
waited for it would never end.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from service.store.database import StoreUnavailable
from service.store.opening import open_database
from service.store.schema import migrate, migrations, ping
from tests.faults.crowd import Crowd
from tests.support import eventually, postgres
from tests.support.servers import Process, one_line, scribe
from tests.support.streams import following
from tests.support.wire import HalfSent

pytestmark = [pytest.mark.slow, pytest.mark.anyio, pytest.mark.xdist_group("hangs")]


@pytest.fixture
def store(sqlite_store, cluster):
    with postgres.empty_database(cluster.url) as url:
        yield replace(sqlite_store, database_url=url, database_timeout=1)


@pytest.fixture
async def database(store):
    database = await open_database(store)
    yield database
    await database.close()


def test_a_hang_gives_503_and_is_logged_and_then_play_goes_on(store, cluster):
    with Process(replace(store, database_timeout=2)) as server:
        with Crowd(server) as crowd:
            crowd.plays_on(10)
            with cluster.hung(), ThreadPoolExecutor(30) as pool:
                # More than there are connections, so that some wait for one.
                paths = [crowd.tables[0].path, "/health/ready", "/health/live"] * 10
                answers = list(pool.map(lambda path: server.owner.request("GET", path), paths))
                eventually(lambda: crowd.setbacks[503] and "stopped answering" in server.log)
            crowd.plays_on(10)

        assert [answer.status_code for answer in answers] == [503, 503, 200] * 10
        assert server.http.get("/health/ready").status_code == 200
        assert set(crowd.setbacks) == {503}
        crowd.assert_nothing_lost_doubled_or_torn()
    assert [server.log.count(each) for each in ("stopped answering", "answers again")] == [1, 1]


def test_a_hang_that_has_not_been_noticed_yet_does_not_hold_up_sigterm(store, cluster):
    with Process(replace(store, database_timeout=300, send_webhooks=True)) as server:
        gm = server.owner.found()
        note = HalfSent(gm, "notes", "a-key", text="Last words")
        with following(gm), cluster.hung():
            note.finish()
            server.process.terminate()

            assert note.answer()["code"] == "store-unavailable"
            assert server.process.wait(60) == 0
        note.hang_up()


def test_a_command_that_finds_it_hung_gets_one_line(store, cluster):
    with cluster.hung():
        line = one_line(scribe("serve", "--port=0", settings=store))

    assert line.endswith("it did not answer in time.")


async def test_a_migration_may_take_longer_than_the_timeout_and_another_may_wait_for_it(database):
    scripts = [*migrations(), "SELECT pg_sleep(2); CREATE TABLE later (id TEXT)"]

    await asyncio.gather(migrate(database, scripts), migrate(database, scripts))

    assert list(await database.fetch("SELECT * FROM later")) == []


async def test_a_hang_in_the_middle_of_long_work_ends_it(database, cluster):
    work = asyncio.create_task(database.execute("SELECT pg_sleep(600)"))
    await asyncio.sleep(0.5)

    with cluster.hung(), pytest.raises(StoreUnavailable, match="did not answer in time"):
        await work


async def test_connections_that_are_lost_are_replaced_and_spare_a_quiet_transaction(database):
    async with database.transaction() as quiet:
        sleeps = (database.fetch("SELECT pg_backend_pid(), pg_sleep(0.1)") for _ in range(3))
        backends = {rows[0][0] for rows in await asyncio.gather(*sleeps)}

        with postgres.stopped(backends):
            with pytest.raises(StoreUnavailable):
                await database.fetch("SELECT 1")
            await asyncio.gather(*(database.fetch("SELECT 1") for _ in backends))

        assert await quiet.fetch("SELECT 1")


async def test_readiness_fails_behind_a_lock_and_leaves_nothing_waiting(database):
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
    async with database.transaction() as holder:
        await holder.execute("LOCK schema_migrations")

        with pytest.raises(StoreUnavailable, match="did not answer within"):
            await ping(database, 0.2)

        assert list(await holder.fetch(waiting)) == []
    await ping(database, 60)
