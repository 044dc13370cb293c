"""`kill -9` during a fork, an import or an erasure leaves each campaign whole or absent."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import httpx
import pytest

from service.store.opening import open_database
from tests.support import eventually
from tests.support.api import Table
from tests.support.long_logs import HIDDEN_ROWS, long_export
from tests.support.servers import Process, sql

pytestmark = pytest.mark.slow

EVENTS = 6000
HALF_DONE = (
    "SELECT 1 FROM unfinished u WHERE (SELECT count(*) FROM events e "
    f"WHERE e.campaign_id = u.campaign_id) BETWEEN 1 AND {EVENTS - 1}"
)


async def kill_when_half_done(server, request):
    database = await open_database(server.settings)
    earlier = len(await database.fetch(HALF_DONE))
    with ThreadPoolExecutor() as threads:
        sent = threads.submit(request)
        try:
            while len(await database.fetch(HALF_DONE)) == earlier:
                assert not sent.done(), sent.result()
            server.process.kill()
        finally:
            await database.close()
    assert isinstance(sent.exception(), httpx.TransportError)


def test_a_killed_fork_import_or_erasure_leaves_each_campaign_whole_or_absent(store):
    with Process(store) as server:
        export = long_export(server.owner, EVENTS)
        kept, doomed = (server.owner.restore(export)["result"]["id"] for _ in range(2))

    def table(campaign):
        return Table(server.http, store.owner_token, campaign)

    for request in (
        lambda: table(kept).post("forks", name="What if"),
        lambda: server.owner.restore(export),
        lambda: table(doomed).delete(confirm="Short"),
    ):
        with Process(store) as server:
            asyncio.run(kill_when_half_done(server, request))

    # Each start has left the leases alone: for all it knew, their holders were alive.
    assert len(sql(store, "SELECT 1 FROM unfinished")) == 3
    sql(store, "UPDATE unfinished SET expires = $1", datetime.now(UTC))
    with Process(store) as server:
        assert [each["id"] for each in server.owner.items("/v1/campaigns")] == [kept]
        assert table(doomed).request("GET").status_code == 404
        assert eventually(lambda: not sql(store, HIDDEN_ROWS))
        verification = table(kept).get("verification")
        assert (verification["ok"], verification["events"]) == (True, EVENTS)
