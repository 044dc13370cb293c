"""`/openapi.json`, and `/docs` from assets that are installed with the server."""

from functools import cache
from importlib.resources import files

from litestar import Response, Router, route
from litestar.datastructures import State

from service.http.responses import READ_METHODS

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
  docExpansion: "list", defaultModelsExpandDepth: 0, filter: true,
});
"""
_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


@cache
def _asset(name: str) -> bytes:
    return (files("offapi") / name).read_bytes()


def _response(content: bytes, media_type: str) -> Response[bytes]:
    return Response(content, media_type=media_type, headers={"Content-Security-Policy": _POLICY})


@route("/openapi.json", http_method=READ_METHODS, sync_to_thread=True)
def get_document(state: State) -> Response[bytes]:
    return _response(state["openapi_json"](), "application/json")


@route("/docs", http_method=READ_METHODS)
async def get_page() -> Response[bytes]:
    return _response(_PAGE, "text/html")


@route("/docs/start.js", http_method=READ_METHODS)
async def get_start_script() -> Response[bytes]:
    return _response(_START, "text/javascript")


@route("/docs/swagger.js", http_method=READ_METHODS, sync_to_thread=True)
def get_swagger_script() -> Response[bytes]:
    return _response(_asset("swagger_bundle.js"), "text/javascript")


@route("/docs/swagger.css", http_method=READ_METHODS, sync_to_thread=True)
def get_swagger_style() -> Response[bytes]:
    return _response(_asset("swagger_style.css"), "text/css")


router = Router(
    "/",
    route_handlers=[
        get_document,
        get_page,
        get_start_script,
        get_swagger_script,
        get_swagger_style,
    ],
)
