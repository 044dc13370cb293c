"""The metadata that goes with a fork, an export or an import."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from domain.kernel.aggregate import Aggregate
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from service.repository.campaign_at import CampaignAt
from service.store.tables import metadata
from service.store.tables.metadata import MetadataEntry


async def metadata_for_copy(campaign: CampaignAt) -> tuple[MetadataEntry, ...]:
    """As it is now, for all that the log has up to this point: an undo may bring a thing back."""
    entries = await metadata.entries_in(campaign.log.database, campaign.head.id)
    if campaign.seq == campaign.head.seq:
        return tuple(entries)
    return tuple([each for each in entries if await campaign.snapshot(each.owner_id)])


def require_importable(
    entries: Sequence[MetadataEntry], aggregates: Mapping[UUID, Aggregate[Any]]
) -> None:
    """It is held to all that a `PUT` is."""
    if len({(each.owner_id, each.namespace) for each in entries}) < len(entries):
        raise Refusal(Code.INVALID_EXPORT, "One thing has two entries of metadata in a namespace.")
    for each in entries:
        owner = aggregates.get(each.owner_id)
        if owner is None or owner.KIND not in ("campaign", "character", "npc"):
            detail = f"There is metadata for {each.owner_id}, which is no character or NPC here."
            raise Refusal(Code.INVALID_EXPORT, detail)
    bodies = [(each.owner_id, metadata.checked_json(each.json.encode())) for each in entries]
    metadata.require_within_limits([(owner_id, len(body)) for owner_id, body in bodies])
