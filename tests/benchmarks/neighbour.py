"""A second campaign that makes moves, from a process of its own so that no client delays it."""

import asyncio
import multiprocessing
import time
from contextlib import contextmanager

import uvloop

from tests.benchmarks.load import Connection, request

_PAUSE_SECONDS = 0.01


async def _play(url, move, pipe):
    """Whenever it is asked, it sends the seconds that each move took since it was last asked."""
    connection, taken = await Connection.to(url), []
    while True:
        started = time.perf_counter()
        await connection.send(move)
        taken.append(time.perf_counter() - started)
        if pipe.poll():
            pipe.recv()
            pipe.send(taken)
            taken = []
        await asyncio.sleep(_PAUSE_SECONDS)


def _run(*arguments):
    uvloop.run(_play(*arguments))


@contextmanager
def neighbour(server):
    """Gives a function that returns the times of the moves since it was last called."""
    pip = server.owner.found(name="Next door").create("Pip")
    move = request("POST", f"{pip.path}/moves/take-cover", server.owner.token)
    processes = multiprocessing.get_context("spawn")
    ours, theirs = processes.Pipe()
    player = processes.Process(target=_run, args=[server.url, move, theirs])
    player.start()
    theirs.close()

    def times():
        ours.send(None)
        return ours.recv()

    try:
        yield times
    finally:
        player.terminate()
        player.join()
