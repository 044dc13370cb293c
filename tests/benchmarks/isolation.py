"""One campaign against another: what each heavy request does to the moves of a second."""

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
def serving(stage, **options):
    with Process(stage.settings, **options) as server:
        server.http.timeout = httpx.Timeout(600)
        stage.server = server
        yield server


def longest_stretch(server):
    server.process.send_signal(signal.SIGUSR1)
    return float(server.process.stdout.readline())


def beside_a_neighbour(stage, act):
    """On a fresh server, so that its memory is this row's and its caches are cold."""
    with serving(stage, program=_WATCHED, cwd=ROOT) as server, neighbour(server) as times:
        times()
        time.sleep(_IDLE_SECONDS)
        longest_stretch(server)
        idle, started = statistics.median(times()), time.perf_counter()
        own = act() or []
        seconds, slowest = time.perf_counter() - started, max(times())
        return [
            Figure("slowest move to the idle median", slowest / idle, "times", at_most=50),
            Figure("slowest move", 1000 * slowest, "ms", (1000 * idle, 1000 * slowest)),
            Figure("the loop's longest stretch", 1000 * longest_stretch(server), "ms of CPU"),
            Figure("memory", peak_megabytes(server.process.pid), "MB", at_most=400),
            Figure("takes", seconds, "s"),
            *own,
        ]


def measure(stores, scale=1.0, rows=()):
    figures = []
    for store, empty in stores.items():
        with empty() as settings:
            stage = Stage(replace(settings, webhook_allow=(ip_network("127.0.0.1"),)), scale)
            for name in rows or ROWS:
                with serving(stage):
                    act = ROWS[name](stage)
                measured = beside_a_neighbour(stage, act)
                figures += (replace(f, name=f"{name}, {store}: {f.name}") for f in measured)
    return figures
