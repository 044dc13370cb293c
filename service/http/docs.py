"""`/openapi.json`, and `/docs` from assets that are installed with the server."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

from litestar import Response, get
from litestar.handlers import HTTPRouteHandler

_PAGE = b"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Scribe API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/docs/swagger.css">
<div id="docs"></div>
<script src="/docs/swagger.js"></script>
<script src="/docs/start.js"></script>
</html>
"""
_START = b"""SwaggerUIBundle({
  url: "/openapi.json", dom_id: "#docs", deepLinking: true, validatorUrl: null,
  docExpansion: "list", defaultModelsExpandDepth: 0,
});
"""
_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


@cache
def _asset(name: str) -> bytes:
    return (files("offapi") / name).read_bytes()


def reference_handlers(openapi_json: Callable[[], bytes]) -> list[HTTPRouteHandler]:
    sources: dict[str, tuple[str, Callable[[], bytes]]] = {
        "/openapi.json": ("application/json", openapi_json),
        "/docs": ("text/html", lambda: _PAGE),
        "/docs/start.js": ("text/javascript", lambda: _START),
        "/docs/swagger.js": ("text/javascript", lambda: _asset("swagger_bundle.js")),
        "/docs/swagger.css": ("text/css", lambda: _asset("swagger_style.css")),
    }

    def handler(path: str) -> HTTPRouteHandler:
        media_type, content = sources[path]

        @get(path, sync_to_thread=True)
        def serve() -> Response[bytes]:
            headers = {"Content-Security-Policy": _POLICY}
            return Response(content(), media_type=media_type, headers=headers)

        return serve

    return [handler(path) for path in sources]
