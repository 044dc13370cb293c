"""The `snapshots` table. It only speeds loading up: every row can be made again from the log."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from domain.kernel.aggregate import Snapshot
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
    return read_snapshot(*row) if row else None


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


async def copy(queries: Queries, source: UUID, target: UUID, upto: int) -> None:
    await queries.execute(
        "INSERT INTO snapshots SELECT $1, aggregate_id, seq, kind, body "
        "FROM snapshots WHERE campaign_id = $2 AND seq <= $3",
        *(target, source, upto),
    )


async def delete_all(queries: Queries, campaign_id: UUID) -> None:
    await queries.execute("DELETE FROM snapshots WHERE campaign_id = $1", campaign_id)
