"""One log line for each request, with an id, and with no header, query or body in it."""

import asyncio
import re
import time
from collections.abc import Awaitable
from random import randbytes

import structlog
from litestar.enums import ScopeType
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from service import logs
from service.metrics import Metrics

_REQUEST_ID = re.compile(rb"[A-Za-z0-9._-]{1,64}")

log = structlog.get_logger()


def logged(app: ASGIApp, metrics: Metrics) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != ScopeType.HTTP:
            return await app(scope, receive, send)
        sent = next((value for name, value in scope["headers"] if name == b"x-request-id"), b"")
        request_id = sent.decode() if _REQUEST_ID.fullmatch(sent) else randbytes(8).hex()
        context = logs.new_context(request_id=request_id)
        method, path, status, started = scope.get("method"), scope["path"], 0, time.perf_counter()

        def send_with_id(message: Message) -> Awaitable[None]:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                operation = context.get("operation", "other")
                metrics.requests(operation, status).observe(time.perf_counter() - started)
                message["headers"] = [
                    *message["headers"],
                    (b"x-request-id", request_id.encode()),
                    (b"x-content-type-options", b"nosniff"),
                ]
            return send(message)

        try:
            return await app(scope, receive, send_with_id)
        finally:
            milliseconds = round((time.perf_counter() - started) * 1000, 1)
            # Afterwards, so that the answers that are ready go out first.
            asyncio.get_running_loop().call_soon(_log, method, path, status, milliseconds)

    return serve


def _log(method: object, path: str, status: int, milliseconds: float) -> None:
    log.info("request", method=method, path=path[:300], status=status, ms=milliseconds)
