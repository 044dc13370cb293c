"""Idempotency keys: per user, stored with their command, kept as long as the log."""

from typing import NamedTuple
from uuid import UUID

from domain.history.envelope import ResultRef
from domain.kernel.unit_of_work import CommandWarning
from service.repository.lookups import Lookups
from service.store.records import UsedKey


class IdempotencyKey(NamedTuple):
    """`fingerprint` is a hash of the request's method, path, query and body."""

    value: str
    fingerprint: bytes

    def used(
        self,
        user_id: UUID,
        command_id: UUID,
        after: int,
        last: int,
        result: ResultRef,
        warnings: tuple[CommandWarning, ...] = (),
    ) -> tuple[UUID, str, UsedKey]:
        used = UsedKey(
            fingerprint=self.fingerprint,
            command_id=command_id,
            after=after,
            last=last,
            result=result,
            warnings=warnings,
        )
        return user_id, self.value, used


class KeyReused(Exception):
    pass


async def find_earlier_use(
    lookups: Lookups, user_id: UUID, key: IdempotencyKey
) -> tuple[UUID, UsedKey] | None:
    earlier = await lookups.key(user_id, key.value)
    if earlier and earlier[1].fingerprint != key.fingerprint:
        raise KeyReused
    return earlier
