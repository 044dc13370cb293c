"""What `/metrics` reports. No label holds a user's text or an id, so the series stay few."""

import os
from functools import cache

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
    multiprocess,
)

MEDIA_TYPE = "text/plain; version=0.0.4"
# prometheus_client reads this as it is imported, and then keeps its values in files there.
SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        requests = Histogram(
            "scribe_request_seconds",
            "The time to the start of each answer.",
            ["operation", "status"],
            buckets=_SECONDS,
            registry=registry,
        )
        self.requests = cache(requests.labels)
        self.commits = Histogram(
            "scribe_commit_seconds",
            "The time of each transaction of grouped commands.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.commands = Counter("scribe_commands", "Commands committed.", registry=registry)
        self.events = Counter("scribe_events", "Events that commands appended.", registry=registry)
        self.lost_races = Counter(
            "scribe_lost_races",
            "Commands decided again, because their campaign had changed.",
            registry=registry,
        )
        self.streams = Gauge(
            "scribe_open_streams",
            "Event streams that are open.",
            multiprocess_mode="livesum",
            registry=registry,
        )
        self.deliveries = Counter(
            "scribe_webhook_deliveries",
            "Attempts to send a webhook's message.",
            ["outcome"],
            registry=registry,
        )

    def render(self) -> bytes:
        """Among several workers, any one answers for all."""
        registry = self._registry
        if SHARED_FOLDER in os.environ:
            registry = CollectorRegistry()
            multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry)


def forget_worker(process_id: int) -> None:
    """Its counts stay, and its open streams go."""
    multiprocess.mark_process_dead(process_id)  # type: ignore[no-untyped-call]
