"""A load generator. It shares two cores with what it measures, so it does next to nothing."""

import asyncio
import json
import time
from itertools import count, cycle
from urllib.parse import urlsplit

import httptools

CONNECTIONS = 32


def request(method, path, token=None, body=None, keyed=False):
    """Its bytes. A keyed request has a `%d` left in it, for a fresh Idempotency-Key."""
    content = b"" if body is None else json.dumps(body).encode()
    lines = [f"{method} {path} HTTP/1.1", "Host: scribe", f"Content-Length: {len(content)}"]
    lines += [f"Authorization: Bearer {token}"] if token else []
    lines += ["Content-Type: application/json"] if content else []
    lines += ["Idempotency-Key: %d"] if keyed else []
    return "\r\n".join([*lines, "", ""]).encode() + content


def fresh(requests):
    for number, each in zip(count(time.time_ns()), cycle(requests)):
        yield each % number if b"%d" in each else each


class Connection(asyncio.Protocol):
    """One request at a time. Any answer but a success ends the measurement."""

    @classmethod
    async def to(cls, url):
        address = urlsplit(url)
        loop = asyncio.get_running_loop()
        return (await loop.create_connection(cls, address.hostname, address.port))[1]

    def send(self, raw):
        self._parts, self._answer = [], asyncio.get_running_loop().create_future()
        self.transport.write(raw)
        return self._answer

    def connection_made(self, transport):
        self.transport, self._parser = transport, httptools.HttpResponseParser(self)
        self._answer = None

    def connection_lost(self, error):
        if self._answer and not self._answer.done():
            self._answer.set_exception(error or ConnectionError("the server hung up"))

    def data_received(self, data):
        self._parser.feed_data(data)

    def on_body(self, part):
        self._parts.append(part)

    def on_message_complete(self):
        body, status = b"".join(self._parts), self._parser.get_status_code()
        if status < 300:
            self._answer.set_result(body)
        else:
            self._answer.set_exception(RuntimeError(f"{status}: {body.decode()}"))


async def on_every_connection(url, work):
    connections = [await Connection.to(url) for _ in range(CONNECTIONS)]
    try:
        return await asyncio.gather(*map(work, connections))
    finally:
        for each in connections:
            each.transport.close()


async def rate(url, requests, seconds):
    """Answers a second, with every connection sending its next as soon as it has its last."""
    upcoming, started = fresh(requests), time.perf_counter()

    async def work(connection):
        answered = 0
        while time.perf_counter() - started < seconds:
            await connection.send(next(upcoming))
            answered += 1
        return answered

    return sum(await on_every_connection(url, work)) / (time.perf_counter() - started)
