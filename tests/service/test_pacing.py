"""Long loops take turns, with each other and with everything else. The clock here is a count."""

import asyncio
import sys
import threading
from itertools import groupby

import pytest

from service import pacing

pytestmark = pytest.mark.anyio


@pytest.fixture
def steps(monkeypatch):
    """Who took each step, of which nine fill a slice. A loop's first is not timed."""
    taken = []
    monkeypatch.setattr(pacing, "perf_counter", lambda: len(taken) / 1024)
    monkeypatch.setattr(pacing, "SLICE_SECONDS", 8 / 1024)
    return taken


async def work(steps, name, length):
    async for _ in pacing.paced(range(length)):
        steps.append(name)


def turns(steps):
    return [(name, len(list(run))) for name, run in groupby(steps)]


async def test_long_loops_take_a_slice_each_in_turn_and_a_short_one_is_not_interrupted(steps):
    with pacing.sharing_the_loop():
        await asyncio.gather(work(steps, "a", 28), work(steps, "b", 19), work(steps, "short", 9))

    assert turns(steps) == [("a", 10), ("b", 10), ("short", 9), ("a", 9), ("b", 9), ("a", 9)]


async def test_outside_a_server_nothing_gives_way(steps):
    await asyncio.gather(work(steps, "a", 30), work(steps, "b", 20))

    assert turns(steps) == [("a", 30), ("b", 20)]


async def test_only_large_work_goes_to_a_thread_which_hands_the_gil_back_sooner_meanwhile():
    def where():
        return threading.current_thread(), sys.getswitchinterval()

    here, usual = where()
    with pacing.sharing_the_loop():
        small, large = [await pacing.computed(where, n) for n in (pacing.LARGE - 1, pacing.LARGE)]

    assert small == where() == (here, usual)
    assert (large[0] is here, large[1] < usual / 10) == (False, True)
