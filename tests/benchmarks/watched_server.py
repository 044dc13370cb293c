"""Runs `scribe serve`, and times its event loop by that thread's own CPU time.

Unlike a move's wall time, that means the same on a busy machine. On SIGUSR1 it prints the most
seconds that the loop has spent between two looks at its sockets, and starts afresh.
"""

import asyncio
import signal
import sys
import time

from service.cli import starting
from service.cli.main import scribe
from service.http.server import Server

_TICK_SECONDS = 0.001


class WatchedServer(Server):
    _longest = 0.0

    async def main_loop(self):
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, self._report)
        self._tick(time.thread_time())
        await super().main_loop()

    def _tick(self, last):
        now = time.thread_time()
        self._longest = max(self._longest, now - last)
        asyncio.get_running_loop().call_later(_TICK_SECONDS, self._tick, now)

    def _report(self):
        sys.stdout.write(f"{self._longest}\n")
        sys.stdout.flush()
        self._longest = 0.0


if __name__ == "__main__":
    starting.Server = WatchedServer
    scribe()
