"""The commands that go through every event: are they linear, and is their memory bounded?"""

import re
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack
from typing import NamedTuple

from tests.benchmarks import timed_command
from tests.benchmarks.long_campaign import export_of
from tests.benchmarks.report import Figure
from tests.support.servers import ROOT, environment

SIZES = SMALL, LARGE = 20_000, 200_000
REPEATS = 5


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(settings, *arguments):
    command = [sys.executable, "-m", timed_command.__name__, *arguments]
    printed = subprocess.check_output(command, env=environment(settings), cwd=ROOT, text=True)
    return Cost(*map(float, printed.split()[-2:])), printed


def costs(empty):
    """For each size: one import into an empty store, and the quickest run of each other command."""
    runs, commands = defaultdict(list), {}
    with ExitStack() as stack:
        for size in SIZES:
            settings = stack.enter_context(empty())
            importing, printed = run(settings, "import", export_of(size))
            runs[size, "import"].append(importing)
            campaign, file = re.search(r" as (\S+):", printed)[1], settings.data_dir / "export"
            commands[size, "export"] = settings, "export", campaign, "--output", file
            commands[size, "verify"] = settings, "verify", campaign
            commands[size, "rebuild"] = settings, "rebuild", campaign
        # In turns, so that a slow spell of the machine falls on all sizes alike.
        for _ in range(REPEATS):
            for key, command in commands.items():
                runs[key].append(run(*command)[0])
                (command[0].data_dir / "export").unlink(missing_ok=True)
    return [{work: min(each) for (at, work), each in runs.items() if at == size} for size in SIZES]


def measure(stores):
    figures = []
    for store, empty in stores.items():
        small, large = costs(empty)
        for work in small:
            name, least = f"{work}, {store}", 30_000 if work == "rebuild" else None
            before, after = small[work].seconds, large[work].seconds
            memory = small[work].megabytes, large[work].megabytes
            figures += [
                Figure(name, LARGE / after, "events a second", at_least=least),
                Figure(f"{name}: time for ten times the events", after / before, "times"),
                Figure(f"{name}: memory", memory[1], "MB", memory),
            ]
        share = large["verify"].seconds / large["import"].seconds
        figures.append(Figure(f"import ÷ verify, {store}", share, "", at_least=0.5))
    return figures
