"""The lookups that a busy server makes most, grouped so that many share one query."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from uuid import UUID

import msgspec

from service.store.database import Database, Row, as_json
from service.store.grouping import Grouped
from service.store.records import UsedKey

# Subqueries rather than joins, so that no plan scans a table for the sake of one row.
_SHEETS = """
SELECT
    (SELECT head FROM campaigns WHERE id = wanted.campaign),
    (SELECT body FROM sheets WHERE campaign_id = wanted.campaign AND character_id = wanted.whose),
    (SELECT 1 FROM members WHERE campaign_id = wanted.campaign AND user_id = wanted.reader)
FROM ({}) AS wanted ORDER BY place
"""
_KEYS = """
SELECT
    (SELECT campaign_id FROM idempotency_keys WHERE user_id = wanted.sender AND key = wanted.sent),
    (SELECT body FROM idempotency_keys WHERE user_id = wanted.sender AND key = wanted.sent)
FROM ({}) AS wanted ORDER BY place
"""
_TOKENS = "SELECT (SELECT 1 FROM tokens WHERE id = wanted.token) FROM ({}) AS wanted ORDER BY place"
_TICKETS = """
SELECT (SELECT expires FROM stream_tickets WHERE hash = wanted.ticket)
FROM ({}) AS wanted ORDER BY place
"""


class Lookups:
    def __init__(self, database: Database) -> None:
        self._database = database
        rows = partial(database.dialect.rows_in, "$1")
        self._sheets = self._grouped(
            _SHEETS.format(rows(campaign="uuid", whose="uuid", reader="uuid"))
        )
        self._keys = self._grouped(_KEYS.format(rows(sender="uuid", sent="text")))
        self._tokens = self._grouped(_TOKENS.format(rows(token="uuid")))
        self._tickets = self._grouped(_TICKETS.format(rows(ticket="bytes")))

    async def sheet(
        self, campaign_id: UUID, character_id: UUID, reader_id: UUID
    ) -> tuple[int, bytes] | None:
        """For a member, the campaign's head and the stored sheet. All three are of one instant."""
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

    def _grouped(self, sql: str) -> Grouped[Row, Row]:
        async def fetch(wanted: list[Row]) -> Sequence[Row]:
            return await self._database.fetch(sql, as_json(wanted))

        return Grouped(fetch)
