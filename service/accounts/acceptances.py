"""The `acceptances` table, by which a retry of accepting an invite gets the same seat and token.

The token is not stored. It is made from a stored salt and from the invite's code and the key,
which are stored only as a hash, so it takes both the database and the request to make it again.
"""

import hmac
import secrets
from datetime import datetime, timedelta
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID

from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from service.accounts.users import TOKEN_PREFIX, User, spelled_secret
from service.store.database import Queries, fetch_one
from service.store.records import encode

# Short, since all who share a code could have a seat by guessing a careless key.
_LIFETIME = timedelta(hours=24)


class Acceptance(NamedTuple):
    campaign_id: UUID
    user_id: UUID
    token: str


class KeyedAttempt:
    """One request to accept an invite, and any retry of it."""

    def __init__(self, code: str, key: str, name: str | None, sender: User | None) -> None:
        self._secret = encode([code, key, sender and sender.id])
        self._hash = sha256(self._secret).digest()
        self._fingerprint = sha256(self._secret + encode(name)).digest()
        self._salt = secrets.token_bytes(32)

    @property
    def token(self) -> str:
        """For the new user, if this attempt is the one that makes them."""
        return self._token(self._salt)

    def _token(self, salt: bytes) -> str:
        # The salt is the key: HMAC would replace a long key by its hash, and that is stored.
        return spelled_secret(TOKEN_PREFIX, hmac.digest(salt, self._secret, "sha256"))

    async def earlier(self, queries: Queries, now: datetime) -> Acceptance | None:
        sql = (
            "SELECT campaign_id, user_id, fingerprint, salt FROM acceptances "
            "WHERE hash = $1 AND expires > $2"
        )
        if (row := await fetch_one(queries, sql, self._hash, now)) is None:
            return None
        campaign_id, user_id, fingerprint, salt = row
        if fingerprint != self._fingerprint:
            detail = "That Idempotency-Key was used with another `name`. Use a new, random key."
            raise Refusal(Code.IDEMPOTENCY_KEY_REUSED, detail)
        return Acceptance(campaign_id, user_id, self._token(salt))

    async def record(
        self, transaction: Queries, campaign_id: UUID, user_id: UUID, now: datetime
    ) -> None:
        """Raises `DuplicateKey` if a twin of this attempt has got in first."""
        sql = "DELETE FROM acceptances WHERE campaign_id = $1 AND expires <= $2"
        await transaction.execute(sql, campaign_id, now)
        await transaction.execute(
            "INSERT INTO acceptances VALUES ($1, $2, $3, $4, $5, $6)",
            *(self._hash, campaign_id, user_id, self._fingerprint, self._salt, now + _LIFETIME),
        )
