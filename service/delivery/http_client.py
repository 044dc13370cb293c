"""One signed POST, to an address that the guard has passed."""

import asyncio
import ssl
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import NamedTuple

import httpx
import msgspec
from standardwebhooks import Webhook

from domain.kernel.refusals import Refusal
from service.delivery.addresses import Address, AddressGuard
from service.delivery.webhooks import Target

TIMEOUT_SECONDS = 10
_CONNECT_SECONDS = 4
_LONGEST_ANSWER = 4096


class Reply(NamedTuple):
    status: int | None = None
    error: str | None = None
    retry_after: float = 0

    @property
    def ok(self) -> bool:
        return self.status is not None and 200 <= self.status < 300


class _RateLimited(msgspec.Struct):
    retry_after: float


async def post(
    guard: AddressGuard, target: Target, message_id: str, body: bytes, now: datetime
) -> Reply:
    """No error names the URL, which may be a secret, or quotes the answer, which may leak one."""
    url = httpx.URL(target.url)
    if target.format == "discord":
        # Without this Discord answers before it has stored the message, and may then lose it.
        url = url.copy_set_param("wait", "true")
    headers = {
        "Host": url.netloc.decode("ascii"),
        "Content-Type": "application/json",
        "Accept-Encoding": "identity",
        "User-Agent": "Scribe",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(target.secret).sign(message_id, now, body),
    }
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            *others, last = await guard.addresses_for(url)
            for address in others:
                with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                    return await _post_to(address, url, headers, body)
            return await _post_to(last, url, headers, body)
    except Refusal as refusal:
        return Reply(error=refusal.detail)
    except (TimeoutError, httpx.TimeoutException):
        return Reply(error="The receiver did not answer in time.")
    except (OSError, UnicodeError):
        return Reply(error="The host's name could not be looked up.")
    except httpx.HTTPError as error:
        untrusted = "CERTIFICATE_VERIFY_FAILED" in str(error)
        return Reply(
            error=f"The {'certificate is not trusted' if untrusted else 'connection failed'}."
        )


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def _post_to(address: Address, url: httpx.URL, headers: dict[str, str], body: bytes) -> Reply:
    # A client for each message: pooled by address, a connection could serve another's host name.
    timeout = httpx.Timeout(TIMEOUT_SECONDS, connect=_CONNECT_SECONDS)
    client = httpx.AsyncClient(
        verify=_tls(), timeout=timeout, trust_env=False, follow_redirects=False
    )
    pinned, name = url.copy_with(host=str(address)), {"sni_hostname": url.raw_host.decode("ascii")}
    async with (
        client,
        client.stream("POST", pinned, headers=headers, content=body, extensions=name) as answer,
    ):
        return Reply(status=answer.status_code, retry_after=await _retry_after(answer))


async def _retry_after(answer: httpx.Response) -> float:
    if answer.status_code == httpx.codes.TOO_MANY_REQUESTS:
        start = await anext(answer.aiter_raw(_LONGEST_ANSWER), b"")
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            return msgspec.json.decode(start, type=_RateLimited).retry_after
    header = answer.headers.get("retry-after", "")
    return float(header) if header.isascii() and header.isdigit() else 0
