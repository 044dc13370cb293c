"""Giving way. One event loop serves every campaign, so no request may keep it for long."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator, Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")

SLICE_SECONDS = 0.004
# Not `sleep(0)`: SQLite's threads need the GIL for every row, and get it only while the loop idles.
_RESTING_SHARE = 0.25
_LONGEST_REST_SECONDS = 0.05
# Pure work on fewer events or sheets than this is over too soon to be worth a thread.
LARGE = 300
_THREADS = 2
# At the usual 5 ms, each of a move's hundred waits for the GIL would be that long.
_SWITCH_SECONDS = 0.0003


class _Pacer:
    """Times the running task. Those that have used up their slice go on in turn, one a rest."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._queue = asyncio.Lock()
        self._timed: object = None
        self._began = 0.0
        self._threads = asyncio.Semaphore(_THREADS)
        self._computing = 0
        self._usual_switch = sys.getswitchinterval()

    def running_for(self) -> float:
        task = asyncio.current_task(self._loop)
        if task is self._timed:
            return perf_counter() - self._began
        if self._timed is None:
            # This runs before any task that waits meanwhile can go on, and so ends its slice.
            self._loop.call_soon(self._stop_timing)
        self._timed, self._began = task, perf_counter()
        return 0

    def _stop_timing(self) -> None:
        self._timed = None

    async def rest(self, after_seconds: float) -> None:
        async with self._queue:
            await asyncio.sleep(min(after_seconds * _RESTING_SHARE, _LONGEST_REST_SECONDS))
        self.running_for()  # The next slice begins now, or its first step would not be counted.

    async def on_a_thread(self, work: Callable[[], T]) -> T:
        async with self._threads:
            self._computing += 1
            sys.setswitchinterval(_SWITCH_SECONDS)
            try:
                return await asyncio.to_thread(work)
            finally:
                self._computing -= 1
                if not self._computing:
                    sys.setswitchinterval(self._usual_switch)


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
    if pacer and (seconds := pacer.running_for()) > SLICE_SECONDS:
        await pacer.rest(seconds)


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


async def computed(work: Callable[[], T], size: int = LARGE) -> T:
    """For pure work that has no steps to give way between. If large, it runs on a thread."""
    pacer = _this_thread.pacer
    return await pacer.on_a_thread(work) if pacer and size >= LARGE else work()
