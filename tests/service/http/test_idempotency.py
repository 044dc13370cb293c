from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from service.commands.idempotency import RecentKeys
from tests.support.api import refused
from tests.support.servers import Threaded, sql


@pytest.fixture
def key():
    return {"Idempotency-Key": str(uuid4())}


def test_a_retry_gets_the_first_receipt_however_much_has_happened_since(gm, pip, key):
    first = pip.request("POST", "moves/charm-creature", headers=key)
    pip.post("death")
    gm.post("rewinds", to=2)
    head = gm.head

    retry = pip.request("POST", "moves/charm-creature", headers=key)

    assert (retry.status_code, retry.content, gm.head) == (201, first.content, head)


def test_a_process_that_has_not_seen_a_key_answers_its_retry_just_the_same(store):
    def send(path, body, key):
        server.services.pipeline._recent_keys = RecentKeys()
        return pip.send("POST", path, json=body, headers={"Idempotency-Key": key})

    with Threaded(store) as server:
        pip = (gm := server.owner.found()).create("Pip")
        # Given again, one would go through, one would change nothing, and one would be refused.
        for path, body in [("xp", {"amount": 1}), ("healing", {"amount": 1}), ("death", {})]:
            first, head = send(path, body, key=path), gm.head

            assert (send(path, body, key=path), gm.head) == (first, head)
            for other in ({"amount": 2}, {"unknown": True}):
                with refused("idempotency-key-reused", 422):
                    send("xp", other, key=path)


def test_concurrent_duplicates_roll_once(gm, pip, key):
    with ThreadPoolExecutor(8) as pool:
        answers = list(
            pool.map(lambda _: pip.request("POST", "moves/take-cover", headers=key), range(8))
        )

    assert len({answer.content for answer in answers}) == 1
    assert len(gm.items("plays")) == 1


def test_concurrent_duplicates_found_one_campaign(server, key):
    host, body = server.owner.host(), {"name": "Once", "ruleset": "blorbs"}

    with ThreadPoolExecutor(4) as pool:
        receipts = list(
            pool.map(lambda _: host.send("POST", "/v1/campaigns", json=body, headers=key), range(4))
        )

    assert [receipt["result"] for receipt in receipts] == host.items("/v1/campaigns") * 4


def test_another_request_under_the_same_key_is_422(pip, key):
    pip.send("POST", "xp", json={"amount": 1}, headers=key)

    for path, body in [
        ("xp", {"amount": 2}),
        ("healing", {"amount": 1}),
        ("xp?dry_run=true", {"amount": 1}),
    ]:
        with refused("idempotency-key-reused", 422):
            pip.send("POST", path, json=body, headers=key)


def test_refusals_and_dry_runs_use_up_no_key(pip, key):
    with refused("character-active"):
        pip.send("POST", "respawn", headers=key)
    pip.send("POST", "xp?dry_run=true", json={"amount": 5}, headers=key)

    assert pip.send("POST", "xp", json={"amount": 1}, headers=key)["result"]["xp"] == 1


def test_a_command_that_changed_nothing_stays_that_way_when_retried(pip, key):
    first = pip.send("POST", "healing", json={"amount": 2}, headers=key)
    pip.post("harm", amount=2)

    assert pip.send("POST", "healing", json={"amount": 2}, headers=key) == first
    assert pip.sheet["health"]["current"] == 4


def test_keys_belong_to_their_user(gm, key):
    for member in (gm, gm.invite()):
        member.send("POST", "notes", json={"text": "The same"}, headers=key)

    assert len(gm.items("notes")) == 2


@pytest.mark.parametrize(
    ("bare", "quoted"),
    [("{}", '"{}"'), ('{} "a\\b"', '"{} \\"a\\\\b\\""'), ("{:x<255}", '"{:x<255}"')],
    ids=["plain", "escaped", "longest"],
)
def test_a_key_is_the_same_with_or_without_quotes(gm, bare, quoted):
    for spellings in ((bare, quoted), (quoted, bare)):
        unique = str(uuid4())

        first, retry = (
            gm.send("POST", "notes", json={"text": "Once"}, headers={"Idempotency-Key": key})
            for key in (each.format(unique) for each in spellings)
        )

        assert retry == first


def test_a_key_that_the_first_release_stored_with_its_quotes_still_matches(server, gm):
    def note(text, key):
        return gm.send("POST", "notes", json={"text": text}, headers={"Idempotency-Key": key})

    key = str(uuid4())
    quoted = note("Sent with quotes", key)
    sql(server.settings, "UPDATE idempotency_keys SET key = $2 WHERE key = $1", key, f'"{key}"')
    bare = note("To that release, another key", key)

    assert note("Sent with quotes", f'"{key}"') == quoted
    assert note("To that release, another key", key) == bare
