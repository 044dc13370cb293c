"""The `snapshots` table. It only speeds loading up: every row can be made again from the log."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

import msgspec

from domain.kernel.aggregate import Snapshot
from service.store import bulk
from service.store.database import Dialect, Queries, Row, fetch_one
from service.store.records import encode, read_snapshot


async def latest(
    queries: Queries, campaign_id: UUID, aggregate_id: UUID, upto: int
) -> Snapshot[Any] | None:
    sql = (
        "SELECT kind, body FROM snapshots WHERE campaign_id = $1 AND aggregate_id = $2 "
        "AND seq <= $3 ORDER BY seq DESC LIMIT 1"
    )
    row = await fetch_one(queries, sql, campaign_id, aggregate_id, upto)
    try:
        return read_snapshot(*row) if row else None
    except (msgspec.DecodeError, UnicodeError, KeyError):
        return None  # A damaged one is as good as none: the log says the same.


async def bodies_between(
    queries: Queries, campaign_id: UUID, first: int, last: int
) -> dict[tuple[UUID, int], bytes]:
    """Undecoded, by aggregate and `seq`."""
    sql = (
        "SELECT aggregate_id, seq, body FROM snapshots "
        "WHERE campaign_id = $1 AND seq BETWEEN $2 AND $3"
    )
    return {(row[0], row[1]): row[2] for row in await queries.fetch(sql, campaign_id, first, last)}


def to_row(campaign_id: UUID, snapshot: Snapshot[Any]) -> Row:
    return campaign_id, snapshot.id, snapshot.seq, snapshot.kind, encode(snapshot)


async def insert(queries: Queries, rows: Iterable[Row]) -> None:
    sql = "INSERT INTO snapshots VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING"
    await queries.execute_many(sql, rows)


def insert_clause(dialect: Dialect, parameter: str) -> str:
    """`insert` within the one-statement commit, for the campaigns in `won`."""
    given = dialect.rows_in(
        parameter, id="uuid", aggregate="uuid", seq="bigint", kind="text", body="bytes"
    )
    return (
        "INSERT INTO snapshots SELECT id, aggregate, seq, kind, body "
        f"FROM ({given}) AS sent JOIN won USING (id) ON CONFLICT DO NOTHING"
    )


async def insert_batch(queries: Queries, rows: Sequence[Row]) -> None:
    await bulk.insert_batch(queries, "snapshots", rows, "ON CONFLICT DO NOTHING")


async def copy_some(queries: Queries, source: UUID, target: UUID, after: int, upto: int) -> int:
    """Copies the first batch of those after `after`, and returns the `seq` that it reached."""
    where = "campaign_id = $1 AND seq > $2 AND seq <= $3"
    last = await bulk.end_of_batch(queries, "snapshots", "seq", where, source, after, upto) or upto
    rows = f"SELECT $4, aggregate_id, seq, kind, body FROM snapshots WHERE {where}"
    await queries.execute(f"INSERT INTO snapshots {rows}", source, after, last, target)
    return last


async def delete_between(queries: Queries, campaign_id: UUID, after: int, upto: int) -> None:
    sql = "DELETE FROM snapshots WHERE campaign_id = $1 AND seq > $2 AND seq <= $3"
    await queries.execute(sql, campaign_id, after, upto)


async def delete_some(queries: Queries, campaign_id: UUID, after: int = 0) -> bool:
    where = "campaign_id = $1 AND seq > $2"
    return await bulk.delete_batch(queries, "snapshots", "seq", where, campaign_id, after)
