"""One HTTP request, and the conventions that every route shares."""

import math
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from hashlib import blake2b, sha256
from typing import Any, Literal, NamedTuple
from uuid import UUID

from litestar import Request
from litestar.response import Stream
from litestar.types import ASGIApp

from domain.kernel.codes import Code
from service import logs
from service.accounts.users import Bearer, User, hashed
from service.commands.idempotency import Key
from service.composition import Services
from service.http.answers import Answer
from service.http.decoding import decode_path
from service.http.problems import FieldError, HttpProblem

MAX_BODY = 1024 * 1024
MAX_KEY = 255
JSON = "application/json"

TokenNeed = Literal["required", "or-ticket", "optional", "unused"]
AnyRequest = Request[Any, Any, Any]


class Rendered(NamedTuple):
    body: bytes
    media_type: str


@dataclass(slots=True)
class Call:
    """`sent` are the request's headers, and `headers` the answer's."""

    services: Services
    request: AnyRequest
    status: int
    caller: Bearer | None = None
    headers: dict[str, str] = field(default_factory=dict)
    sent: Mapping[str, str] = field(init=False)

    def __post_init__(self) -> None:
        self.sent = self.request.headers

    @property
    def bearer(self) -> Bearer:
        if self.caller is None:
            raise _unauthorised("Send a token in the header `Authorization: Bearer <token>`.")
        return self.caller

    @property
    def user(self) -> User:
        return self.bearer.user

    @property
    def query_string(self) -> bytes:
        return self.request.scope["query_string"]

    @property
    def media_type(self) -> str:
        return self.sent.get("content-type", JSON).partition(";")[0].strip().lower()

    @property
    def _address(self) -> str | None:
        return self.request.client.host if self.request.client else None

    async def authenticate(self, need: TokenNeed) -> None:
        by_token = "authorization" in self.sent
        if by_token or (need == "or-ticket" and "ticket" in self.request.query_params):
            self.caller = await self._identified()
            if self.caller is None:
                what = "bearer token" if by_token else "ticket for this stream"
                raise _unauthorised(f"That is not a valid {what}. It may have been revoked.")
        if need != "optional" or self.caller:
            logs.context()["user"] = str(self.user.id)
        who = self.caller.token_id if self.caller else self._address
        if wait := self.services.throttle.wait_for(who):
            headers = {"Retry-After": str(math.ceil(wait))}
            raise HttpProblem(Code.RATE_LIMITED, "Too many requests. Slow down.", headers=headers)

    async def still_admitted(self) -> bool:
        if "authorization" in self.sent:
            return await self.services.lookups.has_token(self.bearer.token_id)
        ticket = hashed(self.request.query_params["ticket"])
        return await self.services.lookups.has_ticket(ticket, self.services.clock())

    async def _identified(self) -> Bearer | None:
        if (header := self.sent.get("authorization")) is None:
            campaign = decode_path("campaign", self.request.path_params["campaign"], UUID)
            return await self.services.tickets.bearer_of(
                self.request.query_params["ticket"], campaign
            )
        scheme, _, token = header.strip().partition(" ")
        return (
            await self.services.users.bearer_of(token.strip())
            if scheme.lower() == "bearer"
            else None
        )

    async def body(self, *media_types: str) -> bytes:
        body, more = await self._chunk(0, MAX_BODY)
        if more:
            body += b"".join([chunk async for chunk in self.chunks(MAX_BODY, len(body))])
        if body:
            self.require_media_type(*media_types or [JSON])
        return body

    async def chunks(self, most: int, taken: int = 0) -> AsyncIterator[bytes]:
        more = True
        while more:
            chunk, more = await self._chunk(taken, most)
            taken += len(chunk)
            yield chunk

    async def _chunk(self, taken: int, most: int) -> tuple[bytes, bool]:
        """The next part of the body, and whether there is more."""
        message = await self.request.receive()
        if message["type"] != "http.request":
            raise HttpProblem(Code.BAD_REQUEST, "The body broke off.")
        chunk = message.get("body", b"")
        if taken + len(chunk) > most:
            raise HttpProblem(Code.TOO_LARGE, f"This body is at most {most >> 20} MiB.")
        return chunk, message.get("more_body", False)

    def require_media_type(self, *accepted: str) -> None:
        if self.media_type not in accepted:
            detail = f"Send the body with the header `Content-Type: {accepted[0]}`."
            raise HttpProblem(Code.WRONG_MEDIA_TYPE, detail)

    def idempotency_key(self, body: bytes) -> Key | None:
        """`body` may be a digest of the body, where that is too large to hold."""
        value = self.sent.get("idempotency-key")
        if value is None:
            return None
        if not 0 < len(value) <= MAX_KEY or "\0" in value:
            detail = f"An Idempotency-Key has 1 to {MAX_KEY} characters."
            errors = [FieldError(pointer="/Idempotency-Key", detail=detail)]
            raise HttpProblem(Code.INVALID_REQUEST, detail, errors)
        path = self.request.scope["path"].encode(errors="replace")
        parts = (self.request.method.encode(), path, self.query_string, body)
        return Key(value, sha256(b"".join(sha256(part).digest() for part in parts)).digest())

    def lists_tag(self, header: str, tag: str) -> bool:
        listed = self.sent.get(header, "").split(",")
        # A proxy that compresses a response weakens its tag, and shells eat its quotes.
        return any(each.strip().removeprefix("W/") in (tag, tag.strip('"'), "*") for each in listed)

    def respond(self, body: bytes, media_type: str = JSON) -> Answer:
        """To a GET, with an ETag, and without the body if the client has it already."""
        if media_type == "text/html":
            self.headers["Content-Security-Policy"] = (
                "default-src 'none'; style-src 'unsafe-inline'"
            )
        if self.request.method == "GET":
            tag = self.headers["ETag"] = etag(body)
            self.headers["Cache-Control"] = "private, no-cache"
            if self.lists_tag("if-none-match", tag):
                body, self.status = b"", 304
        else:
            self.headers["Cache-Control"] = "no-store"
        return Answer(self.status, self.headers, body, media_type)

    def respond_in_parts(self, stream: Stream) -> ASGIApp:
        return stream.to_asgi_response(None, self.request, headers=self.headers)


def etag(body: bytes) -> str:
    return f'"{blake2b(body, digest_size=16).hexdigest()}"'


def _unauthorised(detail: str) -> HttpProblem:
    return HttpProblem(Code.UNAUTHORIZED, detail, headers={"WWW-Authenticate": "Bearer"})
