"""What a cold start reads does not grow with the campaign. Counted, since clocks are fickle."""

from domain.history.catalogue import MAPPER
from service.store import records
from tests.support.servers import Threaded


def test_a_cold_command_a_past_read_and_an_undo_read_few_events(store, monkeypatch):
    monkeypatch.setattr(records, "_SNAPSHOT_EVERY", 8)
    with Threaded(store) as server:
        gm = server.owner.found()
        pip = gm.create()
        for turn in range(200):
            receipt = pip.post("moves/take-cover", dice=[1, 1])
            if turn % 20 == 0:
                gm.undo(receipt)
    decoded, read = [], MAPPER.read
    monkeypatch.setattr(MAPPER, "read", lambda stored: decoded.append(1) or read(stored))

    with Threaded(store) as server:
        gm.http = pip.http = server.http
        for action in (
            lambda: pip.move("take-cover", 6, 6),
            lambda: pip.get(at=203),
            lambda: gm.undo(pip.post("xp", amount=1)),
        ):
            decoded.clear()
            action()
            assert 0 < len(decoded) < 30
        assert gm.head > 400
