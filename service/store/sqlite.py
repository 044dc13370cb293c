"""SQLite: one file, with a thread for writing and another for reading."""

import asyncio
import json
import re
import sqlite3
from base64 import b64decode
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import lru_cache, partial
from pathlib import Path
from time import monotonic
from typing import Any, Self, TypeVar
from uuid import UUID

from service.store.bulk import insert_batch
from service.store.database import DuplicateKey, Queries, Row, StoreUnavailable, Work
from service.store.sqlite_lock import WriteLock

T = TypeVar("T")

# On macOS, a plain fsync stops at the drive's cache. Elsewhere `fullfsync` does nothing.
DURABLE = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
_TO_READ = "PRAGMA query_only=ON;"
_TO_WRITE = f"{DURABLE} PRAGMA journal_mode=WAL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON;"
# A transaction of more rows is not lengthened by a checkpoint, nor are those that waited for it.
_LARGE_ROWS = 2000
_CHECKPOINT_DELAY_SECONDS = 0.05
_PARAMETER = re.compile(r"\$(\d+)")
# Not bytes, for which the driver looks for an adapter: that costs more than a copy.
_NATIVE_TYPES = frozenset({int, str, bytearray, type(None)})

sqlite3.register_converter("UUID", lambda stored: UUID(stored.decode()))
sqlite3.register_converter("INSTANT", lambda stored: datetime.fromisoformat(stored.decode()))


class SqliteDialect:
    # The first word picks the converter above, and the second the column's affinity.
    types = {"uuid": "UUID TEXT", "time": "INSTANT TEXT", "bytes": "BLOB"}  # noqa: RUF012
    has_writable_ctes = False
    # A transaction holds the whole file, so neither lock needs a statement.
    for_update = ""
    schema_lock = "SELECT 1"
    before_bulk_write = after_bulk_load = "SELECT 1"
    table_names = "SELECT lower(name) FROM sqlite_master"

    def one_of(self, parameter: str) -> str:
        return f"IN (SELECT value FROM json_each({parameter}))"

    def rows_in(self, parameter: str, **types: str) -> str:
        columns = (
            f"{'from_base64' if kind == 'bytes' else ''}(json_extract(value, '$[{n}]')) AS {name}"
            for n, (name, kind) in enumerate(types.items())
        )
        return f"SELECT key AS place, {', '.join(columns)} FROM json_each({parameter})"


@lru_cache(maxsize=1024)
def _translated(sql: str) -> str:
    """Without numbers where it can: SQLite takes 25 ms to compile 4,000 numbered parameters."""
    in_order = all(int(each) == n for n, each in enumerate(_PARAMETER.findall(sql), start=1))
    return _PARAMETER.sub("?" if in_order else r"?\1", sql)


@lru_cache(maxsize=4096)
def _uuid_text(value: UUID) -> str:
    """Spelling one is slow, and every row of a commit repeats the same few."""
    return str(value)


def _stored(values: Iterable[Any]) -> list[Any]:
    return [value if type(value) in _NATIVE_TYPES else _adapted(value) for value in values]


def _adapted(value: Any) -> Any:
    if isinstance(value, bytes):
        return bytearray(value)
    if isinstance(value, UUID):
        return _uuid_text(value)
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat(timespec="microseconds")
    if isinstance(value, list):
        return json.dumps(_stored(value))
    return value


class _Statements:
    """The kinds of statement, each in terms of `run`."""

    dialect = SqliteDialect()

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]:
        values = _stored(args)
        return await self.run(lambda sqlite: sqlite.execute(_translated(sql), values).fetchall())

    async def execute(self, sql: str, *args: Any) -> None:
        await self.fetch(sql, *args)

    async def execute_many(self, sql: str, rows: Iterable[Row]) -> None:
        if values := list(map(_stored, rows)):
            await self.run(lambda sqlite: sqlite.executemany(_translated(sql), values).close())

    async def load(self, table: str, rows: Sequence[Row]) -> None:
        await insert_batch(self, table, rows)

    def run(self, work: Callable[[sqlite3.Connection], T]) -> Awaitable[T]:
        raise NotImplementedError


class _Inline(_Statements):
    """For code that is on the connection's own thread. Its statements block, and never suspend."""

    def __init__(self, sqlite: sqlite3.Connection) -> None:
        self._sqlite = sqlite

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return work(self._sqlite)


def _run_inline(work: Work[T], sqlite: sqlite3.Connection) -> T:
    try:
        work(_Inline(sqlite)).send(None)
    except StopIteration as finished:
        result: T = finished.value
        return result
    raise RuntimeError("a transaction on the writer's thread awaited something else")


