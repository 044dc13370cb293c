"""Two servers on one store and one campaign."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

import pytest

from tests.support import THOROUGH, eventually
from tests.support.api import Client, Table, refused
from tests.support.servers import Process

pytestmark = pytest.mark.slow

RACES = 200 if THOROUGH else 5


@pytest.fixture(scope="module")
def seconds():
    with ExitStack() as stack:
        yield stack, {}


@pytest.fixture
def second(server, seconds):
    stack, started = seconds
    if server not in started:
        started[server] = stack.enter_context(Process(server.settings))
    return started[server]


@pytest.fixture
def there(gm, second):
    """The same GM on the other process. Whatever a test does, the log ends whole."""
    there = Table(second.http, gm.token, gm.id)
    yield there
    assert [event["seq"] for event in there.everything("events")] == list(range(1, gm.head + 1))
    assert there.get("verification")["problems"] == []


def race(there, hero, path, headers=None, **body):
    """The same command on both processes at once, each with the campaign in its cache."""
    line = Barrier(2)

    def run(racer):
        racer.table.get()
        line.wait()
        return racer.request("POST", path, json=body, headers=headers).json()

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(run, [hero, there.acting_for(hero)]))


def test_no_harm_is_lost(gm, there):
    for _ in range(RACES):
        hero = gm.create()
        health = hero.sheet["health"]["current"]

        receipts = race(there, hero, "harm", amount=1)

        left = sorted(receipt["result"]["health"]["current"] for receipt in receipts)
        assert left == [health - 2, health - 1]
        assert hero.sheet["health"]["current"] == health - 2


def test_a_forward_is_spent_once(pip, there):
    for _ in range(RACES):
        pip.post("modifiers", label="High ground", lasts="forward", value=1)

        receipts = race(there, pip, "moves/take-cover", dice=[5, 5])

        used = [m["label"] for each in receipts for m in each["result"]["roll"]["modifiers"]]
        assert (used.count("High ground"), pip.sheet["modifiers"]) == (1, [])


def test_of_two_level_ups_with_xp_for_one_one_wins(gm, there):
    for _ in range(RACES):
        hero = gm.create()
        hero.post("xp", amount=hero.sheet["xp_to_level"])

        answers = race(there, hero, "level-up", advancement="stat", stat="might")

        assert {answer.get("code") for answer in answers} == {None, "not-enough-xp"}
        assert (hero.sheet["level"], hero.sheet["xp"]) == (2, 0)


def test_one_key_sent_to_both_is_one_command(gm, pip, there):
    for number in range(RACES):
        one, other = race(there, pip, "xp", {"Idempotency-Key": f"{gm.id} {number}"}, amount=1)

        assert one == other
    assert pip.sheet["xp"] == RACES


def test_neither_answers_from_stale_state(gm, pip, there):
    there.get()

    pip.post("xp", amount=8)
    assert there.acting_for(pip).post("level-up", advancement="homestead")["result"]["level"] == 2
    assert pip.send("POST", "xp?dry_run=true", json={"amount": 1})["result"]["xp"] == 1
    player = gm.invite()
    bram = player.create("Bram")
    bram_there = Table(there.http, player.token, gm.id).acting_for(bram)
    assert bram_there.post("xp", amount=1)["result"]["xp"] == 1
    played = [bram.id, there.create("Sorrel").id]
    assert gm.patch(f"members/{player.user_id}", characters=played)["characters"] == played
    gm.delete(f"members/{player.user_id}")
    with refused("not-found"):
        bram_there.post("xp", amount=1)


def test_a_revoked_token_comes_to_fail_on_the_other(server, second):
    there = Client(second.http, server.owner.host().token)
    server.owner.delete(f"/v1/users/{there.get('/v1/me')['id']}/tokens")

    assert eventually(lambda: there.request("GET", "/v1/me").status_code == 401)


def test_a_name_is_looked_up_again_when_the_other_process_got_in_first(gm, there):
    first = gm.post("npcs", name="Goose", health=6)["result"]["id"]
    assert gm.post("npcs/goose/harm", amount=1)["result"]["id"] == first

    there.patch("npcs/goose", name="Gander")
    second = there.post("npcs", name="Goose", health=6)["result"]["id"]
    assert gm.post("npcs/goose/harm", amount=1)["result"]["id"] == second

    heron = there.post("npcs", name="Heron", health=6)["result"]["id"]
    assert gm.post("npcs/heron/harm", amount=1)["result"]["id"] == heron
