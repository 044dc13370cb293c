"""Discord's ways, as its API documentation gives them, played by a receiver on loopback."""

import json
import re
from datetime import datetime, timedelta

import pytest

from tests.support import eventually
from tests.support.receiver import all_sent, hook_when

WEBHOOK = "/api/webhooks/123/t0ken"
CURRENT = "/api/v10/webhooks/123/t0ken?wait=true"


@pytest.fixture
def gm(sending_gm):
    return sending_gm


@pytest.fixture
def add_hook(gm, receiver):
    def add(path=WEBHOOK, types=("AddedNote",), **more):
        return gm.post("webhooks", url=receiver.url + path, format="discord", types=types, **more)

    return add


def error(code, status=400):
    return status, {}, json.dumps({"code": code, "message": "Discord's own words"}).encode()


def stored_in(thread):
    return 200, {}, json.dumps({"id": "1", "channel_id": thread}).encode()


def attempts(gm, hook):
    return gm.items(f"webhooks/{hook['id']}/deliveries")


def play_a_long_session(gm, name):
    number = gm.post("sessions", title=name)["result"]["number"]
    gm.post("notes", text="word " * 2000)
    gm.post(f"sessions/{number}/end")
    all_sent(gm)
    return gm.get(f"sessions/{number}/recap", format="discord")["messages"]


@pytest.mark.parametrize(
    ("given", "called"),
    [
        (WEBHOOK, CURRENT),
        ("/api/v6/webhooks/123/t0ken", CURRENT),
        (f"{WEBHOOK}?thread_id=7", CURRENT.replace("?", "?thread_id=7&")),
        ("/api/v9/webhooks/123/t0ken", CURRENT.replace("v10", "v9")),
        ("/api/webhooks/a-relay", "/api/webhooks/a-relay?wait=true"),
    ],
)
def test_it_calls_a_version_that_counts_in_seconds_and_names_itself(
    gm, receiver, add_hook, given, called
):
    add_hook(given)
    gm.post("notes", text="Hello")
    all_sent(gm)

    [request] = receiver.requests
    assert request.path == called
    assert re.fullmatch(r"DiscordBot \(\w+:\S+, \d\S+\)", request.headers["User-Agent"])
    assert gm.items("webhooks")[0]["url"] == receiver.url + given


def test_a_relay_that_knows_only_the_path_it_was_given_is_called_there(gm, receiver, add_hook):
    receiver.answers.append((404, {}, b"No such page"))
    add_hook()
    gm.post("notes", text="Hello")
    all_sent(gm)

    assert [each.path for each in receiver.requests] == [CURRENT, f"{WEBHOOK}?wait=true"]
    assert gm.items("webhooks")[0]["disabled_reason"] is None


def test_an_empty_bucket_is_waited_out_without_a_failure(gm, receiver, add_hook, shared_clock):
    for left in ("1", "0"):
        limits = {"X-RateLimit-Remaining": left, "X-RateLimit-Reset-After": "600.5"}
        receiver.answers.append((200, limits, b"{}"))
    hook = add_hook()
    seqs = [gm.post("notes", text="Again")["seq"] for _ in range(3)]

    hook_when(gm, lambda now: now["sent_seq"] == seqs[1])
    shared_clock.ahead += timedelta(seconds=601)
    all_sent(gm)

    first, second, third = (datetime.fromisoformat(each["time"]) for each in attempts(gm, hook))
    assert second - first < timedelta(seconds=600) < third - second
    assert [each["ok"] for each in attempts(gm, hook)] == [True] * 3


@pytest.mark.parametrize(
    ("refusal", "reason"),
    [
        (error(200000), "Discord gave error 200000: AutoMod blocked the message."),
        (error(240000), "harmful links"),
        (error(40005, 413), "too large"),
        (error(999999), "Discord gave error 999999."),
    ],
)
def test_a_message_refused_for_good_is_skipped_and_the_next_is_sent(
    gm, receiver, add_hook, refusal, reason
):
    receiver.answers.append(refusal)
    hook = add_hook()
    gm.post("notes", text="Blocked")
    gm.post("notes", text="Welcome")
    all_sent(gm)

    refused, sent = attempts(gm, hook)
    assert [(each["ok"], each["skipped"]) for each in (refused, sent)] == [
        (False, True),
        (True, False),
    ]
    assert reason in refused["error"]
    assert ["Welcome" in each.json["content"] for each in receiver.requests] == [False, True]


