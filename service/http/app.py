"""The ASGI application."""

import re
from typing import Any

from litestar import HttpMethod, Litestar, Response
from litestar.config.cors import CORSConfig
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp

from service.composition import Services
from service.http.calls import AnyRequest, Call
from service.http.docs import reference_handlers
from service.http.operations import Operation
from service.http.problems import respond_with_problem
from service.http.request_log import logged
from service.http.routes import OPERATIONS

_REQUEST_HEADERS = [
    "Authorization", "Content-Type", "Idempotency-Key", "If-Match", "If-None-Match",
    "Last-Event-ID", "X-Request-Id",
]  # fmt: skip
_RESPONSE_HEADERS = ["ETag", "Retry-After", "Scribe-Seq", "X-Request-Id"]


def create_app(services: Services) -> ASGIApp:
    return logged(create_api(services))


def create_api(services: Services) -> Litestar:
    cors = CORSConfig(
        allow_origins=list(services.settings.cors_origins),
        allow_headers=_REQUEST_HEADERS,
        expose_headers=_RESPONSE_HEADERS,
    )
    return Litestar(
        route_handlers=[*(_handler(each, services) for each in OPERATIONS), *reference_handlers()],
        cors_config=cors,
        exception_handlers={Exception: respond_with_problem},
        # Scribe writes its own OpenAPI document and request log, and limits each body itself.
        openapi_config=None,
        logging_config=None,
    )


def _handler(operation: Operation, services: Services) -> HTTPRouteHandler:
    async def handle(request: AnyRequest) -> Response[Any]:
        call = Call(services, request, operation.status)
        if operation.token != "unused":
            await call.authenticate(required=operation.token == "required")
        return await operation.serve(operation, call)

    paths = [
        re.sub(r"\{(\w+)}", r"{\1:str}", path) for path in (operation.path, *operation.aliases)
    ]
    return HTTPRouteHandler(
        paths, http_method=HttpMethod(operation.method), status_code=200, request_max_body_size=None
    )(handle)
