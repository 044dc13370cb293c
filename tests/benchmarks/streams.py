"""How long a command takes to reach the members who are following its campaign."""

import asyncio
import json
import re
import statistics
import time

import uvloop

from tests.benchmarks.load import Connection, request
from tests.benchmarks.report import Figure
from tests.benchmarks.throughput import CAMPAIGNS, seated_hero
from tests.support.api import Table
from tests.support.servers import Process

READERS = 10
MOVES_A_SECOND = 100
SECONDS = 10
_COMMIT = re.compile(rb"event: commit\ndata: (.*)\n\n")


class Reader(Connection):
    """Notes when each commit arrives. Frames are read afterwards, off the clock."""

    def on_body(self, part):
        self._parts.append((time.perf_counter(), part))

    @property
    def is_open(self):
        return bool(self._parts)

    def arrivals(self):
        unread = b""
        for arrived, part in self._parts:
            whole, end, unread = (unread + part).rpartition(b"\n\n")
            for commit in _COMMIT.findall(whole + end):
                yield json.loads(commit)["command_id"], arrived


def stream_requests(server, hero):
    """Each of a different member, by a ticket, as from a browser."""
    gm = Table(server.http, server.owner.token, hero.table.id)
    tickets = (gm.invite().post("stream-tickets")["ticket"] for _ in range(READERS))
    return [request("GET", f"{gm.path}/stream?ticket={ticket}") for ticket in tickets]


async def delays(read_at, write_at, streams, heroes):
    """In milliseconds from the sending of each command, which is before its commit."""
    readers, sent = [await Reader.to(read_at) for _ in streams], {}
    for reader, stream in zip(readers, streams, strict=True):
        reader.send(stream).cancel()
    while not all(reader.is_open for reader in readers):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    started = time.perf_counter()

    async def play(place, hero):
        # On a timetable, so that a slow server cannot ease its own load.
        connection = await Connection.to(write_at)
        move = request("POST", f"{hero.path}/moves/take-cover", hero.token)
        for turn in range(place, MOVES_A_SECOND * SECONDS, len(heroes)):
            due = started + 0.5 + turn / MOVES_A_SECOND
            await asyncio.sleep(due - time.perf_counter())
            sent[json.loads(await connection.send(move))["command_id"]] = due
        connection.transport.close()

    await asyncio.gather(*(play(*each) for each in enumerate(heroes)))
    await asyncio.sleep(2)
    for reader in readers:
        reader.transport.close()
    seen = [(at - sent[command]) * 1000 for reader in readers for command, at in reader.arrivals()]
    assert len(seen) == len(sent) * READERS, f"only {len(seen)} deliveries arrived"
    return seen


def measure(stores):
    figures = []
    for store, empty in stores.items():
        with empty() as settings, Process(settings) as server, Process(settings) as another:
            heroes = [seated_hero(server) for _ in range(CAMPAIGNS)]
            streams = [each for hero in heroes for each in stream_requests(server, hero)]
            # The first time, the other process must connect and load each campaign as it goes.
            for whence, writer, most in (
                ("the same process", server, 125),
                ("another process that has just started", another, None),
                ("another process", another, 125),
            ):
                seen = uvloop.run(delays(server.url, writer.url, streams, heroes))
                name = f"p99, from {whence}, {store}"
                p99 = statistics.quantiles(seen, n=100)[-1]
                figures.append(Figure(name, p99, "ms", (min(seen), max(seen)), at_most=most))
    return figures
