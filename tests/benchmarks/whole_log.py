"""The commands that go through every event: are they linear, and is their memory bounded?"""

import os
import re
import subprocess
import time
from typing import NamedTuple

from tests.benchmarks.long_campaign import export_of
from tests.benchmarks.report import Figure
from tests.support.servers import SCRIBE, environment

# What a command costs with next to no events is its start-up, and is taken off the others.
NEXT_TO_NONE, SMALL, LARGE = 200, 20_000, 200_000
REPEATS = 3


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(settings, *arguments):
    started = time.perf_counter()
    command = [SCRIBE, *arguments]
    with subprocess.Popen(command, env=environment(settings), stdout=subprocess.PIPE) as process:
        printed = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, printed
    return Cost(time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6), printed


def costs(empty, events):
    """The quickest of several runs, each on an empty store."""
    runs = []
    for _ in range(REPEATS):
        with empty() as settings:
            importing, printed = run(settings, "import", export_of(events))
            campaign, file = re.search(r" as (\S+):", printed)[1], settings.data_dir / "export"
            runs.append(
                {
                    "import": importing,
                    "export": run(settings, "export", campaign, "--output", file)[0],
                    "verify": run(settings, "verify", campaign)[0],
                    "rebuild": run(settings, "rebuild", campaign)[0],
                }
            )
    return {work: min(each[work] for each in runs) for work in runs[0]}


def measure(stores):
    figures = []
    for store, empty in stores.items():
        start, small, large = (costs(empty, size) for size in (NEXT_TO_NONE, SMALL, LARGE))
        for work in start:
            name, least = f"{work}, {store}", 30_000 if work == "rebuild" else None
            before, after = (each[work].seconds - start[work].seconds for each in (small, large))
            memory = small[work].megabytes, large[work].megabytes
            figures += [
                Figure(name, LARGE / large[work].seconds, "events a second", at_least=least),
                Figure(f"{name}: time for ten times the events", after / before, "times"),
                Figure(f"{name}: memory", memory[1], "MB", memory),
            ]
    return figures
