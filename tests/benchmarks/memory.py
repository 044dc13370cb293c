"""The most memory that a server takes, once it has seen more campaigns than it keeps."""

import json

import uvloop

from tests.benchmarks.load import on_every_connection, request
from tests.benchmarks.report import Figure, peak_megabytes
from tests.support.api import BLORBS_STATS
from tests.support.servers import Process

CAMPAIGNS = 10_000
PARTY = 3
_HERO = {"name": "Pip", "class": "tamer", "stats": BLORBS_STATS, "moves": ["diplomacy"]}


async def touch(server):
    """Founds each with its party, and then comes back to each, cold by now, for a move."""
    unfounded, heroes = iter(range(CAMPAIGNS)), []

    async def post(connection, path, body=None):
        answer = await connection.send(request("POST", path, server.owner.token, body))
        return f"{path}/{json.loads(answer)['result']['id']}"

    async def found(connection):
        for _ in unfounded:
            path = await post(connection, "/v1/campaigns", {"name": "One", "ruleset": "blorbs"})
            party = [await post(connection, f"{path}/characters", _HERO) for _ in range(PARTY)]
            heroes.append(party[0])

    async def move(connection):
        for hero in waiting:
            await post(connection, f"{hero}/moves/take-cover")

    await on_every_connection(server.url, found)
    waiting = iter(heroes)
    await on_every_connection(server.url, move)


def measure(stores):
    figures = []
    for store, empty in stores.items():
        with empty() as settings, Process(settings) as server:
            uvloop.run(touch(server))
            peak = peak_megabytes(server.process.pid)
        figures.append(Figure(f"{CAMPAIGNS:,} campaigns, {store}", peak, "MB", at_most=300))
    return figures
