from dataclasses import replace
from datetime import timedelta
from ipaddress import ip_network

import pytest

from service.clock import system_clock
from service.delivery import dispatcher
from tests.support.receiver import no_resolver
from tests.support.servers import Threaded


class Clock:
    """The real time, plus however far a test has skipped ahead."""

    ahead = timedelta()

    def __call__(self):
        return system_clock() + self.ahead


@pytest.fixture(scope="module")
def shared_clock():
    return Clock()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="module")
def shared_sender(new_store, shared_clock):
    """One sending server for a module, where the kind of store makes no difference."""
    with new_store("sqlite", None) as settings, pytest.MonkeyPatch.context() as patch:
        patch.setattr(dispatcher, "POLL_SECONDS", 0.02)
        sending = replace(settings, send_webhooks=True, webhook_allow=(ip_network("127.0.0.1"),))
        with Threaded(sending, clock=shared_clock, resolver=no_resolver) as server:
            yield server


@pytest.fixture
def sending_gm(shared_sender):
    gm = shared_sender.owner.found()
    yield gm
    for hook in gm.items("webhooks"):
        gm.delete(f"webhooks/{hook['id']}")
