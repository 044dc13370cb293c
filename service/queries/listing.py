"""A campaign as lists show it, however damaged it is."""

from contextlib import suppress
from uuid import UUID

from domain.campaign.setup import CreatedCampaign
from domain.campaign.state import Settings
from projections.campaign import CampaignView
from service.accounts.users import User
from service.queries.entities import campaign_view_at
from service.repository.campaign_at import CampaignAt
from service.repository.campaigns import CampaignRepository
from service.store.database import Database
from service.store.tables import campaigns
from service.store.tables.events import DamagedLog, Log

_NAMELESS = "A damaged campaign"


async def listed_campaign(
    database: Database, repository: CampaignRepository, campaign_id: UUID, user: User
) -> CampaignView:
    """As it is now or, if that cannot be loaded, as it was before the damage."""
    try:
        head = await repository.readable(campaign_id)
    except DamagedLog:
        return _blank(campaign_id, await _first_name(Log(database, campaign_id)))
    return await campaign_view_at(CampaignAt(head), head.actor(user))


async def _first_name(log: Log) -> str:
    row = await campaigns.get(log.database, log.campaign_id)
    if row and row.alias:
        return row.alias
    with suppress(DamagedLog):
        if isinstance(founding := (await log.entry(1)).data, CreatedCampaign):
            return founding.name
    return _NAMELESS


def _blank(campaign_id: UUID, name: str) -> CampaignView:
    return CampaignView(
        id=campaign_id,
        name=name,
        ruleset="",
        ruleset_version=0,
        settings=Settings(),
        session=None,
        sessions=0,
        scenes=(),
        characters=(),
        attributes={},
        attribute_bounds={},
        damaged=True,
    )
