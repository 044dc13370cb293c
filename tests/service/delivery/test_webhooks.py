from datetime import datetime, timedelta

import pytest
from standardwebhooks import Webhook

from tests.support import STORES
from tests.support.receiver import all_sent, hook_when, no_resolver
from tests.support.senders import sender
from tests.support.servers import Process, Threaded


@pytest.fixture(scope="module", params=STORES)
def server(request, new_store, shared_clock):
    url = request.getfixturevalue("postgres_url") if request.param == "postgres" else None
    with new_store(request.param, url) as settings, sender(settings, shared_clock) as server:
        yield server


@pytest.fixture
def clock(shared_clock):
    yield shared_clock
    shared_clock.ahead = timedelta()


@pytest.fixture
def gm(server):
    gm = server.owner.found()
    yield gm
    for hook in gm.items("webhooks"):
        gm.delete(f"webhooks/{hook['id']}")


def test_events_arrive_in_order_signed_and_filtered(gm, pip, receiver):
    hook = gm.post("webhooks", url=f"{receiver.url}/in?key=1", types=["rolled-move", "Died"])

    receipts = [pip.post("moves/take-cover", dice=[1, 1]), pip.post("death", cause="Pike 🐟")]
    all_sent(gm)

    payloads = [
        Webhook(hook["secret"]).verify(each.body, each.headers) for each in receiver.requests
    ]
    assert [payload["data"] for payload in payloads] == [
        r["events"][0] | {"hash": None} for r in receipts
    ]
    assert {(each.path, each.json["campaign_id"]) for each in receiver.requests} == {
        ("/in?key=1", gm.id)
    }
    log = gm.items(f"webhooks/{hook['id']}/deliveries")
    assert [(each["ok"], each["status"]) for each in log] == [(True, 204)] * 2
    assert "secret" not in gm.items("webhooks")[0]
    assert hook["secret"].encode() not in gm.export()


def test_deliveries_survive_the_receiver_and_the_server_being_down(sending_store, receiver):
    receiver.stop()
    with Process(sending_store) as server:
        gm = server.owner.found()
        hook = gm.post("webhooks", url=receiver.url)
        seqs = [gm.post("notes", text=str(number))["seq"] for number in range(3)]
        hook_when(gm, lambda hook: hook["failures"])
        server.process.kill()
    receiver.start()

    with Process(sending_store) as server:
        gm.http = server.http
        all_sent(gm)
        first = gm.items(f"webhooks/{hook['id']}/deliveries")[0]

    assert [
        Webhook(hook["secret"]).verify(e.body, e.headers)["data"]["seq"] for e in receiver.requests
    ] == seqs
    assert (first["ok"], first["error"]) == (False, "The connection failed.")


def test_two_processes_send_each_message_once_and_in_order(server, gm, receiver):
    with Threaded(server.settings, resolver=no_resolver):
        gm.post("webhooks", url=receiver.url)
        seqs = [gm.post("notes", text="Again")["seq"] for _ in range(25)]
        all_sent(gm)

    assert [each.json["data"]["seq"] for each in receiver.requests] == seqs


def test_a_failing_hook_backs_off_for_three_days_then_stops_and_can_be_resumed(gm, receiver, clock):
    receiver.answers.extend([(500, {}, b"")] * 100)
    hook = gm.post("webhooks", url=receiver.url)
    seqs = [gm.post("notes", text="Hello?")["seq"] for _ in range(2)]

    state = hook_when(gm, lambda now: now["failures"])
    while not state["disabled_reason"]:
        clock.ahead += max(timedelta(), datetime.fromisoformat(state["retry_at"]) - clock())
        state = hook_when(gm, lambda now, then=state: now["failures"] > then["failures"])

    assert timedelta(days=3) <= clock.ahead + timedelta(minutes=1) < timedelta(days=3, hours=5)
    assert 20 < len(receiver.requests) < 35
    assert len({(each.headers["webhook-id"], each.body) for each in receiver.requests}) == 1
    receiver.answers.clear()
    gm.post(f"webhooks/{hook['id']}/resume")
    all_sent(gm)
    assert [each.json["data"]["seq"] for each in receiver.requests[-2:]] == seqs


