"""Litestar's request, with what every route needs of it: the services, the caller and the body."""

from collections.abc import AsyncIterator
from hashlib import sha256
from typing import Any

from litestar import Request
from litestar.datastructures import Headers
from litestar.types import Receive, Scope, Send

from domain.kernel.actors import Author
from domain.kernel.codes import Code
from service.accounts.users import Bearer, User, delegate_of
from service.commands.idempotency import IdempotencyKey, unquoted
from service.composition import Services
from service.http.problems import FieldError, HttpProblem, Unauthorized

MAX_BODY = 1024 * 1024
MAX_KEY = 255
JSON = "application/json"

AnyRequest = Request[Any, Any, Any]


class ApiRequest(Request[User, Bearer, Any]):
    """`caller` is set by `authenticate`. It stays None where a route needs no token."""

    caller: Bearer | None = None

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        super().__init__(scope, receive, send)
        self.services: Services = self.app.state["services"]
        self._headers = Headers.from_scope(scope)

    @property
    def headers(self) -> Headers:
        """Kept, since Litestar would look for them in the scope each time."""
        return self._headers

    @property
    def auth(self) -> Bearer:
        if self.caller is None:
            raise Unauthorized("Send a token in the header `Authorization: Bearer <token>`.")
        return self.caller

    @property
    def user(self) -> User:
        """Under `Scribe-As`, the member that it names."""
        return self.auth.user

    @property
    def delegate(self) -> Author | None:
        return delegate_of(self.user)

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", JSON).partition(";")[0].strip().lower()

    def require_media_type(self, *accepted: str) -> None:
        if self.media_type not in accepted:
            detail = f"Send the body with the header `Content-Type: {accepted[0]}`."
            raise HttpProblem(Code.WRONG_MEDIA_TYPE, detail)

    async def read_body(self, *media_types: str) -> bytes:
        body, more = await self._chunk(0, MAX_BODY)
        if more:
            body += b"".join([chunk async for chunk in self.chunks(MAX_BODY, len(body))])
        if body:
            self.require_media_type(*media_types)
        return body

    async def chunks(self, limit: int, taken: int = 0) -> AsyncIterator[bytes]:
        more = True
        while more:
            chunk, more = await self._chunk(taken, limit)
            taken += len(chunk)
            yield chunk

    async def _chunk(self, taken: int, limit: int) -> tuple[bytes, bool]:
        """The next part of the body, and whether there is more."""
        # Litestar's `stream`, which applies its body limit, takes a client's hang-up for a 500.
        message = await self.receive()
        if message["type"] != "http.request":
            raise HttpProblem(Code.BAD_REQUEST, "The body broke off.")
        chunk = message.get("body", b"")
        if taken + len(chunk) > limit:
            raise HttpProblem(Code.TOO_LARGE, f"This body is at most {limit >> 20} MiB.")
        return chunk, message.get("more_body", False)

    def idempotency_key(self, body: bytes) -> IdempotencyKey | None:
        """`body` may be a digest of the body, where that is too large to hold."""
        header = self.headers.get("idempotency-key")
        if header is None:
            return None
        value = unquoted(header)
        if not 0 < len(value) <= MAX_KEY or "\0" in value:
            detail = f"An Idempotency-Key has 1 to {MAX_KEY} characters."
            errors = [FieldError(pointer="/Idempotency-Key", detail=detail)]
            raise HttpProblem(Code.INVALID_REQUEST, detail, errors)
        quoted = None if header == value else header
        if self.caller and self.delegate:
            # No header holds a newline, so this is never one of the member's own keys.
            value, quoted = f"{self.delegate.id}\n{value}", None
        path = self.scope["path"].encode(errors="replace")
        parts = (self.method.encode(), path, self.scope["query_string"], body)
        fingerprint = sha256(b"".join([sha256(part).digest() for part in parts])).digest()
        return IdempotencyKey(value, fingerprint, quoted)
