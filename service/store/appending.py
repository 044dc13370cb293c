"""`append(batch)`: many commands, one transaction, an outcome for each."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any
from uuid import UUID

from domain.kernel.aggregate import Snapshot
from service.store import one_statement
from service.store.database import Database, DuplicateKey, Queries
from service.store.records import PROJECTION_VERSION, Record
from service.store.writes import Append, Rows, event_row, snapshot_row

_FOUND = "INSERT INTO campaigns VALUES ($1, $2, $3, $4, $5, NULL, NULL)"
_SWAP = "UPDATE campaigns SET revision = $2, head = $3, head_hash = $4 WHERE id = $1"
_EVENT = "INSERT INTO events VALUES ($1, $2, $3, $4, $5, $6, $7, $8)"
_SHEET = (
    "INSERT INTO sheets VALUES ($1, $2, $3) "
    "ON CONFLICT (campaign_id, character_id) DO UPDATE SET body = excluded.body"
)
_NO_SHEET = "DELETE FROM sheets WHERE campaign_id = $1 AND character_id = $2"
_SNAPSHOT = "INSERT INTO snapshots VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING"
_KEY = "INSERT INTO idempotency_keys VALUES ($1, $2, $3, $4)"


async def append(database: Database, batch: Sequence[Append]) -> list[bool]:
    """True for each that was committed; False for each that lost a race and wrote nothing."""
    try:
        if database.dialect.has_writable_ctes and one_statement.fits(batch):
            return await one_statement.append(database, batch)
        async with database.transaction() as transaction:
            won = await _compare(transaction, batch)
            await _write(transaction, list(compress(batch, won)))
    except DuplicateKey:
        # Another process has just used one of these idempotency keys. Only that command loses.
        if len(batch) == 1:
            return [False]
        return [(await append(database, [each]))[0] for each in batch]
    return won


async def _compare(transaction: Queries, batch: Sequence[Append]) -> list[bool]:
    dialect = transaction.dialect
    # Locked in id order, so that two processes' batches cannot deadlock.
    rows = await transaction.fetch(
        f"SELECT id, revision FROM campaigns WHERE id {dialect.one_of('$1')} "
        f"ORDER BY id {dialect.for_update}",
        [each.campaign_id for each in batch],
    )
    revisions: dict[UUID, int] = {row[0]: row[1] for row in rows}
    won = []
    for each in batch:
        won.append(revisions.get(each.campaign_id, 0) == each.revision)
        if won[-1]:
            revisions[each.campaign_id] = each.revision + 1
    return won


async def _write(transaction: Queries, batch: Sequence[Append]) -> None:
    heads, keys, events, sheets, snapshots = Rows.of(batch)
    await transaction.execute_many(_FOUND, ((*h, PROJECTION_VERSION) for h in heads if h[1] == 1))
    await transaction.execute_many(_SWAP, (head for head in heads if head[1] > 1))
    await transaction.execute_many(_KEY, keys)
    await transaction.execute_many(_EVENT, events)
    await transaction.execute_many(_SHEET, (sheet for sheet in sheets if sheet[2]))
    await transaction.execute_many(_NO_SHEET, (sheet[:2] for sheet in sheets if not sheet[2]))
    await transaction.execute_many(_SNAPSHOT, snapshots)
    for each in batch:
        for write in each.also:
            await write(transaction)


async def insert_events(queries: Queries, records: Iterable[tuple[UUID, Record]]) -> None:
    await queries.execute_many(_EVENT, (event_row(*each) for each in records))


async def insert_snapshots(
    queries: Queries, snapshots: Iterable[tuple[UUID, Snapshot[Any]]]
) -> None:
    await queries.execute_many(_SNAPSHOT, (snapshot_row(*each) for each in snapshots))


async def erase(database: Database, campaign_id: UUID) -> None:
    async with database.transaction() as transaction:
        # First, so that an append in flight either finishes before this or loses its swap.
        await transaction.execute("DELETE FROM campaigns WHERE id = $1", campaign_id)
        for table in ("events", "sheets", "snapshots", "idempotency_keys"):
            await transaction.execute(f"DELETE FROM {table} WHERE campaign_id = $1", campaign_id)
