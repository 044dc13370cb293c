"""The `invites` table. A row lasts until its invite is used up or revoked."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from service.store.database import Queries, Row, fetch_one


async def unexpired(queries: Queries, campaign_id: UUID, now: datetime) -> Sequence[Row]:
    """The id, role, replaces, expires, delegate and uses of each."""
    sql = (
        "SELECT id, role, replaces, expires, delegate, uses FROM invites "
        "WHERE campaign_id = $1 AND expires > $2 ORDER BY id"
    )
    return await queries.fetch(sql, campaign_id, now)


async def by_code(queries: Queries, code_hash: bytes, now: datetime) -> Row | None:
    """Its id, campaign_id, role, replaces, delegate and created_by, unless it has expired."""
    sql = (
        "SELECT id, campaign_id, role, replaces, delegate, created_by FROM invites "
        "WHERE code_hash = $1 AND expires > $2"
    )
    return await fetch_one(queries, sql, code_hash, now)


async def insert(
    queries: Queries,
    *,
    invite_id: UUID,
    campaign_id: UUID,
    code_hash: bytes,
    role: str,
    replaces: UUID | None,
    created_by: UUID,
    expires: datetime,
    delegate: bool,
    uses: int,
) -> None:
    await queries.execute(
        "INSERT INTO invites VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        *(
            invite_id,
            campaign_id,
            code_hash,
            role,
            replaces,
            created_by,
            expires,
            int(delegate),
            uses,
        ),
    )


async def consume(transaction: Queries, invite_id: UUID) -> bool:
    """Of those who race for the last use, only one finds the row still there."""
    sql = "UPDATE invites SET uses = uses - 1 WHERE id = $1 RETURNING 1"
    found = await transaction.fetch(sql, invite_id)
    await transaction.execute("DELETE FROM invites WHERE id = $1 AND uses = 0", invite_id)
    return bool(found)


async def delete(transaction: Queries, campaign_id: UUID, invite_id: UUID) -> Row | None:
    """Returns a row with its role, if there was such an invite."""
    sql = "DELETE FROM invites WHERE campaign_id = $1 AND id = $2 RETURNING role"
    return await fetch_one(transaction, sql, campaign_id, invite_id)


async def delete_orphaned(queries: Queries, campaign_id: UUID) -> None:
    """Those whose author is no longer a GM, or that would replace a member who has left."""
    await queries.execute(
        "DELETE FROM invites WHERE campaign_id = $1 AND ("
        "created_by NOT IN (SELECT user_id FROM members WHERE campaign_id = $1 AND role = 'gm')"
        " OR replaces NOT IN (SELECT user_id FROM members WHERE campaign_id = $1))",
        campaign_id,
    )
