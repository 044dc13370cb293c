"""When a message that failed is tried again."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from tests.support import eventually
from tests.support.receiver import hook_when
from tests.support.servers import Process

THEIR_CLOCK = {"Date": "Sun, 06 Nov 1994 08:49:37 GMT"}


def first_wait(gm, receiver, headers):
    """The seconds from a 503 with these headers to the retry."""
    receiver.answers.extend([(503, headers, b"")] * 100)
    hook = gm.post("webhooks", url=receiver.url)
    gm.post("notes", text="Hello?")
    state = hook_when(gm, lambda now: now["id"] == hook["id"] and now["failures"])
    failed = gm.items(f"webhooks/{hook['id']}/deliveries")[state["failures"] - 1]
    gm.delete(f"webhooks/{hook['id']}")
    wait = datetime.fromisoformat(state["retry_at"]) - datetime.fromisoformat(failed["time"])
    return wait.total_seconds()


@pytest.mark.parametrize(
    ("asked", "seconds"),
    [
        ("120", 120),
        ("Sun, 06 Nov 1994 08:59:37 GMT", 600),
        ("Sunday, 06-Nov-94 08:59:37 GMT", 600),
        ("Sun Nov  6 08:59:37 1994", 600),
        ("Fri, 31 Dec 9999 23:59:59 GMT", 24 * 3600),
        ("9" * 400, 24 * 3600),
    ],
    ids=lambda each: str(each)[:30],
)
def test_retry_after_is_seconds_or_a_date_by_the_receivers_clock(
    sending_gm, receiver, asked, seconds
):
    assert first_wait(sending_gm, receiver, THEIR_CLOCK | {"Retry-After": asked}) == seconds


def test_from_a_receiver_with_no_clock_a_date_is_taken_as_it_is(sending_gm, receiver):
    in_an_hour = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)

    assert 3500 < first_wait(sending_gm, receiver, {"Retry-After": in_an_hour}) <= 3600


def test_a_wait_that_is_past_or_unreadable_leaves_a_backoff_with_jitter(sending_gm, receiver):
    waits = set()
    for asked in ("Sun, 06 Nov 1994 08:00:00 GMT", "Sun, 32 Nov 1994 08:00:00 GMT", "-5", "nan"):
        receiver.answers.clear()
        waits.add(first_wait(sending_gm, receiver, THEIR_CLOCK | {"Retry-After": asked}))

    assert len(waits) > 1
    assert all(0.8 <= each <= 1.2 or 4 <= each <= 6 for each in waits)


@pytest.mark.slow
def test_a_receiver_has_as_long_as_the_setting_says_and_a_failure_is_logged(sqlite_store, receiver):
    receiver.awake.clear()
    flags = ("--webhook-timeout=1", "--webhook-allow=127.0.0.1")
    with Process(replace(sqlite_store, send_webhooks=True), *flags) as server:
        gm = server.owner.found()
        hook = gm.post("webhooks", url=f"{receiver.url}/a-secret")
        gm.post("notes", text="Hello?")

        failed = eventually(lambda: gm.items(f"webhooks/{hook['id']}/deliveries"))[0]

    logged = next(json.loads(line) for line in server.log.splitlines() if "not delivered" in line)
    assert failed["error"] == logged["cause"] == "The receiver did not answer in time."
    assert (logged["webhook"], logged["campaign"]) == (hook["id"], gm.id)
    assert "a-secret" not in server.log
