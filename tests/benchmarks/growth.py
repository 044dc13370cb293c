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
COLD_REPEATS = 5
# Of each thing that can come between two reports.
LIVE_REPEATS = 7
# The shorter log has no more findings than this, and a page must be as full in both.
PAGE = 20
FAR_BACK = 1_000
STORY_SESSIONS = 100
# Reports that are asked for before these load the same checkpoints.
NEVER_COLD = (
    "the audit of one session", "the audit's summary of one session",
    "a search for a place", "a search that finds nothing",
)  # fmt: skip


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


def reports(pip, player_id):
    """The path and query of each. Times leave out the client's parsing of the answer."""
    newest, session = {"limit": PAGE, "order": "desc"}, {"session": 5}
    history = f"characters/{pip.id}/history"
    return {
        "the audit, oldest first": ("audit", {"limit": PAGE}),
        "the audit, newest first": ("audit", newest),
        "the audit of one member": ("audit", newest | {"actor": player_id}),
        "the audit of one session": ("audit", newest | session),
        "statistics": ("stats", {}),
        "statistics of one session": ("stats", session),
        "the audit's summary, which lists every session": ("audit/summary", {}),
        "the audit's summary of one session": ("audit/summary", session),
        "a search for a common word": ("search", {"limit": PAGE, "q": "cover"}),
        "a search for a place": ("search", {"limit": PAGE, "q": "mill"}),
        "a search that finds nothing": ("search", {"limit": PAGE, "q": "heron"}),
        "a sheet's history, oldest first": (history, {"limit": PAGE}),
        "a sheet's history, newest first": (history, newest),
        "the history of a field that never changes": (history, newest | {"field": "level"}),
        "a character's lives": (f"characters/{pip.id}/lives", {}),
    }


def reading(gm, path, query):
    return milliseconds(lambda: gm.request("GET", path, params=query).raise_for_status())


def retract(gm, command):
    gm.post(f"commands/{command['command_id']}/retraction", accept=True)


def far_back(gm):
    query = {"type": "RolledMove", "undone": False, "after": gm.head - FAR_BACK, "limit": 1}
    return gm.items("events", **query)[0]


def join(pip):
    """A member with a finding or two, who is hard to find in a long audit."""
    player = pip.table.invite()
    pip.table.patch(f"members/{player.user_id}", characters=[pip.id])
    player.acting_for(pip).post("xp", amount=1)
    return player.user_id


# What comes between two reads at a live table.
PLAY = (
    lambda pip: pip.move("take-cover"),
    lambda pip: pip.table.undo(pip.post("moves/take-cover")),
    lambda pip: retract(pip.table, pip.post("moves/take-cover")),
)


def live(reads):
    """For each hero and request: the mean of its medians after each kind of play."""

    def after(play, hero, request):
        play(hero)
        return reading(hero.table, *request)

    rounds = [
        [[after(play, *each) for each in reads] for play in PLAY] for _ in range(LIVE_REPEATS)
    ]
    by_play = (medians(each) for each in zip(*rounds, strict=True))
    return [statistics.mean(each) for each in zip(*by_play, strict=True)]


def medians(pairs):
    return [statistics.median(each) for each in zip(*pairs, strict=True)]


def growth(name, pair, **target):
    before, after = pair
    yield Figure(name, after, "ms", (before, after))
    if target:
        yield Figure(f"{name}: growth", after / before, "times", **target)


def far_retractions(heroes, store):
    def timed(pip):
        retraction = milliseconds(partial(retract, pip.table, far_back(pip.table)))
        return retraction, reading(pip.table, "stats", {})

    rounds = [[timed(each) for each in heroes] for _ in range(LIVE_REPEATS)]
    for n, name in enumerate((f"retracting {FAR_BACK:,} events back", "statistics just after it")):
        pairs = [[times[n] for times in each] for each in rounds]
        yield from growth(f"{name}, {store}", medians(pairs), at_most=2)


def story_so_far(pip, store):
    end = pip.table.get(f"sessions/{STORY_SESSIONS}")["end_seq"]
    hero = pip.table.opening(pip.table.post("forks", at=end, name="Shorter")).acting_for(pip)
    name, whole = f"the story of {STORY_SESSIONS} sessions", ("recap", {})
    yield Figure(f"{name}, first request, {store}", reading(hero.table, *whole), "ms")
    one, story = live([(hero, (f"sessions/{STORY_SESSIONS // 2}/recap", {})), (hero, whole)])
    yield Figure(f"{name}, {store}", story, "ms")
    yield Figure(f"{name}, {store}: against one recap", story / one, "times", at_most=10)


def after_a_start(settings, heroes, asked):
    """At each size, the first move, and then each report from its stored checkpoints."""
    with Process(settings) as fresh:
        # Warms up the process, and not the campaigns.
        other = fresh.owner.found().create()
        other.move("take-cover")
        reading(other.table, "audit/summary", {})
        for hero, own in zip(heroes, asked, strict=True):
            gm = Table(fresh.http, fresh.owner.token, hero.table.id)
            move = milliseconds(partial(gm.post, f"{hero.path}/moves/take-cover"))
            cold = {name: reading(gm, *own[name]) for name in own if name not in NEVER_COLD}
            yield {"a cold first move": move} | cold


def figures(settings, store):
    """Each request is timed at both sizes in turns, so that noise falls on both alike."""
    with Process(settings) as server:
        heroes = [load(server, size) for size in SIZES]
        yield from story_so_far(heroes[-1], store)
        asked = [reports(hero, join(hero)) for hero in heroes]
        for name in asked[0]:
            reads = [(hero, own[name]) for hero, own in zip(heroes, asked, strict=True)]
            if name not in NEVER_COLD:
                first = [reading(hero.table, *request) for hero, request in reads]
                yield from growth(f"{name}, first ever, {store}", first)
            yield from growth(f"{name}, {store}", live(reads), at_most=2)
        yield from far_retractions(heroes, store)
        small, large = map(requests, heroes)
        for name in small:
            pairs = [[milliseconds(e[name]()) for e in (small, large)] for _ in range(REPEATS)]
            yield from growth(f"{name}, {store}", medians(pairs), at_most=2)
    starts = [list(after_a_start(settings, heroes, asked)) for _ in range(COLD_REPEATS)]
    for name in starts[0][0]:
        pair = medians([[times[name] for times in each] for each in starts])
        if name in asked[0]:
            yield from growth(f"{name}, after a restart, {store}", pair)
        else:
            yield from growth(f"{name}, {store}", pair, at_most=2)


def measure(stores):
    measured = []
    for store, empty in stores.items():
        with empty() as settings:
            measured += figures(settings, store)
    return measured
