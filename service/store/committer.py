"""Committing commands: many in one transaction, each by compare-and-swap on its campaign."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import compress
from typing import Any, NamedTuple, Self
from uuid import UUID

from msgspec import Struct, field
from msgspec.structs import replace

from domain.kernel.aggregate import Snapshot
from service.metrics import Metrics
from service.pacing import paced
from service.store.bulk import BATCH_ROWS, BulkWriter, batches, prepared
from service.store.database import Database, DuplicateKey, Queries, Row, StoreUnavailable, as_json
from service.store.grouping import Grouped
from service.store.postgres import PostgresDialect
from service.store.records import Record, UsedKey
from service.store.tables import campaigns, events, idempotency_keys, sheets, snapshots


class Append(Struct, frozen=True):
    """All that one command writes, if its campaign is still at `revision` (0: not yet founded).

    A sheet of None is removed. `also` writes to other tables in the same transaction.
    """

    campaign_id: UUID
    revision: int
    head: int
    head_hash: bytes
    records: Sequence[Record] = ()
    sheets: Mapping[UUID, bytes | None] = field(default_factory=dict)
    snapshots: Sequence[Snapshot[Any]] = ()
    key: tuple[UUID, str, UsedKey] | None = None
    also: Sequence[Callable[[Queries], Awaitable[None]]] = ()
    # In place of `records`, for a command too large for one statement.
    event_batches: Sequence[Sequence[Row]] = ()


class Committer:
    """Group commit: commands that arrive during one commit share the next."""

    def __init__(self, database: Database, metrics: Metrics) -> None:
        self._metrics = metrics
        self._database = database
        self._grouped = Grouped(self._append)

    async def commit(self, command: Append) -> bool:
        if len(command.records) > BATCH_ROWS:
            return await self._commit_large(command)
        return await self._grouped(command)

    async def finish(self) -> None:
        await self._grouped.finish()

    async def _append(self, batch: list[Append]) -> list[bool]:
        with self._metrics.commits.time():
            outcomes = await append(self._database, batch)
        self._count(batch, outcomes)
        return outcomes

    async def _commit_large(self, command: Append) -> bool:
        """Outside the group, which would wait for it, and with its rows made beforehand.

        Its snapshots only speed loads up, so they follow in transactions of their own.
        """
        rows = (prepared(events.to_row(command.campaign_id, each)) for each in command.records)
        batched = [each async for each in paced(batches(rows))]
        whole = replace(command, records=(), snapshots=(), event_batches=batched)
        [won] = await append(self._database, [whole])
        self._count([command], [won])
        if won:
            with suppress(StoreUnavailable):
                await self._add_snapshots(command)
        return won

    async def _add_snapshots(self, command: Append) -> None:
        writer = BulkWriter(self._database)
        for rows in batches(snapshots.to_row(command.campaign_id, s) for s in command.snapshots):
            async with writer.transaction() as transaction:
                if await campaigns.head(transaction, command.campaign_id, lock=True) is None:
                    return
                await snapshots.insert_batch(transaction, rows)

    def _count(self, batch: Sequence[Append], outcomes: Sequence[bool]) -> None:
        won = list(compress(batch, outcomes))
        self._metrics.commands.inc(len(won))
        self._metrics.events.inc(sum(len(each.records) for each in won))
        self._metrics.lost_races.inc(len(batch) - len(won))


async def append(database: Database, batch: Sequence[Append]) -> list[bool]:
    """True for each that was committed; False for each that lost a race and wrote nothing."""
    try:
        if database.dialect.has_writable_ctes and _fits_one_statement(batch):
            return await _append_in_one_statement(database, batch)
        if not any(each.also for each in batch):
            return await database.transact(partial(_compare_and_write, batch))
        async with database.transaction() as transaction:
            return await _compare_and_write(batch, transaction)
    except DuplicateKey:
        # One of these idempotency keys has been used. Only that command loses.
        if len(batch) == 1:
            return [False]
        half = len(batch) // 2
        return [*await append(database, batch[:half]), *await append(database, batch[half:])]


class _Rows(NamedTuple):
    """A batch as the rows of each table, in the order of `_ONE_STATEMENT`'s parameters."""

    heads: Sequence[Row]
    keys: Sequence[Row]
    events: Sequence[Row]
    sheets: Sequence[Row]
    snapshots: Sequence[Row]

    @classmethod
    def of(cls, batch: Sequence[Append]) -> Self:
        keys = [idempotency_keys.to_row(a.campaign_id, *a.key) for a in batch if a.key]
        return cls(
            heads=[(a.campaign_id, a.revision + 1, a.head, a.head_hash) for a in batch],
            # Sorted, so that two processes that insert the same keys cannot deadlock.
            keys=sorted(keys, key=tuple),
            events=[events.to_row(a.campaign_id, each) for a in batch for each in a.records],
            sheets=[(a.campaign_id, *each) for a in batch for each in a.sheets.items()],
            snapshots=[snapshots.to_row(a.campaign_id, s) for a in batch for s in a.snapshots],
        )


async def _compare_and_write(batch: Sequence[Append], transaction: Queries) -> list[bool]:
    won = await _compare(transaction, batch)
    await _write(transaction, list(compress(batch, won)))
    return won


async def _compare(transaction: Queries, batch: Sequence[Append]) -> list[bool]:
    ids = [each.campaign_id for each in batch]
    revisions = await campaigns.revisions(transaction, ids, lock=True)
    won = []
    for each in batch:
        won.append(revisions.get(each.campaign_id, 0) == each.revision)
        if won[-1]:
            revisions[each.campaign_id] = each.revision + 1
    return won


async def _write(transaction: Queries, batch: Sequence[Append]) -> None:
    rows = _Rows.of(batch)
    await campaigns.insert(transaction, (head for head in rows.heads if head[1] == 1))
    await campaigns.update(transaction, (head for head in rows.heads if head[1] > 1))
    await idempotency_keys.insert(transaction, rows.keys)
    await events.insert(transaction, rows.events)
    await sheets.upsert(transaction, (sheet for sheet in rows.sheets if sheet[2]))
    await sheets.delete(transaction, (sheet[:2] for sheet in rows.sheets if not sheet[2]))
    await snapshots.insert(transaction, rows.snapshots)
    for each in batch:
        for event_rows in each.event_batches:
            await events.insert_batch(transaction, event_rows)
        for write in each.also:
            await write(transaction)


# `_compare` and `_write` as one PostgreSQL statement, which the database runs while this process
# decides the next batch. A transaction would wait for the busy event loop between statements.
_POSTGRES = PostgresDialect()
_ONE_STATEMENT = f"""
WITH {campaigns.swap_clauses(_POSTGRES, "$1")},
keys AS ({idempotency_keys.insert_clause(_POSTGRES, "$2")}),
events AS ({events.insert_clause(_POSTGRES, "$3")}),
sheets AS ({sheets.upsert_clause(_POSTGRES, "$4")}),
snapshots AS ({snapshots.insert_clause(_POSTGRES, "$5")})
SELECT place FROM won
"""


def _fits_one_statement(batch: Sequence[Append]) -> bool:
    """No campaign appears twice or is new, no sheet is removed, and there is no more to write."""
    return len({each.campaign_id for each in batch}) == len(batch) and all(
        each.revision and not (each.also or each.event_batches) and all(each.sheets.values())
        for each in batch
    )


async def _append_in_one_statement(database: Queries, batch: Sequence[Append]) -> list[bool]:
    won = {row[0] for row in await database.fetch(_ONE_STATEMENT, *map(as_json, _Rows.of(batch)))}
    return [place in won for place in range(len(batch))]