def test_a_redirect_is_not_followed_and_410_disables(gm, receiver, clock):
    receiver.answers.extend([(307, {"Location": f"{receiver.url}/elsewhere"}, b""), (410, {}, b"")])
    gm.post("webhooks", url=f"{receiver.url}/here")
    gm.post("notes", text="Hello?")
    hook_when(gm, lambda hook: hook["failures"])
    clock.ahead = timedelta(seconds=2)

    assert (
        hook_when(gm, lambda hook: hook["disabled_reason"])["disabled_reason"]
        == "The receiver answered 410."
    )
    assert [each.path for each in receiver.requests] == ["/here", "/here"]


def test_a_hook_stops_when_its_maker_is_no_longer_a_gm(gm, receiver):
    second = gm.invite("gm")
    second.post("webhooks", url=receiver.url, audience="gm")
    gm.patch(f"members/{second.user_id}", role="player")

    gm.post("notes", text="Behind their back", visibility="gm")

    assert (
        "no longer a GM" in hook_when(gm, lambda hook: hook["disabled_reason"])["disabled_reason"]
    )
    assert receiver.requests == []


def test_discord_gets_the_recap_part_by_part_and_waits_when_told(gm, pip, receiver, clock):
    receiver.answers.extend([(200, {}, b"{}"), (429, {}, b'{"retry_after": 600.5}')])
    gm.post("webhooks", url=f"{receiver.url}/?thread_id=7", format="discord")
    gm.post("sessions")
    pip.move("take-cover")
    gm.post("notes", text="word " * 2000)
    gm.post("sessions/1/end")

    told_to_wait = hook_when(gm, lambda hook: hook["failures"])
    refused_at = gm.items(f"webhooks/{told_to_wait['id']}/deliveries")[-1]["time"]
    clock.ahead = timedelta(seconds=601)
    all_sent(gm)

    assert datetime.fromisoformat(told_to_wait["retry_at"]) - datetime.fromisoformat(
        refused_at
    ) == timedelta(seconds=600.5)
    parts = gm.get("sessions/1/recap", format="discord")["messages"]
    assert [each.json for each in receiver.requests] == [parts[0], parts[1], *parts[1:]]
    assert {each.path for each in receiver.requests} == {"/?thread_id=7&wait=true"}


def test_a_webhook_can_wait_for_the_gm_to_publish_a_short_recap(gm, pip, receiver):
    waiting = {"length": "short", "when": "published"}
    types = ["SessionEnded", "Died"]
    hook = gm.post("webhooks", url=f"{receiver.url}/chat", format="discord", types=types, **waiting)
    gm.post("webhooks", url=f"{receiver.url}/bot", **waiting)
    gm.post("sessions")
    gm.post("notes", text="word " * 2000)
    gm.post("sessions/1/end")
    gm.patch("sessions/1/recap", summary="@everyone got home")
    all_sent(gm)
    assert receiver.requests == []

    gm.post("sessions/1/recap/publication")
    as_published = gm.get("sessions/1/recap", length="short")
    [message] = gm.get("sessions/1/recap", format="discord", length="short")["messages"]
    gm.patch("sessions/1/recap", summary="A second thought")
    all_sent(gm)

    bot, chat = sorted(receiver.requests, key=lambda each: each.path)
    assert (bot.json["type"], bot.json["recap"]) == ("PublishedRecap", as_published)
    assert chat.json == message
    assert "\\@everyone got home." in message["content"]
    assert hook | waiting | {"types": ["Died", "PublishedRecap"]} == hook


def test_a_webhook_that_does_not_wait_gets_the_recap_once(gm, receiver):
    gm.post("webhooks", url=receiver.url, format="discord", length="short")
    gm.post("sessions")
    gm.post("sessions/1/end")
    gm.post("sessions/1/recap/publication")
    all_sent(gm)

    assert [each.json["content"] for each in receiver.requests] == [
        "## Session 1\nNothing of note was recorded."
    ]


def test_discord_gets_rolls_if_asked_and_stops_on_404(gm, receiver):
    receiver.answers.append((404, {}, b"{}"))
    everyone = gm.create("@everyone")
    gm.post("webhooks", url=receiver.url, format="discord", types=["RolledMove"])

    everyone.move("take-cover", 6, 6)

    assert "404" in hook_when(gm, lambda hook: hook["disabled_reason"])["disabled_reason"]
    assert receiver.requests[0].json == {
        "content": "\\@everyone rolled 12 for Take Cover: a strong hit.",
        "embeds": [],
        "allowed_mentions": {"parse": []},
    }
