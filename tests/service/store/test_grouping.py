"""Calls that share a trip to the store still get each their own, fresh answer."""

import asyncio
from uuid import UUID, uuid4

import pytest

from service.repository.lookups import Lookups
from service.store.grouping import Grouped
from service.store.opening import open_database

pytestmark = pytest.mark.anyio


async def test_a_call_made_during_a_trip_waits_for_the_next():
    trips, begun, finish = [], asyncio.Event(), asyncio.Event()

    async def double(numbers):
        trips.append(numbers)
        begun.set()
        await finish.wait()
        return [2 * each for each in numbers]

    grouped = Grouped(double)
    early = [grouped(1), grouped(2)]
    await begun.wait()
    late = [grouped(3), grouped(4)]
    finish.set()

    assert await asyncio.gather(*early, *late) == [2, 4, 6, 8]
    assert trips == [[1, 2], [3, 4]]


async def test_a_failed_trip_fails_those_on_it_who_are_still_there_and_nobody_later():
    async def invert(numbers):
        return [1 / each for each in numbers]

    grouped = Grouped(invert)
    gone, waiting = grouped(0), grouped(1)
    gone.cancel()

    with pytest.raises(ZeroDivisionError):
        await waiting
    assert await grouped(2) == 0.5


async def test_each_lookup_in_a_group_is_answered_for_its_own_reader(server, gm, pip):
    other = gm.create("Bram")
    campaign, member = UUID(gm.id), UUID(gm.get("/v1/me")["id"])
    database = await open_database(server.settings)
    sheet = Lookups(database).sheet

    answers = await asyncio.gather(
        sheet(campaign, UUID(other.id), member),
        sheet(campaign, UUID(pip.id), uuid4()),
        sheet(campaign, uuid4(), member),
        sheet(uuid4(), UUID(pip.id), member),
        sheet(campaign, UUID(pip.id), member),
    )
    await database.close()

    bram, own = ((gm.head, hero.request("GET").content) for hero in (other, pip))
    assert answers == [bram, None, None, None, own]
