"""SQLite: one file, with a thread for writing and another for reading."""

import asyncio
import json
import re
import sqlite3
from base64 import b64decode
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, Self, TypeVar
from uuid import UUID

from service.store.database import DuplicateKey, Queries, Row, StoreUnavailable

T = TypeVar("T")

_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_BUSY_SECONDS = 10
_NATIVE_TYPES = frozenset({int, str, bytes, type(None)})

sqlite3.register_converter("UUID", lambda stored: UUID(stored.decode()))
sqlite3.register_converter("INSTANT", lambda stored: datetime.fromisoformat(stored.decode()))


class SqliteDialect:
    # The first word picks the converter above, and the second the column's affinity.
    types = {"uuid": "UUID TEXT", "time": "INSTANT TEXT", "bytes": "BLOB"}  # noqa: RUF012
    has_writable_ctes = False
    # A transaction holds the whole file, so neither lock needs a statement.
    for_update = ""
    schema_lock = "SELECT 1"
    after_bulk_load = "SELECT 1"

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
    return re.sub(r"\$(\d+)", r"?\1", sql)


@lru_cache(maxsize=4096)
def _uuid_text(value: UUID) -> str:
    """Spelling one is slow, and every row of a commit repeats the same few."""
    return str(value)


def _stored(values: Iterable[Any]) -> list[Any]:
    return [value if type(value) in _NATIVE_TYPES else _adapted(value) for value in values]


def _adapted(value: Any) -> Any:
    if isinstance(value, UUID):
        return _uuid_text(value)
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat(timespec="microseconds")
    if isinstance(value, list):
        return json.dumps(_stored(value))
    return value


class _Connection:
    """A connection and the one thread that uses it."""

    dialect = SqliteDialect()

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")
        self._sqlite: sqlite3.Connection | None = None

    def _connected(self) -> sqlite3.Connection:
        if self._sqlite is None:
            connection = sqlite3.connect(
                self._path,
                timeout=_BUSY_SECONDS,
                detect_types=sqlite3.PARSE_DECLTYPES,
                isolation_level=None,
            )
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
            connection.create_function("from_base64", 1, b64decode, deterministic=True)
            self._sqlite = connection
        return self._sqlite

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            # Shielded, or a cancelled caller could take its rollback off the thread's queue.
            return await asyncio.shield(
                asyncio.wrap_future(self._thread.submit(lambda: work(self._connected())))
            )
        except sqlite3.IntegrityError as error:
            if "UNIQUE" in str(error):
                raise DuplicateKey(str(error)) from error
            raise
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorname", "SQLITE_ERROR") == "SQLITE_ERROR":
                raise
            raise StoreUnavailable(f"Cannot use the database {self._path}: {error}.") from error

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]:
        values = _stored(args)
        return await self.run(lambda sqlite: sqlite.execute(_translated(sql), values).fetchall())

    async def execute(self, sql: str, *args: Any) -> None:
        await self.fetch(sql, *args)

    async def execute_many(self, sql: str, rows: Iterable[Row]) -> None:
        if values := list(map(_stored, rows)):
            await self.run(lambda sqlite: sqlite.executemany(_translated(sql), values).close())

    async def close(self) -> None:
        if self._sqlite is not None:
            await self.run(lambda sqlite: sqlite.close())
        self._thread.shutdown()


class Sqlite:
    dialect = SqliteDialect()

    def __init__(self, path: Path) -> None:
        self._writer = _Connection(path)
        self._reader = _Connection(path)
        self._writing = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        database = cls(path)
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

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Queries]:
        async with self._writing:
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.execute("COMMIT")
            except BaseException:
                await self._writer.run(lambda sqlite: sqlite.rollback())
                raise

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()
