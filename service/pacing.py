"""Giving way. One event loop serves every campaign, so no request may keep it for long."""

import asyncio
import threading
from collections.abc import AsyncIterator, Generator, Iterable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")

SLICE_SECONDS = 0.004
# Not `sleep(0)`: SQLite's threads need the GIL for every row, and get it only while the loop idles.
_REST_SECONDS = 0.001


class _Pacer:
    """Times the running task. Those that have used up their slice go on in turn, one a rest."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._queue = asyncio.Lock()
        self._timed: object = None
        self._slice_ends = 0.0

    def is_slice_over(self) -> bool:
        task = asyncio.current_task(self._loop)
        if task is self._timed:
            return perf_counter() > self._slice_ends
        self._timed, self._slice_ends = task, perf_counter() + SLICE_SECONDS
        # This runs only once the task has waited for something, which ends its slice.
        self._loop.call_soon(self._stop_timing)
        return False

    async def rest(self) -> None:
        async with self._queue:
            await asyncio.sleep(_REST_SECONDS)

    def _stop_timing(self) -> None:
        self._timed = None


class _ThisThread(threading.local):
    pacer: _Pacer | None = None


_this_thread = _ThisThread()


@contextmanager
def sharing_the_loop() -> Iterator[None]:
    """For a server. Outside this, as on the command line, there is nobody to give way to."""
    _this_thread.pacer = _Pacer()
    try:
        yield
    finally:
        _this_thread.pacer = None


async def give_way() -> None:
    """Await it at each step of a loop that can be long. It waits only once a slice is used up."""
    pacer = _this_thread.pacer
    if pacer and pacer.is_slice_over():
        await pacer.rest()


async def paced(steps: Iterable[T]) -> AsyncIterator[T]:
    """The same items, giving way between them."""
    for each in steps:
        yield each
        await give_way()


async def finish(steps: Generator[None, None, T]) -> T:
    """Runs pure work that yields wherever it can be interrupted, and returns what that does."""
    try:
        while True:
            next(steps)
            await give_way()
    except StopIteration as finished:
        result: T = finished.value
        return result
