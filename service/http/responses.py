"""Successful responses: the body, its ETag, and how it may be cached."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import blake2b

from litestar import Response
from litestar.response import Stream
from litestar.types import ASGIApp, Method, Receive, Scope, Send

from service.http.requests import JSON, ApiRequest
from service.store.records import encode

# HEAD is answered as GET is, and uvicorn leaves the body out.
READ_METHODS: tuple[Method, ...] = ("GET", "HEAD")

_HTML_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_WITHOUT_BODY = (204, 304)


@dataclass(slots=True)
class RawResponse:
    """Sent straight to the server. Even Litestar's bare `ASGIResponse` adds a tenth to a read."""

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


def render(returned: object) -> tuple[bytes, str]:
    """The body and media type for what a route's function returned."""
    if isinstance(returned, Response):
        if returned.media_type:
            return returned.content, returned.media_type
        returned = returned.content
    return b"" if returned is None else encode(returned), JSON


def respond(
    request: ApiRequest, status: int, headers: dict[str, str], body: bytes, media_type: str = JSON
) -> RawResponse:
    """To a read, with an ETag, and without the body if the client has it already."""
    if media_type == "text/html":
        headers["Content-Security-Policy"] = _HTML_POLICY
    if request.method not in READ_METHODS:
        headers["Cache-Control"] = "no-store"
    elif is_cached(request, headers, body):
        status, body = 304, b""
    return RawResponse(status, headers, body, media_type)


def streamed(request: ApiRequest, stream: Stream, headers: dict[str, str]) -> ASGIApp:
    """A HEAD never starts the stream, which may be long or endless."""
    if request.method == "HEAD":
        # Litestar's `is_head_response` would drop the Content-Type too.
        stream.iterator = ()
    return stream.to_asgi_response(None, request, headers=headers)


def is_cached(request: ApiRequest, headers: dict[str, str], content: bytes) -> bool:
    """Adds the ETag of `content` to `headers`, and says whether the client already has it."""
    tag = headers["ETag"] = etag(content)
    headers["Cache-Control"] = "private, no-cache"
    return lists_etag(request.headers.get("if-none-match", ""), tag)


def etag(body: bytes) -> str:
    return f'"{blake2b(body, digest_size=16).hexdigest()}"'


def lists_etag(header: str, tag: str) -> bool:
    """By the digest alone, whatever has been done to the tag around it.

    A proxy that compresses an answer writes `W/` before its tag (nginx) or `-gzip` inside its
    quotes (Caddy, Apache), and shells eat the quotes.
    """
    return tag.strip('"') in header or header.strip() == "*"
