"""Requests a second under load, beside the baselines."""

from collections import defaultdict
from contextlib import ExitStack

import uvloop

from tests.benchmarks import baselines
from tests.benchmarks.large_game import FIGHTER, axe_of, foe, seated
from tests.benchmarks.load import rate, request
from tests.benchmarks.report import Figure
from tests.support.servers import Process

CAMPAIGNS = 100
ROUNDS = 5
SECONDS = 3


def seated_hero(server):
    """A player's character, in a session and a scene of a campaign of its own."""
    gm = server.owner.found()
    hero = gm.invite().create()
    gm.post("sessions")
    gm.post("scenes", place="The mill")
    return hero


def loads_on(store, server):
    heroes = [seated_hero(server) for _ in range(CAMPAIGNS)]
    moves = [("POST", f"{hero.path}/moves/take-cover", hero.token, {}) for hero in heroes]
    return {
        f"moves, {store}": (server.url, [request(*each) for each in moves]),
        f"moves with keys, {store}": (server.url, [request(*each, keyed=True) for each in moves]),
        f"sheet reads, {store}": (server.url, [request("GET", h.path, h.token) for h in heroes]),
    }


def dungeon_world_loads(store, server):
    """A fighter's roll, which is Take Cover's like, and a blow that also damages an NPC."""
    rolls, blows = [], []
    for _ in range(CAMPAIGNS):
        gm, hero = seated(server, "dungeon-world", FIGHTER)
        rolls.append(request("POST", f"{hero.path}/moves/defy-danger", hero.token, {"stat": "dex"}))
        # A weak hit, since a strong one leaves a choice pending. The server rolls the damage.
        blow = {"target": foe(gm), "weapon": axe_of(hero), "dice": [3, 3]}
        blows.append(request("POST", f"{hero.path}/moves/hack-and-slash", hero.token, blow))
    return {
        f"Dungeon World moves, {store}": (server.url, rolls),
        f"Dungeon World attacks, {store}": (server.url, blows),
    }


def measure(stores):
    with ExitStack() as stack:
        loads = {}
        for baseline, name, method in (
            (baselines.floor, "floor, INSERT", "POST"),
            (baselines.floor, "floor, SELECT", "GET"),
            (baselines.stock, "stock, moves", "POST"),
        ):
            database_url = stack.enter_context(stores["PostgreSQL"]()).database_url
            url = stack.enter_context(baselines.serving(baseline, database_url))
            loads[name] = url, [request(method, f"/{n}") for n in range(CAMPAIGNS)]
        for store, empty in stores.items():
            server = stack.enter_context(Process(stack.enter_context(empty())))
            loads |= loads_on(store, server)
            if store == "PostgreSQL":
                loads |= dungeon_world_loads(store, server)
        # In turns, so that a slow spell of the machine falls on all alike. The first only warms up.
        rates = defaultdict(list)
        for seconds in (1, *[SECONDS] * ROUNDS):
            for name, (url, requests) in loads.items():
                rates[name].append(uvloop.run(rate(url, requests, seconds)))
    return list(figures({name: each[1:] for name, each in rates.items()}))


def figures(rates):
    def ratio(one, other, at_least=None):
        each_round = [a / b for a, b in zip(rates[one], rates[other], strict=True)]
        return Figure.median(f"{one} ÷ {other}", each_round, "", at_least=at_least)

    for name, each_round in rates.items():
        yield Figure.median(name, each_round, "a second")
    yield ratio("moves, PostgreSQL", "floor, INSERT", 0.55)
    yield ratio("moves, PostgreSQL", "stock, moves", 3)
    yield ratio("moves with keys, PostgreSQL", "moves, PostgreSQL", 0.9)
    yield ratio("moves, SQLite", "moves, PostgreSQL", 0.75)
    yield ratio("Dungeon World moves, PostgreSQL", "moves, PostgreSQL", 0.7)
    yield ratio("Dungeon World attacks, PostgreSQL", "moves, PostgreSQL")
    yield ratio("sheet reads, PostgreSQL", "floor, SELECT", 0.6)
