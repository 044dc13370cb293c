"""`scribe serve`."""

import errno
import os
import socket
from ipaddress import ip_network
from typing import Any, get_args

import click

from service.cli.options import setting, store_options
from service.delivery.addresses import Network
from service.logs import LogFormat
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


def _origins(context: click.Context, option: click.Parameter, text: str) -> tuple[str, ...]:
    return tuple(origin.rstrip("/") for origin in text.replace(",", " ").split())


@click.command()
@setting("--host", default="127.0.0.1", help="The address to listen on.")
@setting("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
@setting("--workers", type=click.IntRange(1, 64), default=1, help="How many processes serve.")
@store_options
@setting(
    "--database-timeout",
    type=click.IntRange(1, 300),
    default=Settings.database_timeout,
    help="Seconds within which a database that hangs gives a 503.",
)
@setting("--demo", is_flag=True, help="Add two sample campaigns, and print a fresh owner token.")
@setting("--owner-token", callback=_usable_token, help="Use this as the owner's token.")
@setting(
    "--rate-limit",
    type=click.IntRange(0),
    default=Settings.rate_limit,
    help="Requests a second for each token; 0 for no limit.",
)
@setting(
    "--cors-origins",
    default="*",
    callback=_origins,
    help="The origins that may call, separated by commas.",
)
@setting(
    "--webhook-allow",
    default="",
    callback=_networks,
    help="Private networks that webhooks may call, separated by commas.",
)
@setting("--send-webhooks", type=bool, default=True, help="Whether this process sends webhooks.")
@setting(
    "--webhook-timeout",
    type=click.IntRange(1, 300),
    default=Settings.webhook_timeout,
    help="Seconds that a webhook's receiver has to answer.",
)
@setting("--log-format", type=click.Choice(get_args(LogFormat)), default="auto")
@setting("--log-level", type=click.Choice(["info", "warning", "error"]), default="info")
def serve(host: str, port: int, workers: int, demo: bool, **settings: Any) -> None:
    """Run the server."""
    # Here, so that the other commands do not wait for the web framework to load.
    from service.cli.starting import start

    with _listen(host, port) as listener:
        start(Settings(**settings), listener, workers, demo)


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
