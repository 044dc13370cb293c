"""Adding the sample campaigns to a store, each once."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any, NamedTuple, cast
from uuid import UUID

from httpx import ASGITransport, AsyncClient

from domain.campaign.setup import CreatedCampaign
from service.accounts.members import campaigns_of
from service.composition import Services, compose
from service.demo import drowned_bell, puddlewick
from service.demo.stage import LoadedDice, Stage, StoryClock
from service.http.app import create_api
from service.reference.openapi import openapi_json
from service.store.tables.events import DamagedLog, Log

_CAMPAIGNS_SEARCHED = 1000


class Samples(NamedTuple):
    blorbs: UUID
    dungeon_world: UUID


async def ensure_samples(services: Services, owner_token: str) -> Samples:
    present = await _owners_campaigns(services)
    if puddlewick.NAME in present and drowned_bell.NAME in present:
        return Samples(present[puddlewick.NAME], present[drowned_bell.NAME])
    evening = services.clock().replace(hour=19, minute=0, second=0, microsecond=0)
    dice, clock = LoadedDice(), StoryClock(evening)
    staged = compose(replace(services.settings, rate_limit=0), services.database, clock, dice)
    transport = ASGITransport(cast(Any, create_api(staged, openapi_json)))
    async with AsyncClient(
        transport=transport, base_url="http://scribe", trust_env=False
    ) as client:

        async def ensure(
            name: str, play: Callable[[Stage, str], Awaitable[str]], days: int
        ) -> UUID:
            if name in present:
                return present[name]
            clock.now = evening - timedelta(days=days)
            return UUID(await play(Stage(client, dice, clock), owner_token))

        return Samples(
            blorbs=await ensure(puddlewick.NAME, puddlewick.play, days=21),
            dungeon_world=await ensure(drowned_bell.NAME, drowned_bell.play, days=10),
        )


async def _owners_campaigns(services: Services) -> dict[str, UUID]:
    """The first that was founded under each name, as a fork has its origin's founding."""
    owner = await services.users.owner()
    found: dict[str, UUID] = {}
    for each in await campaigns_of(services.database, owner.id, UUID(int=0), _CAMPAIGNS_SEARCHED):
        with suppress(DamagedLog):
            founding: CreatedCampaign = (await Log(services.database, each).entry(1)).data
            found.setdefault(founding.name, each)
    return found
