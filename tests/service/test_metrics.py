from tests.support import eventually
from tests.support.metrics import measured
from tests.support.streams import following


def test_requests_commands_events_and_streams_are_counted(sending_server):
    server = sending_server
    gm = server.owner.found()
    pip = gm.create()

    with following(gm):
        pip.move("take-cover", 1, 1)
        pip.request("POST", "moves/fly")
        pip.request("GET", "/no/such/route")
        assert measured(server, "scribe_open_streams") == 1

    requests = "scribe_request_seconds_count"
    assert measured(server, requests, operation="make_move", status="201") == 1
    assert measured(server, requests, operation="make_move", status="409") == 1
    assert measured(server, requests, operation="other", status="404") == 1
    assert measured(server, "scribe_commands_total") == 3
    assert measured(server, "scribe_commit_seconds_count") == 3
    assert measured(server, "scribe_events_total") == gm.head
    assert eventually(lambda: measured(server, "scribe_open_streams") == 0)


def test_webhook_deliveries_are_counted(sending_server, receiver):
    gm = sending_server.owner.found()
    gm.post("webhooks", url=receiver.url, format="events")

    gm.create()

    name = "scribe_webhook_deliveries_total"
    assert eventually(lambda: measured(sending_server, name, outcome="ok")) == 1
