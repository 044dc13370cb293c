"""Writing many rows without keeping the store from the commands of other campaigns."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from itertools import chain
from time import monotonic
from typing import Any
from uuid import UUID

from service.store.database import Database, Queries, Row, fetch_one

BATCH_ROWS = 500
BATCH_BYTES = 1024 * 1024


class BulkWriter:
    """Short transactions, one at a time, that hold the store for at most half of the time.

    Another process that waits for a SQLite file only polls for it, so it needs the gaps.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        self._queue = asyncio.Lock()
        self._rested_at = 0.0

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Queries]:
        async with self._queue:
            await asyncio.sleep(max(0, self._rested_at - monotonic()))
            async with self.database.transaction() as transaction:
                began = monotonic()
                await transaction.execute(transaction.dialect.before_bulk_write)
                yield transaction
            ended = monotonic()
            self._rested_at = ended + (ended - began)


class Batch:
    """Rows on their way to one transaction. A row's last value is its body."""

    def __init__(self) -> None:
        self._rows: list[Row] = []
        self._bytes = 0

    def add(self, row: Row) -> None:
        self._rows.append(row)
        self._bytes += len(row[-1])

    @property
    def is_full(self) -> bool:
        return len(self._rows) >= BATCH_ROWS or self._bytes >= BATCH_BYTES

    def take(self) -> list[Row]:
        rows, self._rows, self._bytes = self._rows, [], 0
        return rows


def batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch = Batch()
    for row in rows:
        batch.add(row)
        if batch.is_full:
            yield batch.take()
    if rest := batch.take():
        yield rest


def prepared(row: Row) -> Row:
    """In the types that SQLite binds, so that none is converted under its lock."""
    return [str(v) if type(v) is UUID else bytearray(v) if type(v) is bytes else v for v in row]


async def insert_batch(queries: Queries, table: str, rows: Sequence[Row], clause: str = "") -> None:
    """In one statement. Row by row, SQLite's thread would wait for the GIL after each."""
    if rows:
        sql = f"INSERT INTO {table} VALUES {_placeholders(len(rows), len(rows[0]))} {clause}"
        await queries.execute(sql, *chain.from_iterable(rows))


@lru_cache(maxsize=16)
def _placeholders(rows: int, columns: int) -> str:
    numbers = (range(row * columns + 1, (row + 1) * columns + 1) for row in range(rows))
    return ", ".join(f"({', '.join(f'${n}' for n in each)})" for each in numbers)


async def end_of_batch(queries: Queries, table: str, key: str, where: str, *args: Any) -> Any:
    """The last `key` of the first batch of these rows, in its order; None if there are none."""
    sql = f"""
    SELECT {key} FROM (
        SELECT {key}, sum(size) OVER (ORDER BY {key}) - size AS earlier FROM (
            SELECT {key}, length(body) AS size FROM {table} WHERE {where}
            ORDER BY {key} LIMIT {BATCH_ROWS}
        ) AS sized
    ) AS summed WHERE earlier < {BATCH_BYTES} ORDER BY {key} DESC LIMIT 1
    """
    row = await fetch_one(queries, sql, *args)
    return row[0] if row else None


async def delete_batch(queries: Queries, table: str, key: str, where: str, *args: Any) -> bool:
    """Deletes the first batch of these rows. False if there were none."""
    last = await end_of_batch(queries, table, key, where, *args)
    if last is not None:
        sql = f"DELETE FROM {table} WHERE {where} AND {key} <= ${len(args) + 1}"
        await queries.execute(sql, *args, last)
    return last is not None
