"""Does anything slow down as a campaign grows?"""

import asyncio
import statistics
import time
from functools import partial

from tests.benchmarks.long_campaign import Author
from tests.support.api import Hero, Table
from tests.support.servers import Process, scribe

SIZES = (2_000, 200_000)
REPEATS = 41


def milliseconds(action):
    started = time.perf_counter()
    action()
    return (time.perf_counter() - started) * 1000


def written(folder, events):
    file = folder / f"{events}.jsonl"
    if not file.exists():
        with file.open("wb") as out:
            asyncio.run(Author(out).write(events))
    return file


def load(server, file):
    with file.open("rb") as export:
        imported = server.owner.restore(export, timeout=900)
    return Table(server.http, server.owner.token, imported["result"]["id"])


def timings(settings, server, gm):
    """The median time of each request, in milliseconds."""
    campaign, head = gm.get(), gm.head
    pip = Hero(gm, campaign["characters"][0])
    points = iter(range(head // 4, head, head // 2 // REPEATS))

    def median(action, prepare=lambda: None):
        return statistics.median(milliseconds(partial(action, prepare())) for _ in range(REPEATS))

    return {
        "a move": median(lambda _: pip.move("take-cover")),
        "a sheet at a past point": median(lambda at: pip.get(at=at), lambda: next(points)),
        "an undo": median(gm.undo, lambda: pip.post("moves/take-cover")),
        "a rewind": median(
            lambda seq: gm.post("rewinds", to=seq - 1), lambda: pip.post("xp", amount=1)["seq"]
        ),
        "an answer to a choice": median(
            lambda play: gm.choose(play, "ride", "fight"), lambda: pip.move("charm-creature", 6, 6)
        ),
        "a session's log": median(lambda _: gm.get(f"sessions/{campaign['sessions'] // 2}/log")),
        "a session's recap": median(
            lambda _: gm.get(f"sessions/{campaign['sessions'] // 2}/recap")
        ),
        "a cold first move": statistics.median(cold_move(settings, pip) for _ in range(5)),
    }


def cold_move(settings, pip):
    with Process(settings) as fresh:
        # Warms up the process, and not the campaign.
        fresh.owner.found().create().move("take-cover")
        return milliseconds(lambda: fresh.owner.post(f"{pip.path}/moves/take-cover"))


def whole_log(settings, gm, import_milliseconds):
    """Events a second, for the work that reads every event."""

    def verify():
        assert gm.send("GET", "verification", timeout=900)["ok"]

    spent = {
        "import": import_milliseconds,
        "export": milliseconds(gm.export),
        "verify": milliseconds(verify),
        "rebuild": milliseconds(
            lambda: scribe("rebuild", gm.id, settings=settings).check_returncode()
        ),
    }
    return {work: gm.head / each * 1000 for work, each in spent.items()}


def measure(settings, folder):
    small, large = (written(folder, size) for size in SIZES)
    with Process(settings) as server:
        campaigns = [load(server, small)]
        importing = milliseconds(lambda: campaigns.append(load(server, large)))
        rates = whole_log(settings, campaigns[-1], importing)
        times = {
            size: timings(settings, server, gm) for size, gm in zip(SIZES, campaigns, strict=True)
        }
    return {"milliseconds": times, "events_a_second": rates}
