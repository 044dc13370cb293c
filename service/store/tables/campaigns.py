"""The `campaigns` table: where each log ends, and the revision that commits compare and swap."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from service.store.database import Dialect, Queries, Row, fetch_one
from service.store.records import PROJECTION_VERSION

COUNT = "SELECT count(*) FROM campaigns"


class CampaignRow(NamedTuple):
    revision: int
    head: int
    head_hash: bytes
    alias: str | None
    alias_seq: int | None
    damaged_at: int | None


async def get(queries: Queries, campaign_id: UUID) -> CampaignRow | None:
    columns = "revision, head, head_hash, alias, alias_seq, damaged_at"
    row = await fetch_one(queries, f"SELECT {columns} FROM campaigns WHERE id = $1", campaign_id)
    return CampaignRow(*row) if row else None


async def head(queries: Queries, campaign_id: UUID, *, lock: bool = False) -> int | None:
    sql = f"SELECT head FROM campaigns WHERE id = $1 {queries.dialect.for_update if lock else ''}"
    row = await fetch_one(queries, sql, campaign_id)
    return row[0] if row else None


async def heads(queries: Queries) -> dict[UUID, int]:
    rows = await queries.fetch("SELECT id, head FROM campaigns ORDER BY id")
    return {row[0]: row[1] for row in rows}


async def revisions(queries: Queries, ids: list[UUID], *, lock: bool = False) -> dict[UUID, int]:
    sql = f"SELECT id, revision FROM campaigns WHERE id {queries.dialect.one_of('$1')}"
    if lock:
        # In id order, so that two processes' batches cannot deadlock.
        sql += f" ORDER BY id {queries.dialect.for_update}"
    return {row[0]: row[1] for row in await queries.fetch(sql, ids)}


async def outdated(queries: Queries) -> list[UUID]:
    """Those whose sheets and snapshots were made under another `PROJECTION_VERSION`."""
    sql = "SELECT id FROM campaigns WHERE projection_version <> $1"
    return [row[0] for row in await queries.fetch(sql, PROJECTION_VERSION)]


async def insert(queries: Queries, rows: Iterable[Row]) -> None:
    """Here and in `update`, a row is id, revision, head and head_hash."""
    sql = (
        "INSERT INTO campaigns (id, revision, head, head_hash, projection_version) "
        "VALUES ($1, $2, $3, $4, $5)"
    )
    await queries.execute_many(sql, ((*row, PROJECTION_VERSION) for row in rows))


async def update(queries: Queries, rows: Iterable[Row]) -> None:
    sql = "UPDATE campaigns SET revision = $2, head = $3, head_hash = $4 WHERE id = $1"
    await queries.execute_many(sql, rows)


def swap_clauses(dialect: Dialect, parameter: str) -> str:
    """Opens the one-statement commit. `won` is the campaigns whose revision was as expected."""
    given = dialect.rows_in(
        parameter, id="uuid", revision="bigint", head="bigint", head_hash="bytes"
    )
    # Locked in id order, so that two processes' batches cannot deadlock.
    return f"""heads AS ({given}), locked AS MATERIALIZED (
    SELECT id, revision FROM campaigns WHERE id = ANY(ARRAY(SELECT id FROM heads))
    ORDER BY id FOR NO KEY UPDATE
), won AS (
    UPDATE campaigns SET revision = heads.revision, head = heads.head, head_hash = heads.head_hash
    FROM heads JOIN locked ON locked.id = heads.id AND locked.revision = heads.revision - 1
    WHERE campaigns.id = locked.id
    RETURNING campaigns.id, heads.place
)"""


async def bump_revision(transaction: Queries, campaign_id: UUID) -> int | None:
    """Locks the row until the transaction ends. Returns the head, if the campaign exists."""
    sql = "UPDATE campaigns SET revision = revision + 1 WHERE id = $1 RETURNING head"
    row = await fetch_one(transaction, sql, campaign_id)
    return row[0] if row else None


async def set_alias(queries: Queries, campaign_id: UUID, name: str, seq: int) -> None:
    sql = "UPDATE campaigns SET alias = $2, alias_seq = $3 WHERE id = $1"
    await queries.execute(sql, campaign_id, name, seq)


async def mark_rebuilt(queries: Queries, campaign_id: UUID) -> None:
    sql = "UPDATE campaigns SET projection_version = $2 WHERE id = $1"
    await queries.execute(sql, campaign_id, PROJECTION_VERSION)


async def mark_damaged(queries: Queries, campaign_id: UUID, seq: int) -> bool:
    """False if there is no such campaign. The new revision tells every process's cache."""
    row = await get(queries, campaign_id)
    if row and (row.damaged_at is None or seq < row.damaged_at):
        sql = "UPDATE campaigns SET damaged_at = $2, revision = revision + 1 WHERE id = $1"
        await queries.execute(sql, campaign_id, seq)
    return row is not None


async def mark_whole(queries: Queries, campaign_id: UUID) -> None:
    if (row := await get(queries, campaign_id)) and row.damaged_at:
        sql = "UPDATE campaigns SET damaged_at = NULL, revision = revision + 1 WHERE id = $1"
        await queries.execute(sql, campaign_id)


async def delete(queries: Queries, campaign_id: UUID) -> None:
    await queries.execute("DELETE FROM campaigns WHERE id = $1", campaign_id)
