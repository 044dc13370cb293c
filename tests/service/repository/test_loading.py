"""Loading from a store that has lost rows: snapshots can be done without, and events cannot."""

from uuid import UUID

import pytest

from service.repository import campaigns
from service.store import records
from tests.support.api import Table, refused
from tests.support.servers import Threaded, sql


def test_an_event_missing_from_an_aggregates_tail_is_a_damaged_log(store):
    with Threaded(store) as server:
        gm = server.owner.found()
        pip = gm.create()
        lost = pip.post("xp", amount=1)["seq"]
        pip.post("xp", amount=1)
    sql(store, "DELETE FROM events WHERE campaign_id = $1 AND seq = $2", UUID(gm.id), lost)

    with Threaded(store) as server:
        gm.http = pip.http = server.http
        with refused("damaged-log", 500):
            gm.get()
        with refused("damaged-log", 500):
            pip.post("xp", amount=1)


def test_a_campaign_with_rewinds_reads_the_same_without_its_snapshots(store, monkeypatch):
    def every_answer():
        return [
            (gm.get(at=seq), gm.items("characters", at=seq), gm.items("npcs", at=seq))
            for seq in range(1, gm.head + 1)
        ]

    monkeypatch.setattr(records, "_SNAPSHOT_EVERY", 3)
    with Threaded(store) as server:
        gm = server.owner.found()
        pip = gm.create()
        start = gm.head
        gm.post("sessions")
        gm.post("npcs", name="Ogre")
        gm.create("Bram")
        gm.undo(pip.post("moves/take-cover", dice=[1, 1]))
        played = pip.post("xp", amount=2)["seq"]
        gm.post("rewinds", to=start)
        pip.post("xp", amount=1)
        gm.post("rewinds", to=played)
        pip.post("xp", amount=1)
        expected = every_answer()
    assert sql(store, "DELETE FROM snapshots RETURNING 1")

    with Threaded(store) as server:
        gm.http = pip.http = server.http
        assert every_answer() == expected
        assert pip.post("xp", amount=1)["result"]["xp"] == 4


@pytest.mark.parametrize("commands", [1, 3])
def test_a_server_catches_up_on_anothers_commands_however_many(store, monkeypatch, commands):
    monkeypatch.setattr(campaigns, "_MOST_TO_CATCH_UP_ON", 2)
    with Threaded(store) as server, Threaded(store) as another:
        gm = server.owner.found()
        pip, elsewhere = gm.create(), Table(another.http, gm.token, gm.id)
        assert elsewhere.items("characters")[0]["xp"] == 0

        for _ in range(commands):
            pip.post("xp", amount=1)

        assert elsewhere.items("characters")[0]["xp"] == commands
