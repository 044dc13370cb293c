"""What a start does once, however many workers follow, and what each of them then does."""

import signal
import socket
from collections.abc import Callable
from functools import partial
from types import FrameType

import click
import structlog

from service.cli.options import run
from service.cli.workers import Supervisor
from service.composition import Services, open_services
from service.demo.sample import ensure_samples
from service.http.server import Server
from service.logs import configure_logging
from service.reference.openapi import openapi_json
from service.repository.rebuilding import rebuild_outdated
from service.settings import Settings

log = structlog.get_logger()


def start(settings: Settings, listener: socket.socket, workers: int, demo: bool) -> None:
    async def first() -> str:
        async with open_services(settings) as services:
            banner = await _prepare(services, listener, demo)
            if workers == 1:
                await _serve(services, listener, banner)
            return banner

    configure_logging(settings.log_format, settings.log_level)
    banner = run(first())
    if workers > 1:
        supervisor = Supervisor(workers, partial(_work, settings), listener)
        _stop_by(supervisor.stop)
        click.echo(banner)
        supervisor.run()


def _work(settings: Settings, listener: socket.socket) -> None:
    async def serve() -> None:
        async with open_services(settings) as services:
            await _serve(services, listener, banner=None)

    configure_logging(settings.log_format, settings.log_level)
    try:
        run(serve())
    except click.ClickException as error:
        log.error("a worker cannot start", cause=error.message)
        raise SystemExit(1) from None


async def _serve(services: Services, listener: socket.socket, banner: str | None) -> None:
    server = Server(services, openapi_json)
    _stop_by(server.handle_exit)
    if banner:
        click.echo(banner)
    await server.serve([listener])


def _stop_by(handler: Callable[[int, FrameType | None], None]) -> None:
    """From before the banner until after the cleaning up, which is longer than uvicorn listens."""
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, handler)


async def _prepare(services: Services, listener: socket.socket, demo: bool) -> str:
    """Returns what to tell the operator."""
    await rebuild_outdated(services.database)
    token = await _owner_token(services, demo)
    host, port = listener.getsockname()[:2]
    address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    # A token that the operator supplied stays out of the output, which may be a log.
    shown = token if token != services.settings.owner_token else None
    lines = [f"Owner token: {shown}"] if shown else []
    if demo and token:
        sample, second = await ensure_samples(services, token)
        secret = f"token={shown}&" if shown else ""
        lines.append(f"Sample campaign: {address}/v1/campaigns/{sample}")
        lines.append(f"Console: {address}/#{secret}campaign={sample}")
        lines.append(f"Dungeon World sample: {address}/#{secret}campaign={second}")
    return "\n".join([*lines, f"Scribe is serving {address} (reference: {address}/docs)"])


async def _owner_token(services: Services, demo: bool) -> str | None:
    """A token of the owner's, where this start has one to hand."""
    users, supplied = services.users, services.settings.owner_token
    owner = await users.owner()
    if supplied:
        return await users.replace_token(owner.id, "supplied", supplied)
    # An import may have made the owner, so the first start is the first that leaves them a token.
    if not await users.tokens(owner.id):
        return (await users.issue_token(services.database, owner.id, "first start")).token
    return await users.replace_token(owner.id, "demo", None) if demo else None
