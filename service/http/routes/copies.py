from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from hashlib import sha256
from uuid import UUID

from litestar.response import Stream

from domain.kernel.values import MAX_SEQ, Name, Request, Seq
from service.http import roles
from service.http.handlers.command import CopySource
from service.http.handlers.read import ReadContext
from service.http.paths import CAMPAIGN
from service.http.requests import JSON, ApiRequest
from service.http.responses import etag
from service.http.router import SubjectRouter
from service.http.routes.campaigns import require_host
from service.queries.points import Point, resolve_point
from service.store.long_work import HiddenLog
from service.store.records import encode
from service.transfer.copying import LogCopy, fork_of, import_of
from service.transfer.format import MAX_EXPORT, MEDIA_TYPE, export
from service.transfer.metadata import metadata_for_copy
from service.transfer.spooling import spooled

router = SubjectRouter("Copies", "Forks, exports and imports. Each keeps every id and every hash.")

_ALSO_ACCEPTED = ("application/jsonl", "application/octet-stream", "text/plain", JSON)


class Fork(Request):
    """Without `at`, the fork begins at the present."""

    name: Name
    at: Seq | None = None


@router.copy(
    CAMPAIGN + "/forks",
    allow=roles.gms,
    token="in-person",
    status=201,
    example={"name": "What if Pip had lived"},
    yields={"campaign": "/result/id"},
)
@asynccontextmanager
async def fork_campaign(
    request: ApiRequest, campaign: UUID, body: Fork
) -> AsyncIterator[CopySource]:
    """Make a new campaign from the log up to a point, with the caller as its only member."""

    async def fork(target: HiddenLog | None) -> LogCopy:
        head = await request.services.campaigns.readable(campaign, body.at or MAX_SEQ)
        return await fork_of(await resolve_point(head, Point(at=body.at)), body.name, target)

    yield CopySource(fork)


@router.read(CAMPAIGN + "/export", allow=roles.gms, produces={MEDIA_TYPE: None})
async def export_campaign(context: ReadContext) -> Stream:
    """Export the log, rules, secrets and metadata as JSON Lines, without tokens or members."""
    # Checked first, since an answer that has begun can only break off.
    await context.as_of.log.require_intact(context.as_of.seq)
    disposition = f'attachment; filename="scribe-{context.as_of.head.id}.jsonl"'
    headers = {"Content-Disposition": disposition}
    if entries := await metadata_for_copy(context.as_of):
        headers["ETag"] = etag(encode(entries))
    return Stream(export(context.as_of), media_type=MEDIA_TYPE, headers=headers)


@router.copy(
    "/v1/campaigns/import",
    status=201,
    accepts={MEDIA_TYPE: None, "application/octet-stream": None},
    yields={"campaign": "/result/id"},
)
@asynccontextmanager
async def import_campaign(request: ApiRequest) -> AsyncIterator[CopySource]:
    """Make a new campaign from an export of up to 256 MiB, whole or not at all.

    For the owner, and the users whom the owner added. Its characters wait for players.
    """
    require_host(request)
    request.require_media_type(MEDIA_TYPE, *_ALSO_ACCEPTED)
    digest = sha256()

    async def digested() -> AsyncIterator[bytes]:
        async for chunk in request.chunks(MAX_EXPORT):
            digest.update(chunk)
            yield chunk

    async with spooled(digested()) as file:
        yield CopySource(partial(import_of, file), digest.digest())
