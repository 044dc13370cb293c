"""Runs `scribe serve`, and times its event loop by that thread's own CPU time.

Unlike a move's wall time, that means the same on a busy machine. On SIGUSR1 it prints the most
seconds that the loop has spent between two looks at its sockets, and the most rows that one
transaction has written to SQLite, and starts afresh.
"""

import asyncio
import signal
import sys
import time
from contextlib import asynccontextmanager, nullcontext
from functools import partial

from service.cli import starting
from service.cli.main import scribe
from service.http.server import Server
from service.store.sqlite import Sqlite

_TICK_SECONDS = 0.001


class WatchedServer(Server):
    _longest, _most_rows = 0.0, 0

    async def main_loop(self):
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, self._report)
        self._tick(time.thread_time())
        if isinstance(database := self._services.database, Sqlite):
            database.transaction = partial(self._counted, database.transaction)
            database.transact = partial(self._counted_whole, database.transact)
        await super().main_loop()

    @asynccontextmanager
    async def _counted(self, begin):
        async with begin() as transaction:
            # Read from the connection, since a statement would lengthen every move.
            before = transaction._sqlite.total_changes
            yield transaction
            self._most_rows = max(self._most_rows, transaction._sqlite.total_changes - before)

    def _counted_whole(self, transact, work):
        async def counted(transaction):
            async with self._counted(lambda: nullcontext(transaction)):
                return await work(transaction)

        return transact(counted)

    def _tick(self, last):
        now = time.thread_time()
        self._longest = max(self._longest, now - last)
        asyncio.get_running_loop().call_later(_TICK_SECONDS, self._tick, now)

    def _report(self):
        sys.stdout.write(f"{self._longest} {self._most_rows}\n")
        sys.stdout.flush()
        self._longest, self._most_rows = 0.0, 0


if __name__ == "__main__":
    starting.Server = WatchedServer
    scribe()
