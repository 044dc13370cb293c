"""The console: one page at `/`, and its modules and styles under `/console/`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath

from litestar import Response, Router, route
from litestar.exceptions import NotFoundException

from service.http.requests import AnyRequest
from service.http.responses import READ_METHODS, lists_etag

_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
# With Trusted Types required and no policy allowed, the browser parses no string as HTML.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",
}


@dataclass(frozen=True)
class _Asset:
    content: bytes
    media_type: str
    etag: str


def _walk(folder: Traversable, path: str) -> Iterator[tuple[str, _Asset]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{path}/{entry.name}")
        elif media_type := _MEDIA_TYPES.get(PurePosixPath(entry.name).suffix):
            content = entry.read_bytes()
            etag = f'"{sha256(content).hexdigest()[:32]}"'
            yield f"{path}/{entry.name}", _Asset(content, media_type, etag)


@cache
def _assets() -> dict[str, _Asset]:
    """By URL path. A request only ever picks from these, so it cannot name another file."""
    assets = dict(_walk(files("service") / "console", "/console"))
    assets["/"] = assets.pop("/console/index.html")
    return assets


# Litestar's static files would serve the whole folder, and never answer 304.
@route(["/", "/console/{asset:path}"], http_method=READ_METHODS)
async def get_asset(request: AnyRequest) -> Response[bytes]:
    asset = _assets().get(request.scope["path"])
    if asset is None:
        raise NotFoundException
    headers = _HEADERS | {"ETag": asset.etag}
    if lists_etag(request.headers.get("If-None-Match", ""), asset.etag):
        return Response(b"", status_code=304, media_type=asset.media_type, headers=headers)
    return Response(asset.content, media_type=asset.media_type, headers=headers)


router = Router("/", route_handlers=[get_asset])
