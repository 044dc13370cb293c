"""Forks, imports, erasures and rebuilds go in short transactions, and nobody sees half of one."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial
from itertools import pairwise
from tempfile import TemporaryFile
from uuid import UUID, uuid4

import pytest

from domain.kernel.refusals import Missing
from service.accounts.members import campaigns_of
from service.clock import system_clock
from service.commands.pipeline import CommandMetadata
from service.composition import compose, open_services
from service.repository.campaign_at import CampaignAt
from service.repository.rebuilding import rebuild
from service.store import bulk
from service.store.database import StoreUnavailable
from service.store.long_work import LEASE
from service.transfer.copying import fork_of, import_of
from service.transfer.format import BadExport
from service.transfer.verifying import verify_stored
from tests.support.long_logs import HIDDEN_ROWS
from tests.support.servers import ROOT

pytestmark = pytest.mark.anyio

BATCH = 40
EXPORT = (ROOT / "tests/fixtures/campaigns/drowned-bell.jsonl").read_bytes()


@pytest.fixture
async def services(store, monkeypatch):
    monkeypatch.setattr(bulk, "BATCH_ROWS", BATCH)
    async with open_services(store) as services:
        yield services


async def copied(services, copier):
    sender = CommandMetadata(user=await services.users.owner())
    return (await services.pipeline.create_from_copy(copier, sender)).result.id


async def imported(services, content=EXPORT):
    with TemporaryFile() as file:
        file.write(content)
        return await copied(services, partial(import_of, file))


async def forked(services, campaign):
    head = await services.campaigns.current(campaign)
    return await copied(services, partial(fork_of, CampaignAt(head), "What if"))


def after_each_transaction(services, look):
    """`look` is awaited between transactions, and not after those that it makes itself."""
    begin, looking = services.database.transaction, []

    @asynccontextmanager
    async def transaction():
        async with begin() as opened:
            yield opened
        if not looking:
            looking.append(True)
            try:
                await look()
            finally:
                looking.clear()

    services.database.transaction = transaction


async def count(services, table):
    return (await services.database.fetch(f"SELECT count(*) FROM {table}"))[0][0]


async def test_each_transaction_is_short_and_only_whole_campaigns_are_listed(services):
    owner, events, listed = await services.users.owner(), [0], []

    async def look():
        events.append(await count(services, "events"))
        listed.append(len(await campaigns_of(services.database, owner.id, UUID(int=0), 9)))

    after_each_transaction(services, look)
    original = await imported(services)
    length = events[-1]
    fork = await forked(services, original)
    await services.long_work.erase(original)

    assert max(abs(b - a) for a, b in pairwise(events)) == BATCH < length / 5
    assert all(n * length <= stored for n, stored in zip(listed, events[1:], strict=True))
    assert (events[-1], await services.database.fetch(HIDDEN_ROWS)) == (length, [])
    assert (await verify_stored(services.database, fork, None)).ok


async def test_a_rebuild_never_leaves_a_server_without_snapshots(services, monkeypatch):
    campaign, counts = await imported(services), []
    stored = await count(services, "snapshots")
    monkeypatch.setattr(bulk, "BATCH_ROWS", 1)

    async def look():
        counts.append(await count(services, "snapshots"))

    after_each_transaction(services, look)
    await rebuild(services.database, campaign)

    assert (set(counts), len(counts) > stored > 1) == ({stored}, True)


async def test_a_file_that_goes_wrong_at_its_end_leaves_nothing(services):
    with pytest.raises(BadExport, match="cut short"):
        await imported(services, EXPORT.rstrip().rpartition(b"\n")[0])

    assert await services.database.fetch(HIDDEN_ROWS) == []


def other_process(services, ahead):
    return compose(
        services.settings, services.database, lambda: system_clock() + ahead, services.chance
    )


async def test_another_process_leaves_live_work_alone(services):
    after_each_transaction(services, other_process(services, LEASE / 2).long_work.sweep)

    assert (await verify_stored(services.database, await imported(services), None)).ok


async def test_a_copy_that_outstays_its_lease_is_cleared_away_and_cannot_finish(services):
    after_each_transaction(services, other_process(services, LEASE * 2).long_work.sweep)

    with pytest.raises(StoreUnavailable, match="cleared away"):
        await imported(services)

    assert [await count(services, each) for each in ("campaigns", "events")] == [0, 0]


async def test_a_fork_of_a_campaign_that_is_erased_meanwhile_is_not_made(services):
    original = await imported(services)
    erase = partial(other_process(services, LEASE * 0).long_work.erase, original)
    after_each_transaction(services, erase)

    with pytest.raises(Missing):
        await forked(services, original)

    assert [await count(services, each) for each in ("campaigns", "events")] == [0, 0]


async def test_two_run_at_a_time_and_one_user_cannot_fill_the_queue(services):
    greedy, other, third = uuid4(), uuid4(), uuid4()
    running, seen = [], []

    async def work(user):
        async with services.long_work.turn(user):
            running.append(user)
            await asyncio.sleep(0)
            seen.append((user, len(running)))
            running.remove(user)

    await asyncio.gather(*map(work, [greedy] * 4 + [other, third]))

    assert [user for user, _ in seen[:3]] == [greedy, other, third]
    assert max(at_once for _, at_once in seen) == 2
