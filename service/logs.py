"""The log, on standard error: for people on a terminal, and as JSON Lines anywhere else."""

import logging
import sys
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any, Literal

import msgspec
import structlog
from structlog.typing import EventDict

LogFormat = Literal["auto", "console", "json"]

_encode = msgspec.json.Encoder(enc_hook=repr).encode


# What every line of a request says. One dict costs a fraction of structlog's variable for each.
_context: ContextVar[dict[str, Any]] = ContextVar("log context")


def new_context(**fields: Any) -> dict[str, Any]:
    _context.set(fields)
    return fields


def context() -> dict[str, Any]:
    """Add to it in place."""
    return _context.get({})


class _Lines:
    """A log on a full disk or a closed pipe loses its line, and must not fail the request too."""

    def write(self, line: str) -> None:
        with suppress(OSError):
            sys.stderr.write(line + "\n")

    info = warning = error = write


def _stamped(logger: object, level: str, line: EventDict) -> EventDict:
    return {"timestamp": datetime.now(UTC), "level": level, **context(), **line}


def configure_logging(log_format: LogFormat = "auto", level: str = "info") -> None:
    for_people = log_format == "console" or (log_format == "auto" and sys.stderr.isatty())
    structlog.configure(
        processors=[
            _stamped,
            # A plain traceback: the richer ones print local variables, and so tokens.
            structlog.processors.format_exc_info,
            structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
            if for_people
            else structlog.processors.JSONRenderer(lambda line, **_: _encode(line).decode()),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.getLevelName(level.upper())),
        logger_factory=lambda *_: _Lines(),
        cache_logger_on_first_use=True,
    )
