"""Erasing a campaign: the only time that events are deleted."""

from uuid import UUID

from service.store.database import Database
from service.store.tables import campaigns, events, idempotency_keys, sheets, snapshots


async def erase(database: Database, campaign_id: UUID) -> None:
    async with database.transaction() as transaction:
        # First, so that an append in flight either finishes before this or loses its swap.
        await campaigns.delete(transaction, campaign_id)
        # These have no foreign key to cascade along.
        await events.delete_all(transaction, campaign_id)
        await sheets.delete_all(transaction, campaign_id)
        await snapshots.delete_all(transaction, campaign_id)
        await idempotency_keys.delete_all(transaction, campaign_id)
