"""Idempotency keys: per user, stored with their command, kept as long as the log."""

from typing import NamedTuple
from uuid import UUID

import msgspec

from domain.log.envelope import ResultRef
from service.store.database import Queries, fetch_one
from service.store.records import UsedKey


class Key(NamedTuple):
    """`fingerprint` is a hash of the request's method, path, query and body."""

    value: str
    fingerprint: bytes

    def used(
        self, user_id: UUID, command_id: UUID, after: int, last: int, result: ResultRef
    ) -> tuple[UUID, str, UsedKey]:
        used = UsedKey(
            fingerprint=self.fingerprint,
            command_id=command_id,
            after=after,
            last=last,
            result=result,
        )
        return user_id, self.value, used


class KeyReused(Exception):
    pass


async def earlier_use(queries: Queries, user_id: UUID, key: Key) -> tuple[UUID, UsedKey] | None:
    """The campaign and the command that this key was used for, if it was."""
    sql = "SELECT campaign_id, body FROM idempotency_keys WHERE user_id = $1 AND key = $2"
    row = await fetch_one(queries, sql, user_id, key.value)
    if row is None:
        return None
    used = msgspec.json.decode(row[1], type=UsedKey)
    if used.fingerprint != key.fingerprint:
        raise KeyReused
    return row[0], used
