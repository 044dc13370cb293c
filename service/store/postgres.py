"""PostgreSQL through asyncpg, for several processes or machines."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Self
from urllib.parse import urlsplit

import asyncpg

from service.store.database import DuplicateKey, Queries, Row, StoreError, StoreUnavailable

_OLDEST_VERSION = 15
_CONNECT_SECONDS = 10
_POOL_SIZE = 10
_CACHED_STATEMENTS = 200
_POOLED = "pgbouncer=true"

_UNAVAILABLE = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.InsufficientPrivilegeError,
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidCatalogNameError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.TransactionRollbackError,
    asyncpg.PostgresSystemError,
)


class PostgresDialect:
    types = {"uuid": "uuid", "time": "timestamptz", "bytes": "bytea"}  # noqa: RUF012
    has_writable_ctes = True
    for_update = "FOR NO KEY UPDATE"
    schema_lock = "SELECT pg_advisory_xact_lock(hashtext('scribe schema'))"
    # Otherwise the planner treats a long new log as a short one until autovacuum runs.
    after_bulk_load = "ANALYZE events, snapshots"

    def one_of(self, parameter: str) -> str:
        return f"= ANY({parameter})"

    def rows_in(self, parameter: str, **types: str) -> str:
        columns = (
            f"decode(r ->> {n}, 'base64') AS {name}"
            if kind == "bytes"
            else f"(r ->> {n})::{kind} AS {name}"
            for n, (name, kind) in enumerate(types.items())
        )
        rows = f"jsonb_array_elements({parameter}::jsonb) WITH ORDINALITY AS given (r, n)"
        return f"SELECT n - 1 AS place, {', '.join(columns)} FROM {rows}"


class _Statements:
    """Runs statements on a pool or on one connection, and translates their errors."""

    dialect = PostgresDialect()

    def __init__(self, target: Any, address: str) -> None:
        self._target = target
        self._address = address

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]:
        with _translated_errors(self._address):
            rows: Sequence[Row] = await self._target.fetch(sql, *args)
            return rows

    async def execute(self, sql: str, *args: Any) -> None:
        with _translated_errors(self._address):
            await self._target.execute(sql, *args)

    async def execute_many(self, sql: str, rows: Iterable[Row]) -> None:
        if values := list(rows):
            with _translated_errors(self._address):
                await self._target.executemany(sql, values)


class Postgres(_Statements):
    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            parts = urlsplit(url)
            # Without user, password or query, since it goes into messages and logs.
            address = parts.netloc.rpartition("@")[2] + parts.path
            with _translated_errors(address):
                pool = await _pool(url)
        except (ValueError, OverflowError, asyncpg.PostgresError) as error:
            raise StoreError(
                "The database URL is not usable. Write it as postgresql://user:password@host/name, "
                "with any special characters percent-encoded."
            ) from error
        database = cls(pool, address)
        [[version]] = await database.fetch("SELECT current_setting('server_version_num')::int")
        if version // 10_000 < _OLDEST_VERSION:
            await database.close()
            raise StoreError(f"PostgreSQL at {address} is too old: Scribe needs {_OLDEST_VERSION}.")
        return database

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Queries]:
        with _translated_errors(self._address):
            async with self._target.acquire() as connection, connection.transaction():
                yield _Statements(connection, self._address)

    async def close(self) -> None:
        await self._target.close()


async def _pool(url: str) -> "asyncpg.Pool[asyncpg.Record]":
    """`pgbouncer=true` in the URL is Scribe's own: a pooler loses named statements."""
    server, _, query = url.partition("?")
    options = query.split("&")
    pooled = _POOLED in options
    return await asyncpg.create_pool(
        f"{server}?{'&'.join(each for each in options if each != _POOLED)}",
        min_size=1,
        max_size=_POOL_SIZE,
        timeout=_CONNECT_SECONDS,
        statement_cache_size=0 if pooled else _CACHED_STATEMENTS,
        reset=_skip_reset,
    )


async def _skip_reset(connection: object) -> None:
    """Scribe sets no session state, so the pool's reset would be a wasted round trip."""


@contextmanager
def _translated_errors(address: str) -> Iterator[None]:
    try:
        yield
    except asyncpg.UniqueViolationError as error:
        raise DuplicateKey(error.constraint_name) from error
    except _UNAVAILABLE as error:
        cause = str(error).partition("\n")[0] or "it did not answer in time"
        raise StoreUnavailable(f"Cannot use PostgreSQL at {address}: {cause}.") from error
