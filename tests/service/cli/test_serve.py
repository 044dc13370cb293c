"""Starting the server, and the one clear line when it cannot start."""

import re
import socket
from dataclasses import replace
from uuid import UUID

import pytest

from tests.support import postgres
from tests.support.api import Client, Table
from tests.support.servers import Process, one_line, scribe, sql

pytestmark = pytest.mark.slow


def printed_token(server):
    return Client(server.http, re.search(r"Owner token: (\S+)", server.banner)[1])


def test_only_the_first_start_prints_the_owners_token_and_a_lost_one_can_be_replaced(sqlite_store):
    settings = replace(sqlite_store, owner_token=None)
    with Process(settings) as server:
        first = printed_token(server).token
        pip = printed_token(server).found().create()
    assert (server.process.returncode, server.log.count("\n")) == (0, 2)

    with Process(settings) as server:
        assert "token" not in server.banner
        for token in (first, scribe("token", settings=settings).stdout.strip()):
            owner = Client(server.http, token)
            assert owner.get("/v1/me")["kind"] == "owner"
            assert owner.post(f"{pip.path}/xp", amount=1)["result"]["id"] == pip.id


def test_a_newly_supplied_owner_token_retires_the_last(sqlite_store):
    Process(sqlite_store).stop()

    with Process(replace(sqlite_store, owner_token="another-token-of-20-characters")) as server:
        assert server.owner.get("/v1/me")["name"] == "Owner"
        assert (
            Client(server.http, sqlite_store.owner_token).request("GET", "/v1/me").status_code
            == 401
        )


def test_the_demo_holds_each_sample_campaign_once_however_often_it_starts(store):
    settings = replace(store, owner_token=None)
    Process(settings, "--demo").stop()

    with Process(settings, "--demo") as server:
        owner = printed_token(server)
        campaign, second = owner.items("/v1/campaigns")
        gm = Table(server.http, owner.token, campaign["id"])

        link = f"{server.url}/#token={owner.token}&campaign="
        assert server.banner.splitlines()[1:-1] == [
            f"Sample campaign: {server.url}{gm.path}",
            f"Console: {link}{gm.id}",
            f"Dungeon World sample: {link}{second['id']}",
        ]
        assert [bool(session["ended"]) for session in gm.items("sessions")] == [True] * 3
        types = {event["type"] for event in gm.items("events")}
        assert {"LeveledUp", "SavedLegacy", "Died", "Respawned", "BondResolved", "Rewound"} < types


def test_a_store_with_only_the_first_sample_gains_the_second(store):
    with Process(store, "--demo") as server:
        first, erased = server.owner.items("/v1/campaigns")
        server.owner.delete(f"/v1/campaigns/{erased['id']}", confirm=erased["name"])

    with Process(store, "--demo") as server:
        kept, second = server.owner.items("/v1/campaigns")
        gm = Table(server.http, server.owner.token, second["id"])
        sheets = {each["name"]: each for each in gm.items("characters")}
        isolde = sheets["Isolde"]

        assert kept == first
        assert f"Dungeon World sample: {server.url}/#campaign={gm.id}\n" in server.banner
        assert [bool(session["ended"]) for session in gm.items("sessions")] == [True] * 2
        assert [each["class"] for each in sheets.values()] == [
            "fighter",
            "wizard",
            "cleric",
            "thief",
        ]
        assert (isolde["level"], [each["id"] for each in isolde["debilities"]]) == (2, ["sick"])
        assert "cure-light-wounds" not in sheets["Maud"]["moves"]
        assert {each["name"]: each["health"] for each in gm.items("npcs")} == {
            "Wet Tam": None, "Frogman 1": 0, "Frogman 2": 0, "The Sexton": 0,
        }  # fmt: skip
        assert [each["character_id"] for each in gm.items("events", undone=True)] == [
            sheets["Hob"]["id"]
        ]


def test_a_taken_port_gets_one_line(sqlite_store):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = one_line(scribe("serve", "--port", port, settings=sqlite_store))

    assert f"Port {port} is taken" in line


def test_an_unwritable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()

    line = one_line(scribe("serve", "--port=0", "--data-dir", tmp_path / "file" / "data"))

    assert f"Cannot write to the data folder {tmp_path}" in line


def test_a_file_that_is_no_database_gets_one_line(tmp_path):
    (tmp_path / "scribe.sqlite3").write_text("A shopping list, saved under the wrong name.")

    assert "not a database" in one_line(scribe("serve", "--port=0", "--data-dir", tmp_path))


@pytest.mark.parametrize(
    ("url", "words"),
    [
        (
            "postgresql://scribe:hunter2@127.0.0.1:{port}/scribe",
            "Cannot use PostgreSQL at 127.0.0.1:",
        ),
        ("postgresql://scribe:hunter2@127.0.0.1:port/scribe", "URL is not usable"),
        ("mysql://scribe:hunter2@127.0.0.1/scribe", "must start with postgresql://"),
    ],
)
def test_an_unreachable_database_gets_one_line_without_the_password(url, words):
    line = one_line(
        scribe("serve", "--port=0", SCRIBE_DATABASE_URL=url.format(port=postgres.free_port()))
    )

    assert words in line
    assert "hunter2" not in line


def test_a_short_owner_token_gets_one_line():
    assert "20 or more" in one_line(scribe("serve", "--port=0", SCRIBE_OWNER_TOKEN="short"))


def test_rebuild_mends_a_sheet_beside_a_running_server(server, gm, pip):
    sheet = pip.sheet
    sql(server.settings, "UPDATE sheets SET body = $1 WHERE character_id = $2", b"{}", UUID(pip.id))
    assert pip.sheet == {}

    run = scribe("rebuild", gm.id, settings=server.settings)

    assert run.stdout == "Rebuilt 1 campaign from 3 events.\n"
    assert pip.sheet == sheet


def test_a_start_rebuilds_what_an_older_release_projected(store):
    with Process(store) as server:
        pip = server.owner.found().create()
        sheet = pip.sheet
    sql(store, "UPDATE sheets SET body = $1", b"{}")
    sql(store, "UPDATE campaigns SET projection_version = 0")

    with Process(store) as server:
        assert server.owner.get(pip.path) == sheet


def test_maintenance_does_not_create_a_database_in_a_mistyped_folder(tmp_path):
    assert "no Scribe database" in one_line(scribe("rebuild", "--data-dir", tmp_path))
    assert list(tmp_path.iterdir()) == []
