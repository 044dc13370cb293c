"""A PostgreSQL database that the release wrote opens whole, and play goes on in it."""

from contextlib import contextmanager
from dataclasses import replace
from ipaddress import ip_network

import pytest
from standardwebhooks import Webhook

from tests.compatibility.release import RELEASE, as_far_as, recorded
from tests.support import postgres
from tests.support.api import Client, Hero, Table, refused
from tests.support.every_event import answers
from tests.support.receiver import Receiver, all_sent
from tests.support.servers import Process, scribe

KNOWN = recorded("postgres-answers.json.gz")
HEAD = KNOWN["answers"]["verification"]["events"]


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def upgraded(new_store, postgres_url, receiver):
    """A context manager for today's server on a fresh copy of the database."""
    dump = (RELEASE / "postgres.sql").read_text(encoding="utf-8")
    dump = dump.replace(KNOWN["webhook"]["url"], f"{receiver.url}/hook")
    # As if the upgrade came before these ran out.
    for table in ("invites", "stream_tickets"):
        dump += f"UPDATE public.{table} SET expires = now() + interval '1 hour';"
    dump += "UPDATE public.webhooks SET due = now();"

    @contextmanager
    def upgraded(**changes):
        with new_store("postgres", postgres_url) as settings:
            postgres.execute(settings.database_url, dump)
            with Process(replace(settings, **changes)) as server:
                yield server

    return upgraded


@pytest.fixture(scope="module")
def untouched(upgraded):
    """Shared by the tests that write nothing."""
    with upgraded() as server:
        yield server


def table_of(server, token=None):
    return Table(server.http, token or server.owner.token, KNOWN["campaign"])


def test_its_campaign_reads_as_it_did_and_exports_the_same_bytes(untouched):
    gm = table_of(untouched)

    assert as_far_as(KNOWN["answers"], answers(gm)) == KNOWN["answers"]
    assert gm.export() == KNOWN["export"].encode()


def test_each_token_sees_the_accounts_members_rulesets_and_fork_that_it_saw(untouched):
    for read in KNOWN["reads"]:
        today = Client(untouched.http, read["token"]).get(read["path"])

        assert as_far_as(read["answer"], today) == read["answer"], read["path"]


def test_a_revoked_token_stays_revoked(untouched):
    with refused("unauthorized", 401):
        Client(untouched.http, KNOWN["revoked token"]).get("/v1/me")


def test_a_stream_ticket_still_opens_the_stream(untouched):
    query = {"ticket": KNOWN["ticket"], "after": HEAD - 1, "follow": False}

    stream = untouched.http.get(f"{table_of(untouched).path}/stream", params=query)

    assert f"id: {HEAD}" in stream.text.splitlines()


def test_a_retry_under_a_stored_key_gets_the_first_receipt(untouched):
    for retry in KNOWN["retries"]:
        client = Client(untouched.http, retry["token"])

        receipt = client.send("POST", retry["path"], **retry["sent"])

        assert as_far_as(retry["receipt"], receipt) == retry["receipt"]
        with refused("idempotency-key-reused", 422):
            client.send("POST", f"{retry['path']}?dry_run=false", **retry["sent"])
    assert table_of(untouched).head == HEAD


def test_play_goes_on_and_the_webhook_gets_what_it_was_owed(upgraded, receiver):
    with upgraded(send_webhooks=True, webhook_allow=(ip_network("127.0.0.1"),)) as server:
        gm, player = table_of(server), table_of(server, KNOWN["player"]["token"])

        played = Hero(player, KNOWN["player"]["character"]).move("take-cover")
        joined = Client(server.http, None).post("/v1/invites/accept", code=KNOWN["invite"]["code"])
        rewound = gm.post("rewinds", to=HEAD - 3)
        all_sent(gm)

        assert played["seq"] == HEAD + 1
        assert table_of(server, joined["token"]).get()["id"] == gm.id
        assert [sheet["barter"] for sheet in rewound["sheets"]] == [5 + 70 - 3]
        hook = Webhook(KNOWN["webhook"]["secret"])
        sent = [hook.verify(each.body, each.headers)["data"]["seq"] for each in receiver.requests]
        assert sent == list(range(KNOWN["webhook"]["sent_seq"] + 1, gm.head + 1))
        verified = scribe("verify", settings=server.settings)
        assert verified.returncode == 0, verified.stdout + verified.stderr
