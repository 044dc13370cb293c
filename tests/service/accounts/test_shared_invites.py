"""Invites for several people, and retries of accepting one."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from service.clock import system_clock
from tests.support.api import Client, Table, refused
from tests.support.servers import Threaded

KEY = "0b5c1f0e-6d52-4f0c-9a57-3c1f6f1f7a11"


def accept(gm, code, key=KEY, name="Ann", token=None):
    sent = {
        "json": {"code": code, "name": name},
        "headers": {"Idempotency-Key": key} if key else {},
    }
    return Client(gm.http, token).send("POST", "/v1/invites/accept", **sent)


def invite(gm, uses):
    return gm.post("invites", role="player", uses=uses)["code"]


def test_of_those_who_race_for_an_invite_as_many_get_in_as_it_has_uses(gm):
    body = {"code": invite(gm, 3)}

    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda _: gm.http.post("/v1/invites/accept", json=body), range(8))

    assert sorted(answer.status_code for answer in answers) == [200] * 3 + [404] * 5
    assert (len(gm.items("members")), gm.items("invites")) == (4, [])


def test_a_refused_acceptance_takes_no_use_and_a_seat_is_handed_over_once(gm):
    code = invite(gm, 3)
    ann = accept(gm, code, key=None)

    with refused("already-a-member"):
        accept(gm, code, key=None, token=ann["token"])
    with refused("unexpected-field"):
        gm.post("invites", role="player", uses=2, replaces=ann["user"]["id"])

    assert [each["uses"] for each in gm.items("invites")] == [2]


@pytest.mark.parametrize("uses", [1, 3])
@pytest.mark.parametrize("with_token", [False, True])
def test_retries_of_an_acceptance_get_one_seat_however_they_race(server, gm, uses, with_token):
    code, token = invite(gm, uses), server.owner.host().token if with_token else None

    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: accept(gm, code, token=token), range(4))

    assert [*others, accept(gm, code, token=token)] == [first] * 4
    assert len(Table(gm.http, token or first["token"], gm.id).items("members")) == 2
    assert sum(each["uses"] for each in gm.items("invites")) == uses - 1


def test_a_key_gives_nobody_else_the_seat(gm):
    code = invite(gm, 3)
    ann = accept(gm, code)

    with refused("idempotency-key-reused", 422):
        accept(gm, code, name="Ben")
    others = [accept(gm, code, key="another"), accept(gm, invite(gm, 1))]

    assert len({each["token"] for each in (ann, *others)}) == 3


def test_a_retry_revives_neither_a_revoked_token_nor_a_removed_member(server, gm):
    codes = [invite(gm, 1), invite(gm, 1)]
    revoked, removed = (accept(gm, code)["user"]["id"] for code in codes)

    server.owner.delete(f"/v1/users/{revoked}/tokens")
    gm.delete(f"members/{removed}")

    for code in codes:
        with refused("not-found"):
            accept(gm, code)


def test_a_retry_works_for_a_day_and_the_store_holds_no_secret(sqlite_store):
    later = [timedelta()]
    with Threaded(sqlite_store, clock=lambda: system_clock() + later[0]) as server:
        gm = server.owner.found()
        code = invite(gm, 1)
        ann = accept(gm, code)

        later[0] = timedelta(hours=23)
        assert accept(gm, code) == ann
        later[0] = timedelta(hours=25)
        with refused("not-found"):
            accept(gm, code)

    stored = b"".join(path.read_bytes() for path in sqlite_store.data_dir.glob("*.sqlite3*"))
    assert b"Ann" in stored
    assert [each for each in (code, KEY, ann["token"]) if each.encode() in stored] == []
