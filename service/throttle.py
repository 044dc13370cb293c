"""A token bucket for each caller, in this process."""

import time
from collections.abc import Callable, Hashable

from cachetools import LRUCache

_BURST_SECONDS = 3


class Throttle:
    def __init__(self, per_second: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = per_second
        self._clock = clock
        self._buckets: LRUCache[Hashable, tuple[float, float]] = LRUCache(maxsize=50_000)

    def wait_for(self, caller: Hashable) -> float:
        """0 if this request may go ahead, and otherwise the seconds until one may."""
        if not self._rate:
            return 0
        now, burst = self._clock(), self._rate * _BURST_SECONDS
        left, then = self._buckets.get(caller, (burst, now))
        left = min(burst, left + (now - then) * self._rate)
        if left < 1:
            return (1 - left) / self._rate
        self._buckets[caller] = left - 1, now
        return 0
