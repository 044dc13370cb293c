"""The lookups that a busy server makes most, grouped so that many share one query."""

from datetime import datetime
from uuid import UUID

import msgspec

from service.accounts.tickets import ticket_lookup
from service.accounts.users import token_lookup
from service.store.database import Database
from service.store.records import UsedKey
from service.store.tables import idempotency_keys, sheets


class Lookups:
    def __init__(self, database: Database) -> None:
        self._sheets = sheets.lookup(database)
        self._keys = idempotency_keys.lookup(database)
        self._tokens = token_lookup(database)
        self._tickets = ticket_lookup(database)

    async def sheet(
        self, campaign_id: UUID, character_id: UUID, reader_id: UUID
    ) -> tuple[int, bytes] | None:
        """The campaign's head and the stored sheet, if the reader is a member. One statement."""
        head, body, is_member = await self._sheets((campaign_id, character_id, reader_id))
        return (head, body) if body and is_member else None

    async def key(self, user_id: UUID, key: str) -> tuple[UUID, UsedKey] | None:
        """The campaign and the command that an idempotency key was used for, if it was."""
        campaign_id, body = await self._keys((user_id, key))
        return (campaign_id, msgspec.json.decode(body, type=UsedKey)) if body else None

    async def has_token(self, token_id: UUID) -> bool:
        [found] = await self._tokens((token_id,))
        return bool(found)

    async def has_ticket(self, ticket_hash: bytes, now: datetime) -> bool:
        [expires] = await self._tickets((ticket_hash,))
        return bool(expires and expires > now)
