"""PostgreSQL through asyncpg, for several processes or machines."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import Any, Self, TypeVar

import asyncpg
import structlog

from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from service.store.database import DuplicateKey, Queries, Row, StoreError, StoreUnavailable, Work
from service.store.postgres_url import UNREADABLE, PostgresUrl, ignore_a_closed_home, read_url
from service.store.watchdog import Watchdog

_OLDEST_VERSION = 15
_POOL_SIZE = 10
_CACHED_STATEMENTS = 200
# For a goodbye, after which the connection is simply dropped: a cancellation, a rollback, a close.
_PARTING_SECONDS = 1
_MAX_ATTEMPTS = 50
# SQL_ASCII stores whatever bytes it is given.
_HOLD_ANY_TEXT = ("UTF8", "SQL_ASCII")

_ABOUT = """
    SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding'),
        current_schema(), pg_backend_pid()
"""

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
    asyncpg.LockNotAvailableError,
    asyncpg.TargetServerAttributeNotMatched,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.TransactionRollbackError,
    asyncpg.PostgresSystemError,
)

T = TypeVar("T")
Statement = Callable[[Any], Awaitable[Any]]

log = structlog.get_logger()


class PostgresDialect:
    types = {"uuid": "uuid", "time": "timestamptz", "bytes": "bytea"}  # noqa: RUF012
    has_writable_ctes = True
    for_update = "FOR NO KEY UPDATE"
    schema_lock = "SELECT pg_advisory_xact_lock(hashtext('scribe schema'))"
    # Otherwise what it writes piles up in the kernel, and other commits wait behind the pile.
    before_bulk_write = "SET LOCAL backend_flush_after = '256kB'"
    # Otherwise the planner treats a long new log as a short one until autovacuum runs.
    after_bulk_load = "ANALYZE events, snapshots"
    table_names = (
        "SELECT relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace "
        "WHERE nspname = current_schema()"
    )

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
    """The kinds of statement, each in terms of `_run`."""

    dialect = PostgresDialect()

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]:
        rows: Sequence[Row] = await self._run(lambda connection: connection.fetch(sql, *args))
        return rows

    async def execute(self, sql: str, *args: Any) -> None:
        await self._run(lambda connection: connection.execute(sql, *args))

    async def execute_many(self, sql: str, rows: Iterable[Row]) -> None:
        if values := list(rows):
            await self._run(lambda connection: connection.executemany(sql, values))

    async def load(self, table: str, rows: Sequence[Row]) -> None:
        if rows:
            await self._run(lambda server: server.copy_records_to_table(table, records=rows))

    async def _run(self, statement: Statement) -> Any:
        raise NotImplementedError


class _Transaction(_Statements):
    def __init__(self, connection: Any, watchdog: Watchdog) -> None:
        self._connection = connection
        self._watchdog = watchdog

    async def _run(self, statement: Statement) -> Any:
        with _translated_errors(self._watchdog), self._watchdog.waiting_on(self._connection):
            return await statement(self._connection)

    async def roll_back(self) -> None:
        """Never raises, so that the caller's own error is the one that is seen."""
        try:
            async with asyncio.timeout(_PARTING_SECONDS):
                await self.execute("ROLLBACK")
        except (StoreUnavailable, TimeoutError):
            with suppress(asyncpg.InterfaceError):
                self._connection.terminate()


