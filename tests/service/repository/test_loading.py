"""Loading from a store that has lost rows: snapshots can be done without, and events cannot."""

from uuid import UUID

from service.store import records
from tests.support.api import refused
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
