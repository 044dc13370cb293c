"""A `%2F` in a path is part of a name, though the server has decoded it before any routing."""

from collections.abc import Awaitable
from urllib.parse import unquote

from litestar.enums import ScopeType
from litestar.types import ASGIApp, Receive, Scope, Send

# The full-width slash, which a name's lookup reads as a plain one.
_SLASH_WITHIN_A_NAME = "\uff0f"


def with_whole_segments(app: ASGIApp) -> ASGIApp:
    """Or else `characters/Pip%2Fdeath`, built from what someone typed, would be another route."""

    def serve(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == ScopeType.HTTP and b"%2f" in scope["raw_path"].lower():
            segments = map(unquote, scope["raw_path"].decode(errors="replace").split("/"))
            scope["path"] = "/".join(each.replace("/", _SLASH_WITHIN_A_NAME) for each in segments)
        return app(scope, receive, send)

    return serve
