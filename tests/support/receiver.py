"""A webhook receiver on loopback, which answers as it is told and remembers what it was sent."""

import json
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tests.support import eventually


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A sender that has given up leaves nobody to answer."""


class Receiver:
    """`answers` are (status, headers, body), used up one a request; after them it answers 204.

    It answers only while `awake` is set.
    """

    def __init__(self, tls=None):
        self.requests, self.answers, self.port, self._tls = [], deque(), 0, tls
        self.awake = threading.Event()
        self.awake.set()
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                status, headers, answer = (
                    receiver.answers.popleft() if receiver.answers else (204, {}, b"")
                )
                receiver.requests.append(Received(self.path, dict(self.headers), body))
                receiver.awake.wait()
                self.send_response_only(status)
                for name, value in {"Content-Length": len(answer), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(answer)

            def log_message(self, *_):
                pass

        self._server = _Server(("127.0.0.1", self.port), Handler)
        if self._tls:
            self._server.socket = self._tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_address[1]
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.awake.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


async def no_resolver(host):
    raise OSError("these tests look up no names")


def all_sent(gm):
    assert eventually(lambda: all(hook["sent_seq"] == gm.head for hook in gm.items("webhooks")))


def hook_when(gm, condition):
    return eventually(lambda: next(filter(condition, gm.items("webhooks")), None))
