import random
import time

import pytest

from tests.faults.crowd import Crowd
from tests.support import THOROUGH, postgres
from tests.support.servers import Process

pytestmark = pytest.mark.slow

KILLS = 50 if THOROUGH else 2


def test_a_killed_server_keeps_each_acknowledged_command_once_and_none_in_part(store):
    rng, port = random.Random(1), f"--port={postgres.free_port()}"
    server = Process(store, port)
    try:
        with Crowd(server) as crowd:
            for _ in range(KILLS):
                crowd.plays_on(rng.randint(5, 40))
                # Not a wait: it spreads the kills over the steps of a commit.
                time.sleep(rng.random() / 100)
                server.kill()
                server = Process(store, port)
            crowd.plays_on(5)

        assert crowd.setbacks["no answer"] >= KILLS
        crowd.assert_nothing_lost_doubled_or_torn()
    finally:
        server.stop()
