"""One campaign against another: what each heavy request does to the moves of a second."""

import os
import signal
import statistics
import sys
import time
from contextlib import contextmanager
from dataclasses import replace
from ipaddress import ip_network

import httpx

from tests.benchmarks import watched_server
from tests.benchmarks.heavy_requests import ROWS, Stage
from tests.benchmarks.neighbour import neighbour
from tests.benchmarks.report import Figure, peak_megabytes
from tests.support.servers import ROOT, Process

_WATCHED = (sys.executable, "-m", watched_server.__name__)
_IDLE_SECONDS = 1


@contextmanager
def serving(stage, settings, **options):
    """The stage's requests go to this server meanwhile."""
    with Process(settings, **options) as server:
        server.http.timeout = httpx.Timeout(600)
        earlier, stage.server = stage.server, server
        yield server
        stage.server = earlier


def stalls(server):
    """The loop's longest stretch and the largest transaction, since it was last asked."""
    server.process.send_signal(signal.SIGUSR1)
    return tuple(map(float, server.process.stdout.readline().split()))


def beside_a_neighbour(stage, act):
    """On a fresh server, so that its memory is this row's and its caches are cold."""
    settings = replace(stage.settings, send_webhooks=True, webhook_allow=(ip_network("127.0.0.1"),))
    with serving(stage, settings, program=_WATCHED, cwd=ROOT) as server, neighbour(server) as times:
        # What the set-up and earlier rows left unwritten is no part of this row.
        os.sync()
        times()
        time.sleep(_IDLE_SECONDS)
        stalls(server)
        idle, started = statistics.median(times()), time.perf_counter()
        own = act() or []
        seconds, slowest = time.perf_counter() - started, max(times())
        stretch, rows = stalls(server)
        return [
            Figure("slowest move to the idle median", slowest / idle, "times", at_most=50),
            Figure("slowest move", 1000 * slowest, "ms", (1000 * idle, 1000 * slowest)),
            Figure("the loop's longest stretch", 1000 * stretch, "ms of CPU"),
            *([] if settings.database_url else [Figure("the largest transaction", rows, "rows")]),
            Figure("memory", peak_megabytes(server.process.pid), "MB", at_most=400),
            Figure("takes", seconds, "s"),
            *own,
        ]


def measure(stores, scale=1.0, rows=()):
    figures = []
    for store, empty in stores.items():
        with empty() as settings:
            stage = Stage(replace(settings, send_webhooks=False), scale)
            with serving(stage, stage.settings):
                for name in rows or ROWS:
                    measured = beside_a_neighbour(stage, ROWS[name](stage))
                    figures += (replace(f, name=f"{name}, {store}: {f.name}") for f in measured)
    return figures
