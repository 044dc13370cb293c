"""One event's row is cut short. Its campaign says so, and nothing else is the worse for it."""

from uuid import UUID

import pytest

from tests.support.api import Table, refused
from tests.support.damage import CUT_SHORT, DELETED, harmed
from tests.support.receiver import all_sent
from tests.support.servers import Process, Threaded, one_line, scribe, sql
from tests.support.streams import following, one_command


def played(host, name):
    """Events 1 and 2 found it, 3 is Pip, 4 is a note, and 5 to 7 are a point of XP each."""
    gm = host.found(name=name)
    pip = gm.create("Pip")
    gm.post("notes", text="The miller did it")
    for _ in range(3):
        pip.post("xp", amount=1)
    assert gm.head == 7
    return gm, pip


def marks(host):
    return {each["name"]: each["damaged"] for each in host.items("/v1/campaigns")}


def damage_at(seq, whole_upto=None):
    rest = f"exported or forked at seq {whole_upto}, or erased" if whole_upto else "erased"
    saying = f"damaged at event {seq}. The campaign can be restored from a backup, {rest}."
    return refused("damaged-log", 500, saying)


@pytest.fixture
def either_server(store):
    with Threaded(store) as server:
        yield server


@pytest.fixture
def server(sqlite_store):
    with Threaded(sqlite_store) as server:
        yield server


@pytest.mark.parametrize("how", [CUT_SHORT, DELETED], ids=["cut short", "deleted"])
def test_a_campaign_that_cannot_load_is_listed_copied_up_to_the_damage_and_erased(
    either_server, how
):
    server, host = either_server, either_server.owner
    (gm, pip), _ = played(host, "Harmed"), played(host, "Whole")
    stranger, before = Table(server.http, host.host().token, gm.id), gm.export(at=5)

    harmed(server, gm, 6, how)

    assert marks(host) == {"Harmed": True, "Whole": False}
    assert "blorbs" in [each["id"] for each in host.items("/v1/rulesets")]
    for request in (
        gm.get,
        lambda: gm.get("export"),
        lambda: gm.get("export", at=6),
        lambda: gm.post("forks", name="All of it"),
        lambda: pip.post("xp", amount=1),
    ):
        with damage_at(6, 5):
            request()
    for request in (stranger.get, lambda: stranger.post("notes", text="Hello")):
        with refused("not-found"):
            request()
    assert gm.request("GET", "export").json()["whole_upto"] == 5
    assert [member["role"] for member in gm.items("members")] == ["gm"]
    assert (gm.export(at=5), pip.get(at=5)["xp"]) == (before, 1)
    fork = gm.opening(gm.post("forks", name="Saved", at=5))
    assert fork.acting_for(pip).post("xp", amount=1)["result"]["xp"] == 2
    assert fork.get("verification")["ok"]
    gm.delete(confirm="Harmed")
    assert marks(host) == {"Whole": False, "Saved": False}


def test_a_campaign_whose_founding_is_damaged_is_listed_and_erased(server):
    host = server.owner
    (first, _), (second, _) = played(host, "First"), played(host, "Second")

    harmed(server, first, 1)
    harmed(server, second, 2)

    assert marks(host) == {"A damaged campaign": True, "Second": True}
    assert host.items("/v1/rulesets")
    with damage_at(2):
        second.get(at=1)
    with refused("not-confirmed", saying="listed as 'A damaged campaign'"):
        first.delete(confirm="First")
    first.delete(confirm="A damaged campaign")
    second.delete(confirm="Second")
    assert sql(server.settings, "SELECT 1 FROM events") == []


def test_play_goes_on_past_damage_that_it_does_not_need_and_the_mark_goes_once_it_is_mended(server):
    gm, pip = played(server.owner, "Harmed")
    [[body]] = sql(server.settings, "SELECT body FROM events WHERE seq = 4")
    harmed(server, gm, 4)

    for path, query in (("events", {}), ("export", {}), ("stream", {"after": 0})):
        with damage_at(4, 3):
            gm.get(path, **query)
    assert pip.post("xp", amount=1)["result"]["xp"] == 4
    assert marks(gm) == {"Harmed": True}

    sql(server.settings, "UPDATE events SET body = $1 WHERE seq = 4", body)
    assert (gm.get("verification")["ok"], marks(gm)) == (True, {"Harmed": False})


def test_a_snapshot_that_is_cut_short_is_passed_over(server):
    gm, pip = played(server.owner, "Whole")
    gm.undo(pip.post("xp", amount=1))

    harmed(server, gm, 9, CUT_SHORT.replace("events", "snapshots"))

    assert (pip.post("xp", amount=1)["result"]["xp"], marks(gm)) == (4, {"Whole": False})


def test_other_campaigns_streams_and_webhooks_go_on(sending_server, receiver):
    (gm, _), (other, bram) = (played(sending_server.owner, name) for name in ("Harmed", "Whole"))
    gm.post("webhooks", url=receiver.url)
    other.post("webhooks", url=receiver.url)

    with following(gm) as broken, following(other) as frames:
        # As if another process had appended an event that cannot be read.
        sql(
            sending_server.settings,
            "UPDATE campaigns SET head = 8, head_hash = $2, revision = 99 WHERE id = $1",
            UUID(gm.id),
            b"",
        )
        assert list(broken) == []
        bram.post("xp", amount=1)
        assert one_command(frames)[0] == [8]

    all_sent(other)
    assert [each.json["campaign_id"] for each in receiver.requests] == [other.id]


@pytest.mark.slow
def test_an_upgrade_rebuild_and_verify_name_it_and_go_on(store, tmp_path):
    with Process(store) as server:
        (gm, pip), (other, bram) = (played(server.owner, name) for name in ("Harmed", "Whole"))
        before = gm.export(at=5)
    harmed(server, gm, 6)
    sql(store, "UPDATE campaigns SET projection_version = 1")
    sql(store, "UPDATE sheets SET body = $1", b'{"of": "the old shape"}')
    named = f"campaign {gm.id} is damaged at event 6"

    with Process(store) as server:
        gm.http = pip.http = bram.http = server.http
        assert (named in server.log, bram.sheet["xp"]) == (True, 3)
        assert marks(gm) == {"Harmed": True, "Whole": False}
        with damage_at(6, 5):
            pip.get()

    rebuilt, verified = scribe("rebuild", settings=store), scribe("verify", settings=store)
    assert (rebuilt.returncode, rebuilt.stdout) == (1, "Rebuilt 1 campaign from 7 events.\n")
    assert named in rebuilt.stderr
    assert verified.returncode == 1
    assert f"{gm.id}: FAILED\n  Event 6 was altered" in verified.stdout
    assert f"{other.id}: ok" in verified.stdout
    assert named in one_line(scribe("export", gm.id, "-o", tmp_path / "all", settings=store))
    assert scribe("export", gm.id, "--at=5", settings=store).stdout.encode() == before
