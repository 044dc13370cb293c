"""A whole answer, sent straight to the server: Litestar's `Response` adds a tenth to a read."""

from collections.abc import Mapping
from dataclasses import dataclass

from litestar.types import Receive, Scope, Send

_WITHOUT_BODY = (204, 304)


@dataclass(slots=True)
class Answer:
    status: int
    headers: Mapping[str, str]
    body: bytes = b""
    media_type: str = ""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [(name.lower().encode(), value.encode()) for name, value in self.headers.items()]
        if self.status not in _WITHOUT_BODY:
            charset = "; charset=utf-8" if self.media_type.startswith("text/") else ""
            headers.append((b"content-type", (self.media_type + charset).encode()))
            headers.append((b"content-length", b"%d" % len(self.body)))
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": False})
