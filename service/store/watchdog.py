"""Telling a PostgreSQL that hangs from one that is busy.

No statement has a time limit, since a migration may honestly take minutes. Instead, once one has
waited a while, the server is asked on a new connection whether it is there and still at work on it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakSet

import asyncpg
import structlog

# Time is counted in ticks, so that a statement reads no clock, and a stall of this process is not
# held against the server.
_TICKS_OF_PATIENCE = 10
_SLOW, _SILENT, _OVERDUE = 2, 7, 9

_AT_WORK = """
    SELECT pid FROM pg_stat_activity WHERE NOT coalesce(
        wait_event = 'ClientRead' AND state_change < now() - make_interval(secs => $1), false
    )
"""
_NO_ANSWER = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
)

log = structlog.get_logger()


class Watchdog:
    """It ends each connection on which no answer will come, which fails whatever waits there."""

    def __init__(
        self, connect: Callable[[], Awaitable[Any]], address: str, patience: float
    ) -> None:
        self.address = address
        self.is_hung = False
        self._connect = connect
        self._patience = patience
        self._connections: WeakSet[Any] = WeakSet()
        # The tick at which each wait began: for a connection, and for the answer on one.
        self._connecting: dict[asyncio.Timeout, int] = {}
        self._waiting: dict[Any, int] = {}
        self._tick = self._last_answer = 0
        self._knows_backends = False
        self._watching: asyncio.Task[None] | None = None
        self._probing: asyncio.Task[None] | None = None

    def start(self, *, knows_backends: bool) -> None:
        """A pooler hides which of the server's processes has a connection's statement."""
        self._knows_backends = knows_backends
        self._watching = asyncio.create_task(self._watch())

    def hurry(self, patience: float) -> None:
        if self._watching and patience < self._patience:
            self._patience = patience
            self._watching.cancel()
            self._watching = asyncio.create_task(self._watch())

    async def stop(self) -> None:
        for task in filter(None, (self._watching, self._probing)):
            task.cancel()
            await asyncio.wait([task])

    async def connect(self, seconds: float) -> Any:
        """While the server hangs this fails at once, and so does everything that needs it."""
        if self.is_hung:
            raise TimeoutError
        async with asyncio.timeout(seconds) as limit:
            self._connecting[limit] = self._tick
            try:
                connection = await self._connect()
            finally:
                del self._connecting[limit]
        self._connections.add(connection)
        return connection

    @contextmanager
    def waiting_on(self, connection: Any) -> Iterator[None]:
        self._waiting[connection] = self._tick
        try:
            yield
        finally:
            del self._waiting[connection]

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(self._patience / _TICKS_OF_PATIENCE)
            self._tick += 1
            began = [*self._connecting.values(), *self._waiting.values()]
            waited = self._tick - min(began, default=self._tick)
            if waited < _SLOW and not self.is_hung:
                self._last_answer = self._tick
            elif waited >= _OVERDUE and self._tick - self._last_answer >= _SILENT:
                self._give_up()
            elif self._probing is None or self._probing.done():
                self._probing = asyncio.create_task(self._probe())

    async def _probe(self) -> None:
        try:
            at_work = await self._backends_at_work()
        except _NO_ANSWER:
            return
        except asyncpg.PostgresError:
            # Even a refusal, such as "too many clients", shows that the server runs.
            at_work = None
        self._last_answer = self._tick
        if self.is_hung:
            self.is_hung = False
            log.warning("the database answers again", address=self.address)
        elif at_work is not None and self._knows_backends:
            self._drop_lost(at_work)

    async def _backends_at_work(self) -> set[int]:
        async with asyncio.timeout(self._patience):
            connection = await self._connect()
            try:
                return {pid for [pid] in await connection.fetch(_AT_WORK, self._patience / 2)}
            finally:
                connection.terminate()

    def _give_up(self) -> None:
        self.is_hung = True
        log.error("the database has stopped answering", address=self.address)
        for limit in self._connecting:
            if not limit.expired():
                limit.reschedule(0)
        for connection in list(self._connections):
            connection.terminate()

    def _drop_lost(self, at_work: set[int]) -> None:
        """The server is well, but never got a statement: after a failover, say."""
        lost = set()
        for connection, since in self._waiting.items():
            # The pool has already taken back one that has just closed.
            with suppress(asyncpg.InterfaceError):
                if self._tick - since >= _OVERDUE:
                    lost |= {connection.get_server_pid()} - at_work
        if not lost:
            return
        log.error("a connection to the database has stopped answering", address=self.address)
        for connection in [each for each in self._connections if not each.is_closed()]:
            # The idle ones have likely gone the same way, and each would cost a request its wait.
            pid = connection.get_server_pid()
            if pid in lost or not (pid in at_work or connection.is_in_transaction()):
                connection.terminate()
