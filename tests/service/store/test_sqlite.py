"""No two connections write or checkpoint at once, which SQLite's WAL-reset bug needs."""

import asyncio
import os
import sqlite3
import sys
from contextlib import contextmanager
from dataclasses import replace

import pytest

from service.store import sqlite, sqlite_lock
from service.store.backup import back_up
from service.store.database import StoreUnavailable
from service.store.opening import open_database
from service.store.sqlite_lock import WriteLock
from tests.support.api import refused
from tests.support.servers import Threaded

pytestmark = pytest.mark.anyio

A_WRITE = "INSERT INTO filler VALUES (zeroblob($1))"
# More than the thousand pages after which a commit checkpoints.
LARGE = 5 << 20


@pytest.fixture
def path(sqlite_store):
    return sqlite_store.data_dir / sqlite_store.sqlite_name


@contextmanager
def held(path):
    """As by another process."""
    lock = WriteLock(path, patience=60)
    lock.acquire()
    try:
        yield
    finally:
        lock.close(None)


@pytest.fixture
def changes_by_lock(path, monkeypatch):
    """Each change to the database's files so far, and whether the lock was held meanwhile."""
    changes, last = [], [None]

    def look(is_locked):
        files = [
            each.stat() for each in (path, path.with_name(f"{path.name}-wal")) if each.exists()
        ]
        now = [(each.st_size, each.st_mtime_ns) for each in files if each.st_size]
        if last[0] not in (None, now):
            changes.append(is_locked)
        last[0] = now

    class Watched(sqlite3.Connection):
        def executescript(self, script):
            super().executescript(script)
            look(False)

        def rollback(self):
            look(self.in_transaction)
            super().rollback()

        def close(self):
            look(self.in_transaction)
            super().close()

    def connect(file, **options):
        watched = {"factory": Watched} if str(file).endswith("-lock") else {}
        return real_connect(file, **options, **watched)

    def so_far():
        look(False)
        return changes

    real_connect = sqlite3.connect
    monkeypatch.setattr(sqlite_lock.sqlite3, "connect", connect)
    look(False)
    return so_far


async def test_opening_writing_checkpointing_and_closing_all_happen_under_the_lock(
    sqlite_store, path, changes_by_lock
):
    database = await open_database(sqlite_store)
    await database.execute("CREATE TABLE filler (body BLOB)")
    await database.execute(A_WRITE, LARGE)
    assert path.stat().st_size > LARGE
    await database.execute_many(A_WRITE, [(LARGE,), (1,)])
    await database.transact(lambda transaction: transaction.execute(A_WRITE, LARGE))
    await database.execute(A_WRITE, 1)
    assert len(await database.fetch("SELECT 1 FROM filler")) == 5
    await database.close()

    assert len(changes_by_lock()) >= 7
    assert all(changes_by_lock())


async def test_the_checkpoint_after_many_rows_waits_for_those_who_waited(
    sqlite_store, path, monkeypatch
):
    now = 1000
    monkeypatch.setattr(sqlite, "monotonic", lambda: now)
    database = await open_database(sqlite_store)
    await database.execute("CREATE TABLE filler (body BLOB)")

    await database.transact(lambda queries: queries.execute_many(A_WRITE, [(2048,)] * 3000))
    await database.execute(A_WRITE, 1)
    meanwhile = path.stat().st_size
    now += 1
    await database.execute(A_WRITE, 1)

    assert meanwhile < LARGE < path.stat().st_size
    await database.close()


async def test_a_backup_that_is_the_last_to_close_checkpoints_under_the_lock(
    sqlite_store, path, tmp_path, request
):
    await (await open_database(sqlite_store)).close()
    # As a killed server leaves it: with commits in the log, and no connection open.
    crash = (
        "import os, sqlite3, sys; (c := sqlite3.connect(sys.argv[1])).execute('CREATE TABLE t (a)')"
    )
    await (
        await asyncio.create_subprocess_exec(sys.executable, "-c", f"{crash}; os._exit(0)", path)
    ).wait()
    changes_by_lock = request.getfixturevalue("changes_by_lock")

    back_up(path, tmp_path / "copy")

    assert changes_by_lock() == [True]


async def test_the_reader_cannot_write_and_the_writer_syncs_in_full(sqlite_store):
    database = await open_database(sqlite_store)

    with pytest.raises(StoreUnavailable, match="readonly"):
        await database.fetch("DELETE FROM users RETURNING 1")
    async with database.transaction() as writer:
        pragmas = [await writer.fetch(f"PRAGMA {name}") for name in ("synchronous", "fullfsync")]
    await database.close()

    assert pragmas == [[(2,)], [(1,)]]


async def test_a_transaction_that_fails_or_is_cancelled_lets_the_lock_go(sqlite_store, path):
    database = await open_database(sqlite_store)

    with pytest.raises(sqlite3.OperationalError):
        await database.execute_many("nonsense", [()])
    with pytest.raises(TimeoutError):
        async with database.transaction(), asyncio.timeout(0):
            await asyncio.Event().wait()
    with pytest.raises(RuntimeError, match="awaited something else"):
        await database.transact(lambda _: asyncio.sleep(0))

    with held(path):
        assert await database.fetch("SELECT 1")
    await database.close()


def test_while_another_process_holds_it_reads_go_on_and_writes_get_503(sqlite_store, path):
    with Threaded(replace(sqlite_store, database_timeout=0.1)) as server:
        gm = server.owner.found()

        with held(path):
            with refused("store-unavailable", 503):
                gm.post("notes", text="Not now")
            assert gm.items("notes") == []

        assert gm.post("notes", text="Now")["events"]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make a file for another user")
def test_root_leaves_the_lock_to_the_databases_owner(path):
    path.touch()
    os.chown(path, 4321, 4321)

    with held(path):
        assert path.with_name(f"{path.name}-lock").stat().st_uid == 4321
