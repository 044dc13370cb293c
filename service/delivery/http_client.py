"""One signed POST, to an address that the guard has passed, and what its answer means."""

import asyncio
import re
import ssl
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Literal, NamedTuple, TypeVar

import httpx
import msgspec
from standardwebhooks import Webhook

from domain.kernel.refusals import Refusal
from service.clock import Clock
from service.delivery.addresses import Address, AddressGuard
from service.pacing import computed

T = TypeVar("T")

_CONNECT_SECONDS = 4
# Discord answers with the whole message that it stored.
_LONGEST_ANSWER = 128 * 1024
_SECONDS = re.compile(r"[0-9]+(\.[0-9]+)?")


class Outcome(NamedTuple):
    """What became of a message, and so what its webhook does next.

    `wait` is the seconds that the receiver asked for before the next POST. No `error` names the
    URL, which may be a secret, or quotes the answer, which may leak one.
    """

    verdict: Literal["sent", "retry", "skip", "disable"]
    status: int | None = None
    error: str | None = None
    wait: float = 0


class Reply(NamedTuple):
    """The answer as any receiver means it, and its parts for a format that reads more in them."""

    outcome: Outcome
    headers: httpx.Headers = httpx.Headers()
    body: bytes = b""


class Post(NamedTuple):
    """`deadline`, on the event loop's clock, is for all of it, from the lookup to the answer.

    The body of a successful answer is not waited for, unless `answer_wanted`.
    """

    url: httpx.URL
    secret: str
    message_id: str
    body: bytes
    deadline: float
    user_agent: str = "Scribe"
    answer_wanted: bool = False


class _RateLimited(msgspec.Struct):
    retry_after: float


class HttpClient:
    def __init__(self, guard: AddressGuard, clock: Clock) -> None:
        self._guard = guard
        self._clock = clock
        self._trusted: ssl.SSLContext | None = None

    async def send(self, post: Post) -> Reply:
        try:
            async with asyncio.timeout_at(post.deadline):
                *others, last = await self._guard.addresses_for(post.url)
                for address in others:
                    with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                        return await self._send_to(address, post, _CONNECT_SECONDS)
                return await self._send_to(last, post, None)
        except Refusal as refusal:
            error = refusal.detail
        except (TimeoutError, httpx.TimeoutException):
            error = "The receiver did not answer in time."
        except (OSError, UnicodeError):
            error = "The host's name could not be looked up."
        except httpx.HTTPError as failure:
            untrusted = "CERTIFICATE_VERIFY_FAILED" in str(failure)
            error = f"The {'certificate is not trusted' if untrusted else 'connection failed'}."
        return Reply(Outcome("retry", error=error))

    async def _send_to(self, address: Address, post: Post, connect_seconds: float | None) -> Reply:
        self._trusted = self._trusted or await computed(_tls)
        # A client for each message: pooled by address, a connection could serve another host name.
        timeout = httpx.Timeout(None, connect=connect_seconds)
        client = httpx.AsyncClient(
            verify=self._trusted, timeout=timeout, trust_env=False, follow_redirects=False
        )
        request = client.stream(
            "POST",
            post.url.copy_with(host=str(address)),
            headers=_headers(post, self._clock()),
            content=post.body,
            extensions={"sni_hostname": post.url.raw_host.decode("ascii")},
        )
        async with client, request as answer:
            wanted = answer.is_client_error or post.answer_wanted
            body = await anext(answer.aiter_raw(_LONGEST_ANSWER), b"") if wanted else b""
        return Reply(_outcome(answer, body, self._clock()), answer.headers, body)


@cache
def _tls() -> ssl.SSLContext:
    """Slow: it reads every trusted certificate, and has httpx import its transport."""
    context = httpx.create_ssl_context()
    httpx.AsyncHTTPTransport(verify=context)
    return context


def _headers(post: Post, now: datetime) -> dict[str, str]:
    return {
        "Host": post.url.netloc.decode("ascii"),
        "Content-Type": "application/json",
        "Accept-Encoding": "identity",
        "User-Agent": post.user_agent,
        "webhook-id": post.message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(post.secret).sign(post.message_id, now, post.body),
    }


def _outcome(answer: httpx.Response, body: bytes, now: datetime) -> Outcome:
    status = answer.status_code
    if answer.is_success:
        return Outcome("sent", status)
    if status == httpx.codes.GONE:
        return Outcome("disable", status)
    if status == httpx.codes.TOO_MANY_REQUESTS and (limited := decoded(body, _RateLimited)):
        return Outcome("retry", status, wait=limited.retry_after)
    return Outcome("retry", status, wait=_retry_after(answer.headers, now))


def _retry_after(headers: httpx.Headers, now: datetime) -> float:
    """A date counts from the answer's own, since the receiver's clock may be wrong."""
    asked = headers.get("retry-after", "")
    if until := _http_date(asked):
        return (until - (_http_date(headers.get("date", "")) or now)).total_seconds()
    return seconds_in(asked)


def _http_date(header: str) -> datetime | None:
    try:
        date = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)


def seconds_in(header: str) -> float:
    return float(header) if _SECONDS.fullmatch(header) else 0


def decoded(body: bytes, shape: type[T]) -> T | None:
    """A receiver may answer with anything at all."""
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
