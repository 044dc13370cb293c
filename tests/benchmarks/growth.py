"""Does any request slow down as a campaign grows?"""

import statistics
import time
from functools import partial

from tests.benchmarks.long_campaign import export_of
from tests.benchmarks.report import Figure
from tests.support.api import Hero, Table
from tests.support.servers import Process

SIZES = (2_000, 200_000)
REPEATS = 41
COLD_REPEATS = 7


def milliseconds(action):
    started = time.perf_counter()
    action()
    return (time.perf_counter() - started) * 1000


def load(server, events):
    with export_of(events).open("rb") as export:
        imported = server.owner.restore(export, timeout=900)
    gm = Table(server.http, server.owner.token, imported["result"]["id"])
    return Hero(gm, gm.get()["characters"][0])


def requests(pip):
    """For each request, a function that sets it up and returns what is to be timed."""
    gm = pip.table
    head, middle = gm.head, f"sessions/{gm.get()['sessions'] // 2}"
    points = iter(range(head // 4, head, head // 2 // REPEATS))
    return {
        "a move": lambda: partial(pip.move, "take-cover"),
        "a sheet at a past point": lambda: partial(pip.get, at=next(points)),
        "an undo": lambda: partial(gm.undo, pip.post("moves/take-cover")),
        "a rewind": lambda: partial(gm.post, "rewinds", to=pip.post("xp", amount=1)["seq"] - 1),
        "an answer to a choice": lambda: partial(
            gm.choose, pip.move("charm-creature", 6, 6), "ride", "fight"
        ),
        "a session's log": lambda: partial(gm.get, f"{middle}/log"),
        "a session's recap": lambda: partial(gm.get, f"{middle}/recap"),
    }


def cold_move(settings, hero):
    with Process(settings) as fresh:
        # Warms up the process, and not the campaign.
        fresh.owner.found().create().move("take-cover")
        return milliseconds(partial(fresh.owner.post, f"{hero.path}/moves/take-cover"))


def timings(settings):
    """Each request's times at both sizes, taken in turns so that noise falls on both alike."""
    with Process(settings) as server:
        heroes = [load(server, size) for size in SIZES]
        small, large = map(requests, heroes)
        for name in small:
            yield name, [[milliseconds(e[name]()) for e in (small, large)] for _ in range(REPEATS)]
    yield (
        "a cold first move",
        [[cold_move(settings, h) for h in heroes] for _ in range(COLD_REPEATS)],
    )


def measure(stores):
    figures = []
    for store, empty in stores.items():
        with empty() as settings:
            for name, pairs in timings(settings):
                before, after = map(statistics.median, zip(*pairs, strict=True))
                figures += [
                    Figure(f"{name}, {store}", after, "ms", (before, after)),
                    Figure(f"{name}, {store}: growth", after / before, "times", at_most=2),
                ]
    return figures
