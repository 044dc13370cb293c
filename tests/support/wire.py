"""A request sent by hand, so that a test can stop halfway through it."""

import json
import socket
from http.client import HTTPResponse


class HalfSent:
    """Its headers are sent, and the server has begun to wait for its body."""

    def __init__(self, client, path, key, **body):
        self._body = json.dumps(body, separators=(",", ":")).encode()
        url = client.http.base_url
        self._socket = socket.create_connection((url.host, url.port), timeout=60)
        lines = [
            f"POST {client.path}/{path} HTTP/1.1",
            "Host: scribe",
            f"Authorization: Bearer {client.token}",
            f"Idempotency-Key: {key}",
            f"Content-Length: {len(self._body)}",
            "Expect: 100-continue",
        ]
        self._socket.sendall("\r\n".join([*lines, "", ""]).encode())
        assert self._socket.recv(100).startswith(b"HTTP/1.1 100")

    def finish(self):
        self._socket.sendall(self._body)

    def answer(self):
        with HTTPResponse(self._socket) as response:
            response.begin()
            return json.load(response)

    def hang_up(self):
        self._socket.close()