@pytest.mark.parametrize(
    ("refusal", "reason"),
    [
        (error(50027, 401), "answered 401. Discord gave error 50027: the token"),
        (error(0, 401), "answered 401."),
        (error(10015, 404), "the webhook is gone"),
        (error(10003), "the channel or thread is gone"),
        (error(220001), "the channel is a forum"),
    ],
)
def test_a_fault_in_the_webhook_disables_it_at_once_and_loses_nothing(
    gm, receiver, add_hook, refusal, reason
):
    receiver.answers.append(refusal)
    hook = add_hook(f"{WEBHOOK}?thread_id=7")
    gm.post("notes", text="Hello?")

    assert reason in hook_when(gm, lambda now: now["disabled_reason"])["disabled_reason"]
    assert len(receiver.requests) == 1
    gm.post(f"webhooks/{hook['id']}/resume")
    all_sent(gm)
    assert [each.body for each in receiver.requests] == [receiver.requests[0].body] * 2


@pytest.mark.parametrize("refusal", [(400, {}, b"<html>"), error(40333, 403), error(160006)])
def test_a_refusal_that_may_pass_is_tried_again(gm, receiver, add_hook, shared_clock, refusal):
    receiver.answers.append(refusal)
    hook = add_hook()
    gm.post("notes", text="Hello?")

    eventually(lambda: attempts(gm, hook))
    shared_clock.ahead += timedelta(seconds=2)
    all_sent(gm)

    assert [(each["ok"], each["attempt"]) for each in attempts(gm, hook)] == [(False, 1), (True, 2)]


def test_in_a_forum_each_recap_is_one_post_even_across_a_wait(gm, receiver, add_hook):
    add_hook(types=["SessionEnded"])

    for thread in ("70", "71"):
        receiver.requests.clear()
        limited = 429, {}, b'{"retry_after": 0.01}'
        receiver.answers.extend([error(220001), stored_in(thread), limited])
        first, second, *rest = play_a_long_session(gm, "Rain *and* " + "🐟" * 100)

        refused, opening, *others = receiver.requests
        name = opening.json["thread_name"]
        assert (refused.json, opening.json) == (first, first | {"thread_name": name})
        assert "Rain *and* 🐟" in name
        assert len(name.encode("utf-16-le")) <= 200
        assert [each.json for each in others] == [second, second, *rest]
        assert {each.path for each in (refused, opening)} == {CURRENT}
        assert {each.path for each in others} == {f"{CURRENT}&thread_id={thread}"}


def test_in_a_forum_a_short_recap_has_a_post_apart_from_the_lines(gm, receiver, add_hook):
    add_hook(types=["AddedNote", "SessionEnded"], length="short")
    receiver.answers.extend(each for n in "789" for each in (error(220001), stored_in(n)))

    gm.post("sessions")
    gm.post("notes", text="Before *it*")
    gm.post("sessions/1/end")
    gm.post("notes", text="After")
    all_sent(gm)

    before, recap, after = (each.json["thread_name"] for each in receiver.requests[1::2])
    assert ("Before *it*" in before, "After" in after) == (True, True)
    assert recap == gm.get("sessions/1/recap")["title"]
    assert {each.path for each in receiver.requests} == {CURRENT}


def test_in_a_forum_lines_share_a_post_and_a_deleted_one_is_replaced(gm, receiver, add_hook):
    add_hook()
    receiver.answers.extend(
        [error(220001), stored_in("70"), stored_in("70"), error(10003, 404), stored_in("71")]
    )

    for _ in range(4):
        gm.post("notes", text="Again")
    all_sent(gm)

    assert [
        (each.path.partition("thread_id=")[2], "thread_name" in each.json)
        for each in receiver.requests
    ] == [("", False), ("", True), ("70", False), ("70", False), ("", True), ("71", False)]
