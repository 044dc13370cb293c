"""Idempotency keys: per user, stored with their command, kept as long as the log."""

import re
from collections import OrderedDict
from typing import NamedTuple
from uuid import UUID

from domain.history.envelope import ResultRef
from domain.kernel.unit_of_work import CommandWarning
from service.repository.lookups import Lookups
from service.store.records import UsedKey

# A string of RFC 8941, which is how the draft standard for the header writes a key.
_QUOTED = re.compile(r'"((?:[ !#-\[\]-~]|\\["\\])+)"')
_ESCAPE = re.compile(r"\\(.)")
_RECENT_KEYS = 10_000


def unquoted(header: str) -> str:
    """`"k"` and `k` are one key."""
    quoted = _QUOTED.fullmatch(header)
    return _ESCAPE.sub(r"\1", quoted[1]) if quoted else header


class IdempotencyKey(NamedTuple):
    """`fingerprint` is a hash of the request's method, path, query and body.

    `quoted` is the header as it was sent, if that was not the bare `value`.
    """

    value: str
    fingerprint: bytes
    quoted: str | None = None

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


class RecentKeys:
    """The keys that this process has lately been sent, and so the likely retries."""

    def __init__(self) -> None:
        self._hashes: OrderedDict[int, None] = OrderedDict()

    def seems_new(self, user_id: UUID, key: IdempotencyKey) -> bool:
        """Only the first time. It is a guess: another process, or an earlier one, may know it."""
        seen = hash((user_id.int, key.value))
        # The first release stored a key with its quotes, and no commit would clash with that.
        is_new = seen not in self._hashes and not key.quoted
        self._hashes[seen] = None
        if len(self._hashes) > _RECENT_KEYS:
            self._hashes.popitem(last=False)
        return is_new


class KeyReused(Exception):
    pass


async def find_earlier_use(
    lookups: Lookups, user_id: UUID, key: IdempotencyKey
) -> tuple[UUID, UsedKey] | None:
    # The first release stored a key with its quotes.
    earlier = await lookups.key(user_id, key.quoted) if key.quoted else None
    earlier = earlier or await lookups.key(user_id, key.value)
    if earlier and earlier[1].fingerprint != key.fingerprint:
        raise KeyReused
    return earlier
