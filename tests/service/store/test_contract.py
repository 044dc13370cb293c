"""What both stores promise."""

import asyncio
from uuid import uuid4

import pytest

from domain.history.envelope import ResultRef
from domain.kernel.aggregate import Snapshot
from service.metrics import Metrics
from service.store.committer import Committer, append
from service.store.database import StoreError
from service.store.opening import open_database
from service.store.records import UsedKey
from service.store.schema import migrate, migrations
from service.store.tables.events import Log
from tests.support.entries import command

pytestmark = pytest.mark.anyio


@pytest.fixture
async def database(store):
    database = await open_database(store)
    yield database
    await database.close()


def key(user, value):
    used = UsedKey(
        fingerprint=b"", command_id=uuid4(), after=0, last=1, result=ResultRef(kind="sheet")
    )
    return user, value, used


async def seqs(database, campaign):
    return [entry.seq for entry in await Log(database, campaign).entries(0, 10_000)]


async def test_what_is_appended_is_read_back_byte_for_byte_in_either_order(database):
    campaign = uuid4()
    written = command(campaign, 0, count=500)

    assert await append(database, [written]) == [True]

    log = Log(database, campaign)
    assert [record async for record in log.scan(0, 500)] == written.records
    assert [record async for record in log.scan(100, 400, descending=True)] == written.records[
        100:400
    ][::-1]


async def test_events_are_read_by_several_types_or_by_their_seqs(database):
    campaign = uuid4()
    written = command(campaign, 0, count=900)
    await append(database, [written])
    for remainder, name in enumerate("AB"):
        await database.execute(f"UPDATE events SET type = '{name}' WHERE seq % 3 = {remainder}")

    log, wanted = Log(database, campaign), [seq for seq in range(11, 891) if seq % 3 < 2]
    for descending in (False, True):
        scan = log.scan(10, 890, types=["B", "None", "A"], descending=descending)
        assert [record.entry.seq async for record in scan] == sorted(wanted, reverse=descending)
    picked = [record async for record in log.picked(wanted[::-1])]
    assert picked == [written.records[seq - 1] for seq in wanted[::-1]]


async def test_each_command_in_a_batch_has_its_own_outcome(database):
    one, other = uuid4(), uuid4()
    await append(database, [command(one, 0), command(other, 0)])

    outcomes = await append(
        database, [command(one, 0), command(other, 1), command(other, 1), command(other, 2)]
    )

    assert outcomes == [False, True, False, True]
    assert (await seqs(database, one), await seqs(database, other)) == ([1], [1, 2, 3])


async def test_only_the_winners_in_a_batch_leave_rows(database):
    winner, loser, erased = uuid4(), uuid4(), uuid4()
    await append(database, [command(winner, 0), command(loser, 0), command(loser, 1)])
    more = {"sheets": {uuid4(): b"{}"}, "snapshots": [Snapshot(id=uuid4(), kind="character")]}

    batch = [command(c, 1, first=3, key=key(c, "k"), **more) for c in (loser, winner, erased)]

    assert await append(database, batch) == [False, True, False]
    for table in ("events WHERE seq = 3", "sheets", "snapshots", "idempotency_keys"):
        assert [row[0] for row in await database.fetch(f"SELECT campaign_id FROM {table}")] == [
            winner
        ]


@pytest.mark.parametrize("revision", [0, 1], ids=["founding", "founded"])
async def test_a_used_key_fails_its_own_command_and_no_other(database, revision):
    user, one, other = uuid4(), uuid4(), uuid4()
    await append(database, [command(uuid4(), 0, key=key(user, "k"))])
    if revision:
        await append(database, [command(one, 0), command(other, 0)])

    batch = [
        command(one, revision, key=key(user, "k")),
        command(other, revision, key=key(user, "j")),
    ]

    assert await append(database, batch) == [False, True]
    assert len(await seqs(database, one)) == revision


async def test_a_command_writes_everything_or_nothing(database):
    async def fail(transaction):
        raise RuntimeError("the last write failed")

    campaign = uuid4()
    with pytest.raises(RuntimeError):
        await append(database, [command(campaign, 0, sheets={uuid4(): b"{}"}, also=[fail])])

    for table in ("campaigns", "events", "sheets"):
        assert list(await database.fetch(f"SELECT 1 FROM {table}")) == []
    assert await append(database, [command(campaign, 0)]) == [True]


async def test_of_two_processes_the_one_that_commits_second_loses_its_swap(store, database):
    campaign, other_process = uuid4(), await open_database(store)
    await append(database, [command(campaign, 0)])
    holding, release = asyncio.Event(), asyncio.Event()

    async def hold_open(transaction):
        holding.set()
        await release.wait()

    first = asyncio.create_task(append(database, [command(campaign, 1, also=[hold_open])]))
    await holding.wait()
    second = asyncio.create_task(append(other_process, [command(campaign, 1, count=2)]))
    assert await seqs(other_process, campaign) == [1]
    release.set()

    assert (await first, await second) == ([True], [False])
    assert await seqs(database, campaign) == [1, 2]
    await other_process.close()


async def test_commands_that_wait_together_commit_together(database):
    opened, transact = [], database.transact
    database.transact = lambda work: opened.append(1) or transact(work)
    committer = Committer(database, Metrics())

    outcomes = await asyncio.gather(*(committer.commit(command(uuid4(), 0)) for _ in range(20)))

    assert (outcomes, len(opened)) == ([True] * 20, 1)


async def test_a_caller_who_goes_away_does_not_abort_the_commit(database):
    committer, campaign = Committer(database, Metrics()), uuid4()
    caller = asyncio.create_task(committer.commit(command(campaign, 0)))
    await asyncio.sleep(0)

    caller.cancel()
    await committer.finish()

    assert await seqs(database, campaign) == [1]


async def test_a_new_migration_is_applied_once_even_by_two_at_a_time(store, database):
    other_process = await open_database(store)
    scripts = [*migrations(), "CREATE TABLE later (id {uuid}); INSERT INTO later VALUES (NULL);"]

    await asyncio.gather(migrate(database, scripts), migrate(other_process, scripts))

    assert len(await database.fetch("SELECT * FROM later")) == 1
    await other_process.close()


async def test_a_migration_that_fails_leaves_no_trace(database):
    with pytest.raises(Exception, match="nonsense"):
        await migrate(database, [*migrations(), "CREATE TABLE later (id TEXT); nonsense"])

    await migrate(database, [*migrations(), "CREATE TABLE later (id TEXT)"])
    assert list(await database.fetch("SELECT * FROM later")) == []


async def test_a_database_newer_than_the_program_is_refused(store, database):
    await migrate(database, [*migrations(), "CREATE TABLE later (id TEXT)"])

    with pytest.raises(StoreError, match="Upgrade Scribe"):
        await open_database(store)


async def test_a_large_command_commits_whole_or_not_at_all_and_its_snapshots_follow(database):
    committer, campaign = Committer(database, Metrics()), uuid4()
    taken = [Snapshot(id=uuid4(), kind="roll", seq=seq) for seq in range(2, 1202)]
    large = command(campaign, 1, count=1200, snapshots=taken)

    assert not await committer.commit(large)
    assert list(await database.fetch("SELECT 1 FROM events UNION SELECT 1 FROM snapshots")) == []
    await append(database, [command(campaign, 0)])
    assert await committer.commit(large)

    assert await seqs(database, campaign) == list(range(1, 1202))
    assert len(await database.fetch("SELECT 1 FROM snapshots")) == 1200
