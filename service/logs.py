"""The log, on standard error: for people on a terminal, and as JSON Lines anywhere else."""

import logging
import sys
from contextlib import suppress
from typing import Literal

import msgspec
import structlog

LogFormat = Literal["auto", "console", "json"]

_encode = msgspec.json.Encoder(enc_hook=repr).encode


class _Lines:
    """A log on a full disk or a closed pipe loses its line, and must not fail the request too."""

    def write(self, line: str) -> None:
        with suppress(OSError):
            sys.stderr.write(line + "\n")

    info = warning = error = write


def configure_logging(log_format: LogFormat = "auto", level: str = "info") -> None:
    for_people = log_format == "console" or (log_format == "auto" and sys.stderr.isatty())
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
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
