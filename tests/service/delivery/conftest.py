from datetime import timedelta

import pytest

from service.clock import system_clock
from tests.support.senders import sender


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
    with new_store("sqlite", None) as settings, sender(settings, shared_clock) as server:
        yield server


@pytest.fixture
def sending_gm(shared_sender):
    gm = shared_sender.owner.found()
    yield gm
    for hook in gm.items("webhooks"):
        gm.delete(f"webhooks/{hook['id']}")
