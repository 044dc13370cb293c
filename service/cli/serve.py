"""`scribe serve`."""

import errno
import os
import signal
import socket
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any, get_args

import click

from service.cli.options import run, setting, store_options
from service.composition import Services, open_services
from service.delivery.addresses import Network
from service.demo.sample import ensure_sample
from service.history.rebuilding import campaign_heads, rebuild
from service.http.request_log import LogFormat, configure_logging
from service.http.server import Server
from service.settings import SHORTEST_OWNER_TOKEN, Settings


def _usable_token(context: click.Context, option: click.Parameter, token: str | None) -> str | None:
    token = token and token.strip()
    if token and not (
        len(token) >= SHORTEST_OWNER_TOKEN and token.isascii() and token.isprintable()
    ):
        raise click.ClickException(
            f"The owner token needs {SHORTEST_OWNER_TOKEN} or more printable ASCII characters."
        )
    return token or None


def _networks(context: click.Context, option: click.Parameter, text: str) -> tuple[Network, ...]:
    try:
        return tuple(ip_network(each, strict=False) for each in text.replace(",", " ").split())
    except ValueError as error:
        raise click.ClickException(
            f"--webhook-allow takes networks like 10.0.0.0/8: {error}."
        ) from None


@click.command()
@setting("--host", default="127.0.0.1", help="The address to listen on.")
@setting("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
@store_options
@setting("--demo", is_flag=True, help="Add a sample campaign, and print a fresh owner token.")
@setting("--owner-token", callback=_usable_token, help="Use this as the owner's token.")
@setting(
    "--rate-limit",
    type=click.IntRange(0),
    default=Settings.rate_limit,
    help="Requests a second for each token; 0 for no limit.",
)
@setting("--cors-origins", default="*", help="The origins that may call, separated by commas.")
@setting(
    "--webhook-allow",
    default="",
    callback=_networks,
    help="Private networks that webhooks may call, separated by commas.",
)
@setting("--send-webhooks", type=bool, default=True, help="Whether this process sends webhooks.")
@setting("--log-format", type=click.Choice(get_args(LogFormat)), default="auto")
@setting("--log-level", type=click.Choice(["info", "warning", "error"]), default="info")
def serve(
    host: str,
    port: int,
    data_dir: Path,
    demo: bool,
    cors_origins: str,
    log_format: LogFormat,
    log_level: str,
    **settings: Any,
) -> None:
    """Run the server."""
    configure_logging(log_format, log_level)
    origins = tuple(origin.rstrip("/") for origin in cors_origins.replace(",", " ").split())
    # uvicorn raises the signal again once it has stopped; by then there is only cleaning up to do.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        run(_serve(Settings(data_dir=data_dir, cors_origins=origins, **settings), listener, demo))


def _listen(host: str, port: int) -> socket.socket:
    """Before anything else, so that a start that cannot serve uses up no first token."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(f"Port {port} is taken. Pick another with --port.") from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such host"
        raise click.ClickException(f"Cannot listen on {host}:{port}: {cause}.") from None


async def _serve(settings: Settings, listener: socket.socket, demo: bool) -> None:
    async with open_services(settings) as services:
        for campaign_id in await campaign_heads(services.database, outdated_only=True):
            await rebuild(services.database, campaign_id)
        token = await _owner_token(services, demo)
        host, port = listener.getsockname()[:2]
        address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        lines = [f"Owner token: {token}"] if token and token != settings.owner_token else []
        if demo and token:
            lines.append(
                f"Sample campaign: {address}/v1/campaigns/{await ensure_sample(services, token)}"
            )
        server = Server(services)
        click.echo("\n".join([*lines, f"Scribe is serving {address} (reference: {address}/docs)"]))
        await server.serve([listener])


async def _owner_token(services: Services, demo: bool) -> str | None:
    """A token of the owner's, where this start has one to hand."""
    users, supplied = services.users, services.settings.owner_token
    owner = await users.owner()
    if supplied:
        return await users.replace_token(owner.id, "supplied", supplied)
    # An import may have made the owner, so the first start is the first that leaves them a token.
    if not await users.tokens(owner.id):
        return (await users.mint(services.database, owner.id, "first start")).token
    return await users.replace_token(owner.id, "demo", None) if demo else None
