"""The composition root: the one place where the parts are put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from domain.kernel.unit_of_work import Chance
from service.accounts.invites import Invites
from service.accounts.roster import Roster
from service.accounts.tickets import Tickets
from service.accounts.users import Users
from service.chance import SystemChance
from service.clock import Clock, system_clock
from service.commands.pipeline import Pipeline
from service.delivery.addresses import AddressGuard, Resolver, system_resolver
from service.delivery.dispatcher import WebhookDispatcher
from service.delivery.http_client import HttpClient
from service.delivery.hub import Hub
from service.delivery.webhooks import Webhooks
from service.metrics import Metrics
from service.repository.campaigns import CampaignRepository
from service.repository.checkpoints import Checkpoints
from service.repository.lookups import Lookups
from service.rulesets.library import Library
from service.settings import Settings
from service.store.committer import Committer
from service.store.database import Database
from service.store.long_work import LongWork
from service.store.opening import open_database
from service.throttle import Throttle


@dataclass(frozen=True)
class Services:
    settings: Settings
    database: Database
    lookups: Lookups
    clock: Clock
    chance: Chance
    users: Users
    invites: Invites
    roster: Roster
    library: Library
    campaigns: CampaignRepository
    checkpoints: Checkpoints
    pipeline: Pipeline
    long_work: LongWork
    throttle: Throttle
    tickets: Tickets
    hub: Hub
    hooks: Webhooks
    addresses: AddressGuard
    dispatcher: WebhookDispatcher
    metrics: Metrics


def compose(
    settings: Settings,
    database: Database,
    clock: Clock,
    chance: Chance,
    resolver: Resolver = system_resolver,
) -> Services:
    users, campaigns, library = (
        Users(database, clock),
        CampaignRepository(database),
        Library(database),
    )
    hooks, addresses = Webhooks(database, clock), AddressGuard(settings.webhook_allow, resolver)
    client, metrics = HttpClient(addresses, clock), Metrics()
    committer, lookups = Committer(database, metrics), Lookups(database)
    long_work = LongWork(database, clock)
    return Services(
        settings=settings,
        database=database,
        lookups=lookups,
        clock=clock,
        chance=chance,
        users=users,
        invites=Invites(database, clock, users),
        roster=Roster(database, clock, users),
        library=library,
        campaigns=campaigns,
        checkpoints=Checkpoints(database),
        pipeline=Pipeline(
            database, committer, long_work, lookups, campaigns, library, clock, chance
        ),
        long_work=long_work,
        throttle=Throttle(settings.rate_limit),
        tickets=Tickets(database, clock),
        hub=Hub(database, campaigns, metrics),
        hooks=hooks,
        addresses=addresses,
        dispatcher=WebhookDispatcher(
            hooks, campaigns, client, clock, metrics, settings.webhook_timeout
        ),
        metrics=metrics,
    )


@asynccontextmanager
async def open_services(
    settings: Settings,
    clock: Clock = system_clock,
    chance: Chance | None = None,
    resolver: Resolver = system_resolver,
) -> AsyncIterator[Services]:
    database = await open_database(settings)
    services = compose(settings, database, clock, chance or SystemChance(), resolver)
    try:
        yield services
    finally:
        await services.pipeline.finish()
        await database.close()
