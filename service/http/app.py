"""The Litestar application."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext

from litestar import Litestar
from litestar.config.cors import CORSConfig
from litestar.datastructures import State
from litestar.types import ASGIApp

from service.composition import Services
from service.http import console, docs
from service.http.problems import respond_with_problem
from service.http.request_log import logged
from service.http.routes import ROUTERS
from service.http.segments import with_whole_segments
from service.pacing import sharing_the_loop

_REQUEST_HEADERS = [
    "Authorization", "Content-Type", "Idempotency-Key", "If-Match", "If-None-Match",
    "Last-Event-ID", "Scribe-As", "X-Request-Id",
]  # fmt: skip
_RESPONSE_HEADERS = ["ETag", "Retry-After", "Scribe-Seq", "X-Request-Id"]


def create_app(services: Services, openapi_json: Callable[[], bytes]) -> ASGIApp:
    # Around Litestar, whose middleware never sees a preflight or a path with no route.
    return logged(with_whole_segments(create_api(services, openapi_json)), services.metrics)


def create_api(services: Services, openapi_json: Callable[[], bytes]) -> Litestar:
    cors = CORSConfig(
        allow_origins=list(services.settings.cors_origins),
        allow_headers=_REQUEST_HEADERS,
        expose_headers=_RESPONSE_HEADERS,
    )
    return Litestar(
        route_handlers=[*ROUTERS, docs.router, console.router],
        state=State({"services": services, "openapi_json": openapi_json}),
        lifespan=[_long_work, _lifespan],
        cors_config=cors,
        # Litestar's problem-details plugin misses 500s.
        exception_handlers={Exception: respond_with_problem},
        # Its OpenAPI document drops constraints, and its request log halves throughput.
        openapi_config=None,
        logging_config=None,
    )


@asynccontextmanager
async def _long_work(app: Litestar) -> AsyncIterator[None]:
    services: Services = app.state["services"]
    with sharing_the_loop():
        async with services.long_work.sweeping():
            yield


@asynccontextmanager
async def _lifespan(app: Litestar) -> AsyncIterator[None]:
    """The store is opened before this, where a failure can be one line and not a traceback."""
    services: Services = app.state["services"]
    async with services.dispatcher.running() if services.settings.send_webhooks else nullcontext():
        try:
            yield
        finally:
            services.hub.close()
            await services.pipeline.finish()
