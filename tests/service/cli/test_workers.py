"""Several workers, and stopping with one or several."""

import os
import signal
import socket
from pathlib import Path

import httpx
import pytest

from tests.support import eventually
from tests.support.api import Table
from tests.support.metrics import measured
from tests.support.servers import Process
from tests.support.streams import following
from tests.support.wire import HalfSent

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="it reads /proc"),
]


def workers_of(server):
    def is_worker(process):
        try:
            parent = int((process / "stat").read_text().rpartition(")")[2].split()[1])
            command = (process / "cmdline").read_bytes()
        except OSError:
            return False
        return parent == server.process.pid and b"spawn_main" in command

    return {int(each.name) for each in Path("/proc").glob("[0-9]*") if is_worker(each)}


def is_closed(server):
    try:
        socket.create_connection(("127.0.0.1", server.http.base_url.port)).close()
    except ConnectionError:
        return True
    return False


def with_the_other_paused(worker, server, action):
    """So that a new connection can reach only this worker."""
    [other] = workers_of(server) - {worker}
    os.kill(other, signal.SIGSTOP)
    try:
        with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http:
            return action(http)
    finally:
        os.kill(other, signal.SIGCONT)


def test_workers_share_play_and_metrics_are_replaced_and_end_with_their_supervisor(store):
    with Process(store, "--workers=2") as server:
        gm = server.owner.found()
        pip = gm.create()

        def mark_xp(http):
            hero = Table(http, gm.token, gm.id).acting_for(pip)
            return hero.post("xp", amount=1)["result"]["xp"]

        first, second = workers_of(server)
        assert [with_the_other_paused(w, server, mark_xp) for w in (first, second)] == [1, 2]

        os.kill(first, signal.SIGKILL)
        [third] = eventually(lambda: workers_of(server) - {first, second})
        assert with_the_other_paused(third, server, mark_xp) == 3
        assert measured(server, "scribe_commands_total") == 5
        assert "a worker stopped" in server.log

        server.process.kill()
        assert eventually(lambda: is_closed(server))


@pytest.mark.parametrize("workers", [1, 2])
def test_a_stop_ends_streams_and_finishes_the_commands_under_way(sqlite_store, workers):
    with Process(sqlite_store, f"--workers={workers}") as server:
        gm = server.owner.found()
        under_way = HalfSent(gm.create(), "xp", "a key", amount=3)

        with following(gm) as frames:
            server.process.terminate()
            assert list(frames) == []
        eventually(lambda: is_closed(server))
        under_way.finish()

        assert under_way.answer()["result"]["xp"] == 3
        assert server.process.wait(60) == 0
        assert "Traceback" not in server.log
