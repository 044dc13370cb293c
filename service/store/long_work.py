"""Work on a whole log, which takes many short transactions: copying one in, and erasing one.

A campaign exists only while it has a row in `campaigns`. A copy adds that row last and an erasure
deletes it first, so each is whole or absent whenever its process dies. In between, the other rows
are held under a lease, and what an expired lease leaves behind is swept away.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from uuid import UUID

import structlog

from service.chance import new_id
from service.clock import Clock
from service.locks import KeyedLocks
from service.store.bulk import BulkWriter
from service.store.database import Database, DuplicateKey, Queries, StoreUnavailable
from service.store.tables import (
    campaigns,
    checkpoints,
    events,
    idempotency_keys,
    sheets,
    snapshots,
    unfinished,
)

LEASE = timedelta(minutes=1)
_SWEEP_SECONDS = 30
_AT_ONCE = 2

# The tables whose rows have no foreign key to cascade along.
_DELETERS = (
    idempotency_keys.delete_some,
    events.delete_some,
    snapshots.delete_some,
    sheets.delete_some,
    checkpoints.delete_some,
)

log = structlog.get_logger()


class HiddenLog:
    """The rows of a campaign that does not exist yet, or does not any more."""

    def __init__(self, writer: BulkWriter, clock: Clock, campaign_id: UUID) -> None:
        self.campaign_id = campaign_id
        self.database = writer.database
        self._writer = writer
        self._clock = clock
        self._holder = new_id()
        self._is_leased = False

    @asynccontextmanager
    async def step(self) -> AsyncIterator[Queries]:
        """One short transaction, which takes or renews the lease."""
        async with self._writer.transaction() as transaction:
            if self._is_leased:
                await self._renew(transaction)
            else:
                expires = self._clock() + LEASE
                await unfinished.insert(transaction, self.campaign_id, self._holder, expires)
            yield transaction
        self._is_leased = True

    async def release(self, transaction: Queries) -> None:
        """In the transaction that adds its row to `campaigns`."""
        await self._renew(transaction)
        await unfinished.delete(transaction, self.campaign_id)

    async def take_over(self) -> bool:
        """Only if its lease has expired."""
        async with self._writer.transaction() as transaction:
            now = self._clock()
            self._is_leased = await unfinished.take_over(
                transaction, self.campaign_id, self._holder, now, now + LEASE
            )
        return self._is_leased

    async def delete(self) -> None:
        """Does nothing without the lease: a log that was released or taken over is not its own."""
        with suppress(_LeaseLost):
            while self._is_leased:
                async with self.step() as transaction:
                    for delete_some in _DELETERS:
                        if await delete_some(transaction, self.campaign_id):
                            break
                    else:
                        await unfinished.delete(transaction, self.campaign_id)
                        return

    async def _renew(self, transaction: Queries) -> None:
        expires = self._clock() + LEASE
        if not await unfinished.renew(transaction, self.campaign_id, self._holder, expires):
            raise _LeaseLost("The copy stood still for so long that it was cleared away.")


class _LeaseLost(StoreUnavailable):
    pass


class LongWork:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._writer = BulkWriter(database)
        self._clock = clock
        self._places = asyncio.Semaphore(_AT_ONCE)
        self._users = KeyedLocks()

    @asynccontextmanager
    async def turn(self, user_id: UUID) -> AsyncIterator[None]:
        """For work that holds a whole campaign in memory. A user has one place in the queue."""
        async with self._users[user_id], self._places:
            yield

    @asynccontextmanager
    async def staging(self, campaign_id: UUID) -> AsyncIterator[HiddenLog]:
        """A new log, which is deleted if the work on it fails before its release."""
        hidden = self._hidden(campaign_id)
        try:
            yield hidden
        except Exception:
            with suppress(StoreUnavailable):
                await hidden.delete()
            raise

    async def erase(self, campaign_id: UUID) -> None:
        """The only time that a campaign's events are deleted."""
        hidden = self._hidden(campaign_id)
        # Another request has begun to erase it.
        with suppress(DuplicateKey):
            async with hidden.step() as transaction:
                # An append in flight either finishes before this or loses its swap.
                await campaigns.delete(transaction, campaign_id)
        await hidden.delete()

    async def sweep(self) -> None:
        """Deletes what a process that died, or lost the store, has left behind."""
        for campaign_id in await unfinished.expired(self._writer.database, self._clock()):
            hidden = self._hidden(campaign_id)
            if await hidden.take_over():
                await hidden.delete()
                log.info("cleared away an unfinished copy or erasure", campaign=str(campaign_id))

    @asynccontextmanager
    async def sweeping(self) -> AsyncIterator[None]:
        sweeper = asyncio.create_task(self._keep_sweeping())
        try:
            yield
        finally:
            sweeper.cancel()
            await asyncio.wait([sweeper])

    async def _keep_sweeping(self) -> None:
        while True:
            with suppress(StoreUnavailable):
                await self.sweep()
            await asyncio.sleep(_SWEEP_SECONDS)

    def _hidden(self, campaign_id: UUID) -> HiddenLog:
        return HiddenLog(self._writer, self._clock, campaign_id)
