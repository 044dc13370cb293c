import codecs
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, NamedTuple
from uuid import UUID

from litestar import Response

from domain.campaign.state import CAMPAIGN_ID
from domain.kernel.codes import Code
from domain.kernel.event import Kind
from domain.kernel.refusals import Missing, Refusal
from domain.world.npcs import Npc
from service.accounts.members import member_for, members_of
from service.http import roles
from service.http.handlers.base import Options
from service.http.paths import CAMPAIGN, CHARACTER
from service.http.requests import JSON, ApiRequest
from service.http.responses import etag, lists_etag
from service.http.router import SubjectRouter
from service.queries.entities import aggregate_at
from service.repository.campaign_at import CampaignAt
from service.store.database import Queries
from service.store.tables import campaigns, metadata
from service.store.tables.metadata import MetadataKey, Namespace

router = SubjectRouter(
    "Metadata",
    "Up to 16 KiB of a frontend's own JSON, under its own namespace, on the campaign, a character "
    "or an NPC. It is as secret as that thing, and is never rewound.",
)

OF_CAMPAIGN = CAMPAIGN + "/metadata/{namespace}"
OF_CHARACTER = CHARACTER + "/metadata/{namespace}"
OF_NPC = CAMPAIGN + "/npcs/{npc}/metadata/{namespace}"

_GET: Options = {"produces": {JSON: "Metadata"}}
_PUT: Options = _GET | {
    "accepts": {JSON: "Metadata"},
    "example": {"colour": "teal", "position": [0.25, 0.5]},
    "headers": ("If-Match", "If-None-Match"),
    "other_statuses": (412,),
}
_DELETE: Options = {"status": 204, "headers": ("If-Match",), "other_statuses": (412,)}


class _Slot(NamedTuple):
    """One namespace of one thing, as one request may use it."""

    request: ApiRequest
    campaign_id: UUID
    namespace: str
    kind: Kind = "campaign"
    owner_id: UUID = CAMPAIGN_ID

    @property
    def key(self) -> MetadataKey:
        return MetadataKey(self.campaign_id, self.owner_id, self.namespace)

    async def get(self) -> Response[Any]:
        body = await metadata.get(self.request.services.database, self.key)
        # Afterwards, so that nothing written since its NPC was hidden can have been read.
        await self._require_owner_seen()
        if body is None:
            raise _absent()
        return Response(body, media_type=JSON)

    async def put(self) -> Response[Any]:
        sent = await self.request.read_body(JSON)
        async with self._changing() as (transaction, _):
            body = metadata.checked_json(sent.removeprefix(codecs.BOM_UTF8).strip())
            await metadata.put(transaction, self.key, body)
        return Response(body, media_type=JSON, headers={"ETag": etag(body)})

    async def delete(self) -> None:
        async with self._changing() as (transaction, old):
            if old is None:
                raise _absent()
            await metadata.delete(transaction, self.key)

    async def _require_owner_seen(self) -> None:
        head = await self.request.services.campaigns.current(self.campaign_id)
        now, reader = CampaignAt(head), head.actor(self.request.user)
        if self.kind == "npc":
            await aggregate_at(now, reader, Npc, self.owner_id)
        elif self.kind == "character" and not await now.character(self.owner_id):
            raise Missing("character")

    @asynccontextmanager
    async def _changing(self) -> AsyncIterator[tuple[Queries, bytes | None]]:
        """It locks the campaign's row but leaves its revision, so no command loses its swap."""
        await self._require_owner_seen()
        allow = roles.own_player if self.kind == "character" else roles.gms
        async with self.request.services.database.transaction() as transaction:
            await campaigns.head(transaction, self.campaign_id, lock=True)
            members = await members_of(transaction, self.campaign_id)
            allow(member_for(members, self.request.user), self.owner_id)
            old = await metadata.get(transaction, self.key)
            self._require_preconditions(old)
            yield transaction, old

    def _require_preconditions(self, old: bytes | None) -> None:
        for header, wanted in (("if-match", True), ("if-none-match", False)):
            tags = self.request.headers.get(header)
            if tags is not None and (old is not None and lists_etag(tags, etag(old))) != wanted:
                detail = "The metadata has changed. Read it again, then retry."
                raise Refusal(Code.STALE_METADATA, detail)


def _absent() -> Missing:
    return Missing("metadata", "Nothing is kept in that namespace.")


@router.plain("GET", OF_CAMPAIGN, allow=roles.members, **_GET)
async def get_campaign_metadata(
    request: ApiRequest, campaign: UUID, namespace: Namespace
) -> Response[Any]:
    """Get the campaign's metadata in one namespace."""
    return await _Slot(request, campaign, namespace).get()


@router.plain("PUT", OF_CAMPAIGN, allow=roles.gms, **_PUT)
async def put_campaign_metadata(
    request: ApiRequest, campaign: UUID, namespace: Namespace
) -> Response[Any]:
    """Set the campaign's metadata in one namespace."""
    return await _Slot(request, campaign, namespace).put()


@router.plain("DELETE", OF_CAMPAIGN, allow=roles.gms, **_DELETE)
async def delete_campaign_metadata(
    request: ApiRequest, campaign: UUID, namespace: Namespace
) -> None:
    """Delete the campaign's metadata in one namespace."""
    await _Slot(request, campaign, namespace).delete()


@router.plain("GET", OF_CHARACTER, allow=roles.members, **_GET)
async def get_character_metadata(
    request: ApiRequest, campaign: UUID, character: UUID, namespace: Namespace
) -> Response[Any]:
    """Get a character's metadata in one namespace."""
    return await _Slot(request, campaign, namespace, "character", character).get()


@router.plain("PUT", OF_CHARACTER, allow=roles.players, **_PUT)
async def put_character_metadata(
    request: ApiRequest, campaign: UUID, character: UUID, namespace: Namespace
) -> Response[Any]:
    """Set a character's metadata in one namespace.

    A player may do so only for their own character.
    """
    return await _Slot(request, campaign, namespace, "character", character).put()


@router.plain("DELETE", OF_CHARACTER, allow=roles.players, **_DELETE)
async def delete_character_metadata(
    request: ApiRequest, campaign: UUID, character: UUID, namespace: Namespace
) -> None:
    """Delete a character's metadata in one namespace.

    A player may do so only for their own character.
    """
    await _Slot(request, campaign, namespace, "character", character).delete()


@router.plain("GET", OF_NPC, allow=roles.members, **_GET)
async def get_npc_metadata(
    request: ApiRequest, campaign: UUID, npc: UUID, namespace: Namespace
) -> Response[Any]:
    """Get an NPC's metadata in one namespace."""
    return await _Slot(request, campaign, namespace, "npc", npc).get()


@router.plain("PUT", OF_NPC, allow=roles.gms, **_PUT)
async def put_npc_metadata(
    request: ApiRequest, campaign: UUID, npc: UUID, namespace: Namespace
) -> Response[Any]:
    """Set an NPC's metadata in one namespace."""
    return await _Slot(request, campaign, namespace, "npc", npc).put()


@router.plain("DELETE", OF_NPC, allow=roles.gms, **_DELETE)
async def delete_npc_metadata(
    request: ApiRequest, campaign: UUID, npc: UUID, namespace: Namespace
) -> None:
    """Delete an NPC's metadata in one namespace."""
    await _Slot(request, campaign, namespace, "npc", npc).delete()
