"""Clients who keep playing, and retry each command under its key until it is acknowledged."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count, groupby

import httpx

from tests.support import eventually
from tests.support.api import Table

CLIENTS = 6


class Crowd:
    """Two clients to a campaign, whose every third command is a batch.

    `setbacks` counts the statuses, and errors, that were retried.
    """

    def __init__(self, server):
        self.http = httpx.Client(base_url=server.url, trust_env=False, timeout=60)
        founded = [server.owner.found() for _ in range(CLIENTS // 2)]
        self.tables = [Table(self.http, each.token, each.id) for each in founded]
        self.receipts = {}
        self.setbacks = Counter()
        self._leaving = threading.Event()
        self._abandoned = threading.Event()

    def __enter__(self):
        heroes = [table.create() for table in self.tables] * 2
        self._pool = ThreadPoolExecutor(CLIENTS)
        self._clients = [self._pool.submit(self._play, *each) for each in enumerate(heroes)]
        return self

    def __exit__(self, failure, *_):
        self._leaving.set()
        if failure:
            self._abandoned.set()
        self._pool.shutdown()
        for client in self._clients:
            client.result()

    def plays_on(self, commands):
        enough = len(self.receipts) + commands
        eventually(lambda: len(self.receipts) >= enough or any(c.done() for c in self._clients))

    def _play(self, client, hero):
        rng = random.Random(client)
        for number in count():
            if self._leaving.is_set():
                return
            key = f"{hero.id} {client} {number}"
            # A miss also marks XP, so that some commands have several events to be torn apart.
            body = {"note": key} | rng.choice([{}, {"dice": [1, 1]}])
            path = f"{hero.path}/moves/take-cover"
            if number % 3 == 2:
                path, body = "batches", {"steps": [{"path": path, "body": body}] * 3}
            self.receipts[key] = self._acknowledged(hero.table, key, path, body)

    def _acknowledged(self, table, key, path, body):
        while not self._abandoned.is_set():
            try:
                answer = table.request("POST", path, json=body, headers={"Idempotency-Key": key})
            except httpx.TransportError:
                self.setbacks["no answer"] += 1
            else:
                if answer.is_success:
                    return answer.json()
                assert (answer.status_code, answer.headers.get("Retry-After")) == (503, "1")
                self.setbacks[503] += 1
            time.sleep(0.05)
        return None

    def assert_nothing_lost_doubled_or_torn(self):
        stored = {}
        for table in self.tables:
            events = table.everything("events")
            assert [event["seq"] for event in events] == list(range(1, table.head + 1))
            assert table.get("verification")["problems"] == []
            for _, [first, *rest] in groupby(events[3:], lambda event: event["command_id"]):
                assert first["command_end"] == first["seq"] + len(rest)
                assert first["data"]["note"] not in stored
                stored[first["data"]["note"]] = [first, *rest]
        assert stored == {key: receipt["events"] for key, receipt in self.receipts.items()}
