"""A client who goes away before the answer."""

import asyncio
from threading import Event
from uuid import UUID

import pytest

from service.clock import system_clock
from service.store.opening import open_database
from tests.support import eventually
from tests.support.metrics import measured
from tests.support.servers import Threaded
from tests.support.wire import HalfSent

pytestmark = pytest.mark.slow


@pytest.mark.anyio
async def test_a_command_abandoned_at_its_commit_happens_once_and_the_cache_knows_it(store):
    decided, another = Event(), await open_database(store)
    with Threaded(store, clock=lambda: decided.set() or system_clock()) as server:
        gm = server.owner.found()
        pip = gm.create()
        async with another.transaction() as holding_up:
            await holding_up.execute("UPDATE campaigns SET head = head WHERE id = $1", UUID(gm.id))
            decided.clear()
            request = HalfSent(pip, "xp", "once", amount=1)
            request.finish()
            assert await asyncio.to_thread(decided.wait, 60)
            request.hang_up()
            assert pip.sheet["xp"] == 0

        assert pip.post("xp", amount=10)["result"]["xp"] == 11
        retry = pip.send("POST", "xp", json={"amount": 1}, headers={"Idempotency-Key": "once"})
        assert (retry["result"]["xp"], pip.sheet["xp"]) == (1, 11)
        assert gm.get("verification")["problems"] == []
        assert measured(server, "scribe_lost_races_total") == 0
    await another.close()


def test_a_command_abandoned_before_its_body_does_not_happen_and_is_no_error(server, pip):
    logged = len(server.log)

    HalfSent(pip, "xp", pip.id, amount=1).hang_up()

    assert eventually(lambda: "mark_xp" in server.log[logged:])
    assert '"level":"error"' not in server.log[logged:]
    again = pip.send("POST", "xp", json={"amount": 5}, headers={"Idempotency-Key": pip.id})
    assert again["result"]["xp"] == 5
