from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from hashlib import sha256
from uuid import UUID

from litestar.response import Stream

from domain.kernel.values import Name, Request, Seq
from service.http import guards
from service.http.calls import JSON, Call
from service.http.operations import C
from service.http.routes.campaigns import require_host
from service.http.routing import Routes
from service.http.serving import Source, View
from service.queries.points import Point, moment_at
from service.transfer.copying import Copy, fork_of, import_of
from service.transfer.format import MAX_EXPORT, MEDIA_TYPE, export
from service.transfer.spooling import spool

routes = Routes("Copies", "Forks, exports and imports. Each keeps every id and every hash.")

_ALSO_ACCEPTED = ("application/jsonl", "application/octet-stream", "text/plain", JSON)


class Fork(Request):
    """Without `at`, the fork begins at the present."""

    name: Name
    at: Seq | None = None


@routes.copy(
    C + "/forks",
    guards.gms,
    example={"name": "What if Pip had lived"},
    yields={"campaign": "/result/id"},
)
@asynccontextmanager
async def fork_campaign(call: Call, campaign: UUID, body: Fork) -> AsyncIterator[Source]:
    """Make a new campaign from the log up to a point, with the caller as its only member."""

    async def read() -> Copy:
        head = await call.services.campaigns.current(campaign)
        return await fork_of(await moment_at(head, Point(at=body.at)), body.name)

    yield Source(read)


@routes.read(C + "/export", guards.gms, produces={MEDIA_TYPE: None})
def export_campaign(view: View) -> Stream:
    """Export the log, rules and secrets included, as JSON Lines. It holds no tokens or members."""
    disposition = f'attachment; filename="scribe-{view.moment.head.id}.jsonl"'
    headers = {"Content-Disposition": disposition}
    return Stream(export(view.moment), media_type=MEDIA_TYPE, headers=headers)


@routes.copy(
    "/v1/campaigns/import",
    None,
    accepts={MEDIA_TYPE: None, "application/octet-stream": None},
    yields={"campaign": "/result/id"},
)
@asynccontextmanager
async def import_campaign(call: Call) -> AsyncIterator[Source]:
    """Make a new campaign from an export of up to 256 MiB, whole or not at all.

    For the owner, and the users whom the owner added. Its characters wait for players.
    """
    require_host(call)
    call.require_media_type(MEDIA_TYPE, *_ALSO_ACCEPTED)
    digest = sha256()
    with spool() as file:
        async for chunk in call.chunks(MAX_EXPORT):
            file.write(chunk)
            digest.update(chunk)
        yield Source(lambda: import_of(file), digest.digest())