class Postgres(_Statements):
    def __init__(self, url: PostgresUrl, patience: float) -> None:
        # A pooler loses named statements.
        cached = 0 if url.pooled else _CACHED_STATEMENTS
        connect = partial(asyncpg.connect, url.dsn, timeout=None, statement_cache_size=cached)
        self._watchdog = Watchdog(connect, url.address, patience)
        self._pool: Any = asyncpg.create_pool(
            connect=lambda *_, **__: self._watchdog.connect(url.connect_timeout or patience),
            min_size=0,
            max_size=_POOL_SIZE,
            reset=_skip_reset,
        )

    @classmethod
    async def open(cls, url: str, patience: float) -> Self:
        """Whatever waits on a server that hangs fails within `patience` seconds."""
        ignore_a_closed_home()
        parsed = read_url(url)
        database = cls(parsed, patience)
        await database._pool
        try:
            with _explained_refusals(parsed), _translated_errors(database._watchdog):
                await database._check_server(patience)
        except BaseException:
            await database.close()
            raise
        return database

    async def _check_server(self, patience: float) -> None:
        async with self._acquired() as connection, asyncio.timeout(patience):
            [[version, encoding, schema, backend]] = await connection.fetch(_ABOUT)
            is_new = not await connection.fetchval("SELECT to_regclass('schema_migrations')::text")
            self._watchdog.start(knows_backends=backend == connection.get_server_pid())
        where = f"PostgreSQL at {self._watchdog.address}"
        if version < _OLDEST_VERSION:
            raise StoreError(f"{where} is too old: Scribe needs {_OLDEST_VERSION}.")
        if schema is None:
            raise StoreError(f"{where} has no schema that is on the search_path. Create it first.")
        if encoding not in _HOLD_ANY_TEXT:
            fault = f"{where} is encoded in {encoding}, which cannot hold every name."
            remedy = (
                "a database made with `createdb --encoding=UTF8 --locale=C --template=template0`"
            )
            if is_new:
                raise StoreError(f"{fault} Give Scribe {remedy}.")
            # What an earlier release stored there must still open.
            log.warning(f"{fault} Move its data with pg_dump to {remedy}.")

    async def _run(self, statement: Statement) -> Any:
        """A lone statement has the database's default isolation, and no setting of a session would
        outlast a pooler. Run again after a conflict, it does what READ COMMITTED would have.
        """
        with _translated_errors(self._watchdog):
            async with self._acquired() as connection:
                with self._watchdog.waiting_on(connection):
                    for _ in range(_MAX_ATTEMPTS - 1):
                        with suppress(asyncpg.SerializationError):
                            return await statement(connection)
                    return await statement(connection)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Queries]:
        with _translated_errors(self._watchdog):
            async with self._acquired() as connection:
                transaction = _Transaction(connection, self._watchdog)
                try:
                    # Whatever the default: a statement that waited for a lock must see what the
                    # holder committed.
                    await transaction.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
                    yield transaction
                    await transaction.execute("COMMIT")
                except BaseException:
                    await transaction.roll_back()
                    raise

    async def transact(self, work: Work[T]) -> T:
        async with self.transaction() as transaction:
            return await work(transaction)

    @asynccontextmanager
    async def _acquired(self) -> AsyncIterator[Any]:
        connection = await self._pool.acquire()
        try:
            yield connection
        except BaseException:
            # The pool would wait for ever for a hung server to cancel the statement.
            with suppress(*_UNAVAILABLE):
                await self._pool.release(connection, timeout=_PARTING_SECONDS)
            raise
        await self._pool.release(connection)

    def hurry(self, patience: float) -> None:
        self._watchdog.hurry(patience)

    async def close(self) -> None:
        await self._watchdog.stop()
        # Cut short, the pool drops its connections.
        with suppress(*_UNAVAILABLE):
            async with asyncio.timeout(_PARTING_SECONDS):
                await self._pool.close()


async def _skip_reset(connection: object) -> None:
    """Scribe sets no session state, so the pool's reset would be a wasted round trip."""


@contextmanager
def _translated_errors(watchdog: Watchdog) -> Iterator[None]:
    try:
        yield
    except asyncpg.UniqueViolationError as error:
        raise DuplicateKey(error.constraint_name) from error
    except asyncpg.UntranslatableCharacterError as error:
        detail = "The server's database is not in UTF-8, and cannot hold one of these characters."
        raise Refusal(Code.INVALID_REQUEST, detail) from error
    except _UNAVAILABLE as error:
        cause = "" if watchdog.is_hung else _first_line(error)
        raise StoreUnavailable(
            f"Cannot use PostgreSQL at {watchdog.address}: {cause or 'it did not answer in time'}."
        ) from error


@contextmanager
def _explained_refusals(url: PostgresUrl) -> Iterator[None]:
    """What only a first connection meets: a URL that asyncpg or the server will not take."""
    try:
        yield
    except (ValueError, OverflowError) as error:
        raise StoreError(UNREADABLE) from error
    except asyncpg.PostgresError as error:
        raise StoreError(
            f"PostgreSQL at {url.address} refuses an option in the database URL: "
            f"{_first_line(error)}."
        ) from error
    except StoreUnavailable as error:
        if not (url.wants_binding and isinstance(error.__cause__, ssl.SSLCertVerificationError)):
            raise
        raise StoreError(
            f"{error} Scribe meets `channel_binding=require` by checking the server's certificate. "
            "Name its authority's file with `sslrootcert`, or remove that option."
        ) from error


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0].removesuffix(".")
