"""A PostgreSQL URL as libpq reads it, and so as hosts hand it out, made fit for asyncpg.

asyncpg knows only some of libpq's options, and sends the rest to the server as settings.
"""

import os
import ssl
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

import certifi

from service.store.database import StoreError

UNREADABLE = (
    "The database URL is not usable. Write it as postgresql://user:password@host/name, "
    "with any special characters percent-encoded."
)

# Tuning that Scribe does without. It finds dead connections itself, and always speaks UTF-8.
_IGNORED = {
    "client_encoding", "gssdelegation", "keepalives", "keepalives_count", "keepalives_idle",
    "keepalives_interval", "load_balance_hosts", "max_protocol_version", "sslcompression",
    "sslsni", "tcp_user_timeout",
}  # fmt: skip
# Demands that asyncpg cannot meet, so that only these values, which demand nothing, are let by.
_UNMET = {
    "gssencmode": ("disable", "prefer"),
    "hostaddr": (),
    "min_protocol_version": ("3.0",),
    "replication": ("false", "off", "no", "0"),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
}
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_FROM_ENVIRONMENT = {
    "channel_binding": "PGCHANNELBINDING",
    "connect_timeout": "PGCONNECT_TIMEOUT",
    "sslmode": "PGSSLMODE",
    "sslrootcert": "PGSSLROOTCERT",
}


class PostgresUrl(NamedTuple):
    """`address` has no user, password or query, since it goes into messages and logs.

    `pooled` is Scribe's own `pgbouncer=true`. `wants_binding` is `channel_binding=require`.
    """

    dsn: str
    address: str
    pooled: bool
    wants_binding: bool
    connect_timeout: int | None

    def __repr__(self) -> str:
        return f"PostgresUrl({self.address})"


def read_url(url: str) -> PostgresUrl:
    server, _, query = url.partition("?")
    try:
        parts = urlsplit(server)
        given = parse_qsl("&".join(filter(None, query.split("&"))), strict_parsing=bool(query))
    except ValueError:
        raise StoreError(UNREADABLE) from None
    options = {name: value for name, value in given if name not in _IGNORED}
    # A service file, which asyncpg reads, goes before the environment.
    for name, variable in () if "service" in options else _FROM_ENVIRONMENT.items():
        if value := os.environ.get(variable):
            options.setdefault(name, value)
    _drop_unmet(options)
    if name := options.pop("fallback_application_name", ""):
        options.setdefault("application_name", name)
    pooled = _one_of(options, "pgbouncer", "false", "true") == "true"
    wants_binding = _one_of(options, "channel_binding", "prefer", "disable", "require") == "require"
    _settle_tls(options, wants_binding)
    timeout = _connect_timeout(options.pop("connect_timeout", "0"))
    address = parts.netloc.rpartition("@")[2] + parts.path
    return PostgresUrl(f"{server}?{urlencode(options)}", address, pooled, wants_binding, timeout)


def ignore_a_closed_home() -> None:
    """asyncpg looks for certificates in ~/.postgresql, and fails if it may not even look.

    That is so under systemd's ProtectHome, and after `su` has kept another user's HOME.
    """
    try:
        (Path.home() / ".postgresql").stat()
    except PermissionError:
        os.environ["HOME"] = os.devnull
    except (OSError, RuntimeError):
        pass


def _drop_unmet(options: dict[str, str]) -> None:
    for name, harmless in _UNMET.items():
        if name in options and options.pop(name) not in harmless:
            raise StoreError(
                f"Scribe's PostgreSQL driver cannot do what `{name}` asks in the database URL. "
                "Remove that option."
            )


def _one_of(options: dict[str, str], name: str, *values: str) -> str:
    """Takes the option out. The first value is its default."""
    value = options.pop(name, values[0])
    if value not in values:
        raise StoreError(f"In the database URL, `{name}` must be one of {', '.join(values)}.")
    return value


def _connect_timeout(text: str) -> int | None:
    try:
        return max(int(text), 0) or None
    except ValueError:
        raise StoreError("In the database URL, `connect_timeout` must be whole seconds.") from None


def _settle_tls(options: dict[str, str], wants_binding: bool) -> None:
    # Older spellings of sslmode=require, from JDBC and from libpq itself.
    spellings = _one_of(options, "ssl", "false", "true"), _one_of(options, "requiressl", "0", "1")
    if spellings != ("false", "0"):
        options.setdefault("sslmode", "require")
    if options.get("sslrootcert") == "system":
        if options.setdefault("sslmode", "verify-full") != "verify-full":
            raise StoreError("In the database URL, `sslrootcert=system` needs sslmode=verify-full.")
        options["sslrootcert"] = _system_authorities()
    if wants_binding:
        _verify_in_place_of_binding(options)
    if options.get("sslmode") in ("require", "verify-ca", "verify-full"):
        for name in filter(options.__contains__, _FILES):
            if not os.access(options[name], os.R_OK):
                raise StoreError(f"Cannot read {options[name]}, the database URL's `{name}`.")


def _verify_in_place_of_binding(options: dict[str, str]) -> None:
    """Channel binding exposes a server that is not the real one. asyncpg has none, but checking
    the server's certificate does the same.
    """
    if options.get("sslmode") == "disable":
        raise StoreError(
            "In the database URL, `channel_binding=require` needs an sslmode with TLS."
        )
    with suppress(OSError, RuntimeError):
        if (usual := Path.home() / ".postgresql" / "root.crt").exists():
            options.setdefault("sslrootcert", str(usual))
    if "sslrootcert" not in options:
        options |= {"sslrootcert": _system_authorities(), "sslmode": "verify-full"}
    elif options.get("sslmode") != "verify-full":
        options["sslmode"] = "verify-ca"


def _system_authorities() -> str:
    return ssl.get_default_verify_paths().cafile or certifi.where()
