"""Backing a store up and moving it, and playing on from the copy."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from service.store.schema import tables
from tests.faults.crowd import Crowd
from tests.support import postgres
from tests.support.api import Client, Table
from tests.support.servers import Threaded, one_line, scribe, sql

pytestmark = pytest.mark.slow


@pytest.fixture
def empty_url(postgres_url):
    with postgres.empty_database(postgres_url) as url:
        yield url


@pytest.fixture
def stopped_store(sqlite_store):
    with Threaded(sqlite_store) as server:
        server.owner.found().create()
    return sqlite_store


def test_a_backup_taken_during_play_is_whole_and_plays_on(sqlite_store, tmp_path):
    with Threaded(sqlite_store) as server, Crowd(server) as crowd:
        crowd.plays_on(20)
        player = crowd.tables[0].invite()
        bram, acknowledged = player.create("Bram"), dict(crowd.receipts)

        run = scribe("backup", tmp_path, settings=sqlite_store)

    assert run.stdout == f"Backed up 3 campaigns to {tmp_path / 'scribe.sqlite3'}.\n"
    assert [each.stat().st_mode & 0o777 for each in tmp_path.iterdir()] == [0o600]
    with Threaded(replace(sqlite_store, data_dir=tmp_path)) as restored:
        gms = [Table(restored.http, each.token, each.id) for each in crowd.tables]
        kept = {event["data"].get("note") for gm in gms for event in gm.everything("events")}
        assert kept >= set(acknowledged)
        played = Table(restored.http, player.token, player.id).acting_for(bram)
        assert played.post("xp", amount=2)["result"]["xp"] == 2
        assert [gm.get("verification")["problems"] for gm in gms] == [[], [], []]


def test_a_backup_replaces_nothing_unless_told_and_never_the_store(stopped_store, tmp_path):
    earlier = tmp_path / "earlier.sqlite3"
    earlier.write_text("Last week's")

    def back_up(*arguments, **variables):
        return scribe("backup", *arguments, settings=stopped_store, **variables)

    assert "--overwrite" in one_line(back_up(earlier))
    assert "the store itself" in one_line(back_up(stopped_store.data_dir, "--overwrite"))
    assert "No such file or directory" in one_line(back_up(tmp_path / "nowhere" / "copy"))
    assert "pg_dump" in one_line(back_up(earlier, SCRIBE_DATABASE_URL="postgresql://db/scribe"))
    assert earlier.read_text() == "Last week's"
    assert back_up(earlier, "--overwrite").returncode == 0
    assert earlier.read_bytes().startswith(b"SQLite")


def test_a_damaged_store_does_not_replace_a_good_backup(stopped_store, tmp_path):
    shutil.copy(live := stopped_store.data_dir / "scribe.sqlite3", good := tmp_path / "good")
    before = good.read_bytes()
    with live.open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"\xff" * 8 * 4096)

    line = one_line(scribe("backup", good, "--overwrite", settings=stopped_store))

    assert "damaged" in line or "malformed" in line
    assert (good.read_bytes(), list(tmp_path.iterdir())) == (before, [good])


def test_a_copy_in_postgresql_has_every_row_and_plays_on(sqlite_store, empty_url):
    key = {"Idempotency-Key": "sent before the move"}
    with Threaded(sqlite_store) as server:
        server.owner.upload("{id: ours, name: Ours, extends: blorbs}")
        gm = server.owner.found()
        player, code = gm.invite(), gm.post("invites", role="viewer")["code"]
        pip = player.create()
        gm.undo(pip.post("xp", amount=1))
        roll = pip.send("POST", "moves/take-cover", headers=key)
        gm.post("forks", name="What if")
        gm.post("webhooks", url="https://hooks.example/", format="events")
        player.post("stream-tickets")
        pip.put("metadata/map", x=0.5)
        gm.post("members", name="Ann", role="player", external_id="discord:1")
        gm.invite_delegate().acting_as("discord:1").post("stream-tickets")
        shared = {"code": gm.post("invites", role="player", uses=3)["code"]}
        Client(server.http, None).send("POST", "/v1/invites/accept", json=shared, headers=key)
        export = gm.export()

    run = scribe("copy-to", empty_url, settings=sqlite_store)

    assert run.stdout.startswith("Copied and verified 2 campaigns"), run.stderr
    moved = replace(sqlite_store, database_url=empty_url)
    for table in tables():
        old, new = (set(sql(each, f"SELECT * FROM {table}")) for each in (sqlite_store, moved))
        assert old == new, table
    with Threaded(moved) as server:
        pip = Table(server.http, player.token, gm.id).acting_for(pip)
        assert Table(server.http, gm.token, gm.id).export() == export
        assert pip.send("POST", "moves/take-cover", headers=key) == roll
        assert pip.post("harm", amount=1)["seq"] > roll["seq"]
        accepted = Client(server.http, None).post("/v1/invites/accept", code=code)
        assert accepted["campaign_id"] == gm.id
    assert "in use" in one_line(scribe("copy-to", empty_url, settings=sqlite_store))


def test_a_copy_that_does_not_verify_leaves_the_database_empty(stopped_store, empty_url):
    sql(stopped_store, "UPDATE events SET body = replace(body, 'Pip', 'Pop') WHERE seq = 3")

    line = one_line(scribe("copy-to", empty_url, settings=stopped_store))

    assert "does not verify. Event 3 was altered" in line
    assert sql(replace(stopped_store, database_url=empty_url), "SELECT * FROM users") == []


def test_a_copy_knows_every_table_that_the_migrations_make(stopped_store):
    with closing(sqlite3.connect(stopped_store.data_dir / "scribe.sqlite3")) as file:
        made = [
            name for [name] in file.execute("SELECT name FROM sqlite_master WHERE type='table'")
        ]

    assert made == ["schema_migrations", *tables()]