class _Connection(_Statements):
    """A connection and the one thread that uses it."""

    def __init__(self, path: Path, patience: float, pragmas: str) -> None:
        self._path = path
        self._patience = patience
        self._pragmas = pragmas
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")
        self._sqlite: sqlite3.Connection | None = None

    def _connected(self) -> sqlite3.Connection:
        if self._sqlite is None:
            connection = sqlite3.connect(
                self._path,
                timeout=self._patience,
                detect_types=sqlite3.PARSE_DECLTYPES,
                isolation_level=None,
            )
            connection.executescript(self._pragmas)
            connection.create_function("from_base64", 1, b64decode, deterministic=True)
            self._sqlite = connection
        return self._sqlite

    def _do(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return work(self._connected())

    def _close(self) -> None:
        if self._sqlite:
            self._sqlite.close()

    async def _on_thread(self, call: Callable[[], T]) -> T:
        try:
            # Shielded, or a cancelled caller could take its rollback off the thread's queue.
            return await asyncio.shield(asyncio.wrap_future(self._thread.submit(call)))
        except sqlite3.IntegrityError as error:
            if "UNIQUE" in str(error):
                raise DuplicateKey(str(error)) from error
            raise
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorname", "SQLITE_ERROR") == "SQLITE_ERROR":
                raise
            raise StoreUnavailable(f"Cannot use the database {self._path}: {error}.") from error

    def run(self, work: Callable[[sqlite3.Connection], T]) -> Awaitable[T]:
        return self._on_thread(partial(self._do, work))

    async def close(self) -> None:
        await self._on_thread(self._close)
        self._thread.shutdown()


class _Writer(_Connection):
    """It holds the write lock from a transaction's start until after the checkpoint that its
    commit may run, and also as it opens and closes.
    """

    def __init__(self, path: Path, patience: float) -> None:
        super().__init__(path, patience, _TO_WRITE)
        self.lock = WriteLock(path, patience)
        self._checkpoint_after: float | None = None

    def transact(self, work: Work[T], sqlite: sqlite3.Connection) -> T:
        before = sqlite.total_changes
        sqlite.execute("BEGIN IMMEDIATE")
        with sqlite:  # It commits, or rolls back if the block or the commit fails.
            result = _run_inline(work, sqlite)
            if is_large := sqlite.total_changes - before > _LARGE_ROWS:
                self._checkpoint_after = 0  # Should the commit fail.
                sqlite.execute("PRAGMA wal_autocheckpoint=0")
        if is_large:
            self._checkpoint_after = monotonic() + _CHECKPOINT_DELAY_SECONDS
        return result

    def _do(self, work: Callable[[sqlite3.Connection], T]) -> T:
        self.lock.acquire()
        try:
            sqlite = self._connected()
            if self._checkpoint_after is not None and monotonic() > self._checkpoint_after:
                sqlite.execute("PRAGMA wal_autocheckpoint=1000")
                self._checkpoint_after = None
            return work(sqlite)
        finally:
            if not (self._sqlite and self._sqlite.in_transaction):
                self.lock.release()

    def _close(self) -> None:
        self.lock.close(self._sqlite)

    async def roll_back(self) -> None:
        def if_begun() -> None:
            if self._sqlite and self._sqlite.in_transaction:
                self._do(sqlite3.Connection.rollback)

        await self._on_thread(if_begun)


class Sqlite:
    dialect = SqliteDialect()

    def __init__(self, path: Path, patience: float) -> None:
        self._writer = _Writer(path, patience)
        self._reader = _Connection(path, patience, _TO_READ)
        self._writing = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path, patience: float) -> Self:
        """A write waits `patience` seconds for another process's."""
        database = cls(path, patience)
        try:
            await database.execute("SELECT 1")
        except BaseException:
            await database.close()
            raise
        return database

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]:
        return await self._reader.fetch(sql, *args)

    async def execute(self, sql: str, *args: Any) -> None:
        async with self._writing:
            await self._writer.execute(sql, *args)

    async def execute_many(self, sql: str, rows: Iterable[Row]) -> None:
        async with self.transaction() as transaction:
            await transaction.execute_many(sql, rows)

    async def load(self, table: str, rows: Sequence[Row]) -> None:
        await insert_batch(self, table, rows)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Queries]:
        async with self._writing:
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.execute("COMMIT")
            except BaseException:
                await self._writer.roll_back()
                raise

    async def transact(self, work: Work[T]) -> T:
        """All of it on the writer's thread, so that no statement waits for the busy event loop."""
        async with self._writing:
            return await self._writer.run(partial(self._writer.transact, work))

    def hurry(self, patience: float) -> None:
        self._writer.lock.patience = min(patience, self._writer.lock.patience)

    async def close(self) -> None:
        # The reader first, since the last connection to close checkpoints.
        await self._reader.close()
        await self._writer.close()
