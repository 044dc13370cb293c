"""The `users` and `tokens` tables. A secret is shown once, and only its hash is stored."""

import secrets
from base64 import urlsafe_b64encode
from datetime import datetime
from hashlib import sha256
from typing import Literal, NamedTuple
from uuid import UUID

from cachetools import TTLCache

from domain.kernel.actors import Author
from domain.kernel.codes import Code
from domain.kernel.refusals import Missing, Refusal, require_room
from domain.kernel.values import Value
from service.chance import new_id
from service.clock import Clock
from service.store.database import Database, DuplicateKey, Queries, Row, fetch_one
from service.store.grouping import Grouped, grouped_lookup
from service.store.keyset import in_order_after

UserKind = Literal["owner", "host", "guest"]
Purpose = Literal["supplied", "demo"]

TOKEN_PREFIX = "scribe"

# How long another process may go on accepting a revoked token.
_CACHE_SECONDS = 1
_BEARER = ", ".join(
    f"(SELECT {column} FROM tokens t JOIN users u ON u.id = t.user_id WHERE t.hash = wanted.hash)"
    for column in ("t.id", "u.id", "u.name", "u.kind")
)


class User(Value):
    """The `owner` and each `host` may found campaigns. A `guest` came by an invite."""

    id: UUID
    name: str
    kind: UserKind


class RepresentedUser(User):
    """A member for whom the delegate `via` acts. Their kind is `guest`, whatever their own is.

    It is only a claim: `member_for` checks it against the members wherever rights are decided.
    """

    via: Author
    external_id: str


def delegate_of(user: User) -> Author | None:
    return user.via if isinstance(user, RepresentedUser) else None


class Token(Value):
    """`current` marks the one that this request came with."""

    id: UUID
    label: str | None
    created: datetime
    current: bool = False


class NewToken(Token):
    """`token` is not shown again."""

    token: str


class Bearer(NamedTuple):
    user: User
    token_id: UUID


def new_secret(prefix: str) -> str:
    return spelled_secret(prefix, secrets.token_bytes(32))


def spelled_secret(prefix: str, entropy: bytes) -> str:
    return f"{prefix}_{urlsafe_b64encode(entropy).rstrip(b'=').decode()}"


def hashed(secret: str) -> bytes:
    return sha256(secret.encode()).digest()


async def has_users(queries: Queries) -> bool:
    return bool(await queries.fetch("SELECT 1 FROM users LIMIT 1"))


async def set_name(queries: Queries, user_id: UUID, name: str) -> None:
    await queries.execute("UPDATE users SET name = $2 WHERE id = $1", user_id, name)


class Users:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._cache: TTLCache[bytes, Bearer] = TTLCache(maxsize=10_000, ttl=_CACHE_SECONDS)
        self._bearers = grouped_lookup(database, _BEARER, hash="bytes")

    async def bearer_of(self, token: str) -> Bearer | None:
        digest = hashed(token)
        if bearer := self._cache.get(digest):
            return bearer
        token_id, *user = await self._bearers((digest,))
        if token_id:
            bearer = self._cache[digest] = Bearer(_user(*user), token_id)
        return bearer

    async def add(self, queries: Queries, name: str, kind: UserKind) -> User:
        user = User(id=new_id(), name=name, kind=kind)
        sql = "INSERT INTO users VALUES ($1, $2, $3, $4)"
        await queries.execute(sql, user.id, name, kind, self._clock())
        return user

    async def add_host(self, name: str) -> tuple[User, str]:
        async with self._database.transaction() as transaction:
            user = await self.add(transaction, name, "host")
            return user, (await self.issue_token(transaction, user.id)).token

    async def get(self, user_id: UUID) -> User:
        sql = "SELECT id, name, kind FROM users WHERE id = $1"
        if row := await fetch_one(self._database, sql, user_id):
            return _user(*row)
        raise Missing("user")

    async def after(self, user_id: UUID, limit: int, descending: bool) -> list[User]:
        following = in_order_after("id", "$1", descending)
        sql = f"SELECT id, name, kind FROM users WHERE {following} LIMIT $2"
        return [_user(*row) for row in await self._database.fetch(sql, user_id, limit)]

    async def rename(self, user_id: UUID, name: str) -> None:
        await set_name(self._database, user_id, name)
        self._cache.clear()

    async def owner(self) -> User:
        """Created the first time that it is asked for."""
        sql = "SELECT id, name, kind FROM users WHERE kind = 'owner'"
        while (row := await fetch_one(self._database, sql)) is None:
            try:
                return await self.add(self._database, "Owner", "owner")
            except DuplicateKey:
                continue
        return _user(*row)

    async def issue_token(
        self,
        queries: Queries,
        user_id: UUID,
        label: str | None = None,
        purpose: Purpose | None = None,
        secret: str | None = None,
    ) -> NewToken:
        token = NewToken(
            id=new_id(),
            label=label,
            created=self._clock(),
            token=secret or new_secret(TOKEN_PREFIX),
        )
        sql = "INSERT INTO tokens VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (hash) DO NOTHING"
        digest = hashed(token.token)
        await queries.execute(sql, token.id, user_id, digest, label, purpose, token.created)
        return token

    async def add_token(self, user_id: UUID, label: str | None) -> NewToken:
        require_room(await self.tokens(user_id), "tokens for this user")
        return await self.issue_token(self._database, user_id, label)

    async def replace_token(self, user_id: UUID, purpose: Purpose, secret: str | None) -> str:
        """One token for each purpose, so that changing a setting retires the old value."""
        async with self._database.transaction() as transaction:
            token = await self.issue_token(transaction, user_id, purpose, purpose, secret)
            sql = "DELETE FROM tokens WHERE user_id = $1 AND purpose = $2 AND hash <> $3"
            await transaction.execute(sql, user_id, purpose, hashed(token.token))
        return token.token

    async def tokens(self, user_id: UUID, current: UUID | None = None) -> list[Token]:
        sql = "SELECT id, label, created FROM tokens WHERE user_id = $1 ORDER BY id"
        rows = await self._database.fetch(sql, user_id)
        return [
            Token(id=id_, label=label, created=created, current=id_ == current)
            for id_, label, created in rows
        ]

    async def revoke(self, user_id: UUID, token_id: UUID) -> None:
        if token_id not in {token.id for token in await self.tokens(user_id)}:
            raise Missing("token")
        await self._database.execute("DELETE FROM tokens WHERE id = $1", token_id)
        self._cache.clear()

    async def revoke_all(self, user_id: UUID) -> None:
        if (await self.get(user_id)).kind == "owner":
            detail = "That would lock the owner out. Revoke them one by one at /v1/me/tokens."
            raise Refusal(Code.OWNER_LOCKOUT, detail)
        await self._database.execute("DELETE FROM tokens WHERE user_id = $1", user_id)
        self._cache.clear()


def _user(id_: UUID, name: str, kind: UserKind) -> User:
    return User(id=id_, name=name, kind=kind)


def token_lookup(database: Database) -> Grouped[Row, Row]:
    """From a token's id to whether it still exists."""
    return grouped_lookup(database, "(SELECT 1 FROM tokens WHERE id = wanted.token)", token="uuid")
