"""Two servers on one store, and a store that goes away."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.support import eventually, postgres
from tests.support.api import Client, Table, refused
from tests.support.servers import Process


@pytest.fixture
def second(server):
    with Process(server.settings) as second:
        yield second


def test_two_processes_never_answer_from_stale_state(gm, pip, second):
    there = Table(second.http, gm.token, gm.id)
    pip_there = there.acting_for(pip)
    there.get()

    pip.post("xp", amount=8)
    assert pip_there.post("level-up", advancement="homestead")["result"]["level"] == 2
    assert pip.send("POST", "xp?dry_run=true", json={"amount": 1})["result"]["xp"] == 1
    player = gm.invite()
    bram = player.create("Bram")
    player_there = Table(second.http, player.token, gm.id)
    assert player_there.acting_for(bram).post("xp", amount=1)["result"]["xp"] == 1
    sorrel = there.create("Sorrel")
    assert (
        gm.patch(f"members/{player.user_id}", characters=[bram.id, sorrel.id])["characters"][1]
        == sorrel.id
    )
    gm.delete(f"members/{player.user_id}")
    with refused("not-found"):
        player_there.acting_for(bram).post("xp", amount=1)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda hero: hero.post("xp", amount=1), [pip, pip_there] * 20))
        key = {"Idempotency-Key": gm.id}
        retries = pool.map(
            lambda hero: hero.send("POST", "xp", json={"amount": 1}, headers=key),
            [pip, pip_there] * 4,
        )
        assert len({receipt["command_id"] for receipt in retries}) == 1
    assert pip.sheet["xp"] == 41
    assert [event["seq"] for event in there.items("events")] == list(range(1, gm.head + 1))


def test_a_revoked_token_comes_to_fail_on_another_process(server, second):
    host = server.owner.host()
    there = Client(second.http, host.token)
    server.owner.delete(f"/v1/users/{there.get('/v1/me')['id']}/tokens")

    assert eventually(lambda: there.request("GET", "/v1/me").status_code == 401)


@pytest.mark.skipif(not postgres.binaries(), reason="it stops a PostgreSQL of its own")
def test_while_postgresql_is_down_the_answer_is_503_and_then_play_goes_on(sqlite_store):
    with (
        postgres.running_cluster() as cluster,
        Process(replace(sqlite_store, database_url=cluster.url)) as server,
    ):
        pip = server.owner.found().create()

        cluster.stop()
        answers = [
            pip.request("POST", "xp", json={"amount": 1}),
            pip.request("GET"),
            pip.request("GET", "/health/ready"),
        ]
        alive = pip.request("GET", "/health/live")
        cluster.start()

        assert [(a.status_code, a.headers["Retry-After"]) for a in answers] == [(503, "1")] * 3
        assert alive.status_code == 200
        assert pip.post("xp", amount=2)["result"]["xp"] == 2
