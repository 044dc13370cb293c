"""The `unfinished` table: a lease on each log that is half copied or half erased."""

from datetime import datetime
from uuid import UUID

from service.store.database import Queries


async def insert(queries: Queries, campaign_id: UUID, holder: UUID, expires: datetime) -> None:
    sql = "INSERT INTO unfinished VALUES ($1, $2, $3)"
    await queries.execute(sql, campaign_id, holder, expires)


async def renew(transaction: Queries, campaign_id: UUID, holder: UUID, expires: datetime) -> bool:
    """False if another has taken it over. Otherwise nobody can, until the transaction ends."""
    sql = "UPDATE unfinished SET expires = $3 WHERE campaign_id = $1 AND holder = $2 RETURNING 1"
    return bool(await transaction.fetch(sql, campaign_id, holder, expires))


async def expired(queries: Queries, now: datetime) -> list[UUID]:
    sql = "SELECT campaign_id FROM unfinished WHERE expires <= $1"
    return [row[0] for row in await queries.fetch(sql, now)]


async def take_over(
    transaction: Queries, campaign_id: UUID, holder: UUID, now: datetime, expires: datetime
) -> bool:
    """False if its holder has renewed it after all, or another has taken it first."""
    sql = (
        "UPDATE unfinished SET holder = $2, expires = $4 "
        "WHERE campaign_id = $1 AND expires <= $3 RETURNING 1"
    )
    return bool(await transaction.fetch(sql, campaign_id, holder, now, expires))


async def delete(queries: Queries, campaign_id: UUID) -> None:
    await queries.execute("DELETE FROM unfinished WHERE campaign_id = $1", campaign_id)
