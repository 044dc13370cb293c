"""What differs between two points."""

from uuid import UUID

from domain.kernel.actors import Actor
from projections import changes
from projections.sheet import Sheet
from service.pacing import paced
from service.queries.entities import campaign_view_at
from service.repository.campaign_at import CampaignAt


async def diff_between(start: CampaignAt, end: CampaignAt, reader: Actor) -> changes.Diff:
    fields_at = [
        changes.campaign_fields(await campaign_view_at(each, reader)) for each in (start, end)
    ]
    old, new = await sheets_at(start), await sheets_at(end)
    return changes.Diff(
        from_=start.seq,
        to=end.seq,
        campaign=tuple(changes.differences(*fields_at)),
        sheets=tuple([each async for each in paced(changes.sheet_diffs(old, new))]),
    )


async def sheets_at(campaign: CampaignAt) -> dict[UUID, Sheet]:
    return {each: await campaign.sheet(each) for each in await campaign.characters()}
