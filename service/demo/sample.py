"""Adding the sample campaign to a store, once."""

from dataclasses import replace
from datetime import timedelta
from typing import Any, cast
from uuid import UUID

from httpx import ASGITransport, AsyncClient

from domain.campaign.setup import CreatedCampaign
from service.accounts.members import campaigns_of
from service.composition import Services, compose
from service.demo import puddlewick
from service.demo.stage import LoadedDice, Stage, StoryClock
from service.http.app import create_api
from service.reference.openapi import openapi_json
from service.store.tables.events import Log

_CAMPAIGNS_SEARCHED = 1000


async def ensure_sample(services: Services, owner_token: str) -> UUID:
    owner = await services.users.owner()
    for each in await campaigns_of(services.database, owner.id, UUID(int=0), _CAMPAIGNS_SEARCHED):
        founding: CreatedCampaign = (await Log(services.database, each).entry(1)).data
        if founding.name == puddlewick.NAME:
            return each
    evening = services.clock().replace(hour=19, minute=0, second=0, microsecond=0)
    dice, clock = LoadedDice(), StoryClock(evening - timedelta(weeks=3))
    staged = compose(replace(services.settings, rate_limit=0), services.database, clock, dice)
    transport = ASGITransport(cast(Any, create_api(staged, openapi_json)))
    async with AsyncClient(
        transport=transport, base_url="http://scribe", trust_env=False
    ) as client:
        return UUID(await puddlewick.play(Stage(client, dice, clock), owner_token))
