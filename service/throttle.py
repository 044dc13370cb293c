"""A token bucket for each caller, in this process. Litestar's rate limiter is slower."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

_BURST_SECONDS = 3
_MOST_CALLERS = 50_000


class Throttle:
    def __init__(self, per_second: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = per_second
        self._clock = clock
        # Least recently seen first. cachetools' LRUCache costs several times as much.
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def wait_for(self, caller: Hashable) -> float:
        """0 if this request may go ahead, and otherwise the seconds until one may."""
        if not self._rate:
            return 0
        now, burst = self._clock(), self._rate * _BURST_SECONDS
        left, then = self._buckets.setdefault(caller, (burst, now))
        self._buckets.move_to_end(caller)
        if len(self._buckets) > _MOST_CALLERS:
            self._buckets.popitem(last=False)
        left = min(burst, left + (now - then) * self._rate)
        if left < 1:
            return (1 - left) / self._rate
        self._buckets[caller] = left - 1, now
        return 0
