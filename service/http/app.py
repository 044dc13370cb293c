"""The ASGI application."""

import re
from collections import defaultdict
from collections.abc import Callable

from litestar import HttpMethod, Litestar
from litestar.config.cors import CORSConfig
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp

from service import logs
from service.composition import Services
from service.http.calls import AnyRequest, Call
from service.http.console import console_handlers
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


def create_app(services: Services, openapi_json: Callable[[], bytes]) -> ASGIApp:
    return logged(create_api(services, openapi_json), services.metrics)


def create_api(services: Services, openapi_json: Callable[[], bytes]) -> Litestar:
    cors = CORSConfig(
        allow_origins=list(services.settings.cors_origins),
        allow_headers=_REQUEST_HEADERS,
        expose_headers=_RESPONSE_HEADERS,
    )
    return Litestar(
        route_handlers=[
            *_handlers(services),
            *reference_handlers(openapi_json),
            *console_handlers(),
        ],
        cors_config=cors,
        exception_handlers={Exception: respond_with_problem},
        # Scribe writes its own OpenAPI document and request log, and limits each body itself.
        openapi_config=None,
        logging_config=None,
    )


def _handlers(services: Services) -> list[HTTPRouteHandler]:
    by_path: dict[str, dict[str, Operation]] = defaultdict(dict)
    for operation in OPERATIONS:
        for path in (operation.path, *operation.aliases):
            by_path[path][operation.method] = operation
    return [_handler(services, path, methods) for path, methods in by_path.items()]


def _handler(services: Services, path: str, methods: dict[str, Operation]) -> HTTPRouteHandler:
    """One for all of a path's methods: given several, Litestar's OPTIONS lists only the first's."""

    async def handle(request: AnyRequest) -> ASGIApp:
        operation = methods[request.method]
        logs.context()["operation"] = operation.name
        call = Call(services, request, operation.status)
        if operation.token != "unused":
            await call.authenticate(operation.token)
        return await operation.serve(operation, call)

    return HTTPRouteHandler(
        re.sub(r"\{(\w+)}", r"{\1:str}", path),
        http_method=[HttpMethod(method) for method in methods],
        status_code=200,
        request_max_body_size=None,
    )(handle)
