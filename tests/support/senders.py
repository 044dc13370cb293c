"""A server that sends its webhooks at once, and to loopback."""

from contextlib import contextmanager
from dataclasses import replace
from ipaddress import ip_network

import pytest

from service.delivery import dispatcher
from tests.support.receiver import no_resolver
from tests.support.servers import Threaded


@contextmanager
def sender(settings, clock):
    sending = replace(settings, send_webhooks=True, webhook_allow=(ip_network("127.0.0.1"),))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dispatcher, "POLL_SECONDS", 0.02)
        with Threaded(sending, clock=clock, resolver=no_resolver) as server:
            yield server
