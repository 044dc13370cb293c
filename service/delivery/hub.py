"""The campaigns that somebody is following, kept current for all their followers at once."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

import structlog
from cachetools import LRUCache

from domain.kernel.refusals import Missing
from service.accounts.members import Members, playing_only
from service.delivery.frames import CommandFrames, commands_after
from service.metrics import Metrics
from service.repository.campaign_at import CampaignAt
from service.repository.campaigns import CampaignHead, CampaignRepository
from service.store.database import Database, StoreUnavailable
from service.store.tables.campaigns import revisions
from service.store.tables.events import DamagedLog

# This process's own commits arrive at once. Other processes' are polled for, which works
# behind any connection pooler and costs their writes nothing.
_POLL_SECONDS = 0.05
_SHARED_BATCHES = 4

log = structlog.get_logger()


class Feed:
    """`changed` is set, and replaced, whenever `head` is. `head` is None once the feed ends.

    `members` is replaced only when it differs, so a follower can compare it by identity.
    """

    def __init__(self, head: CampaignHead) -> None:
        self.head: CampaignHead | None = head
        self.members = _members_at(head)
        self.changed = asyncio.Event()
        self.followers = 0
        self._batches: LRUCache[int, asyncio.Task[list[CommandFrames]]] = LRUCache(_SHARED_BATCHES)

    def advance(self, head: CampaignHead | None) -> None:
        if self.head and (head is None or head.revision > self.head.revision):
            self.head = head
            if head and (members := _members_at(head)) != self.members:
                self.members = members
            changed, self.changed = self.changed, asyncio.Event()
            changed.set()

    async def after(self, head: CampaignHead, seq: int) -> list[CommandFrames]:
        """Followers at the same `seq` share one read."""
        if seq not in self._batches:
            self._batches[seq] = asyncio.create_task(commands_after(CampaignAt(head), seq))
        try:
            return await asyncio.shield(self._batches[seq])
        except Exception:
            self._batches.pop(seq, None)
            raise


def _members_at(head: CampaignHead) -> Members:
    seats = (head.aggregates.get(each) for m in head.members.values() for each in m.characters)
    existing = {seat.id for seat in seats if seat and seat.state and not seat.state.removed}
    return {user: playing_only(existing, member) for user, member in head.members.items()}


class Hub:
    def __init__(self, database: Database, campaigns: CampaignRepository, metrics: Metrics) -> None:
        self._metrics = metrics
        self._database = database
        self._campaigns = campaigns
        self._feeds: dict[UUID, Feed] = {}
        self._polling: asyncio.Task[None] | None = None
        self._closed = False
        campaigns.watchers.append(self._on_new_head)

    @contextmanager
    def follow(self, head: CampaignHead) -> Iterator[Feed]:
        feed = self._feeds.setdefault(head.id, Feed(head))
        feed.advance(None if self._closed else head)
        if self._polling is None or self._polling.done():
            self._polling = asyncio.create_task(self._poll())
        feed.followers += 1
        try:
            with self._metrics.streams.track_inprogress():
                yield feed
        finally:
            feed.followers -= 1
            if not feed.followers:
                del self._feeds[head.id]

    def close(self) -> None:
        """Ends every stream, which a server's shutdown would otherwise wait for."""
        self._closed = True
        for feed in self._feeds.values():
            feed.advance(None)
        if self._polling:
            self._polling.cancel()

    def _on_new_head(self, head: CampaignHead) -> None:
        if feed := self._feeds.get(head.id):
            feed.advance(head)

    async def _poll(self) -> None:
        while self._feeds and not self._closed:
            with suppress(StoreUnavailable):
                feeds = dict(self._feeds)
                stored = await revisions(self._database, list(feeds))
                behind = (
                    self._catch_up(campaign_id, feed)
                    for campaign_id, feed in feeds.items()
                    if feed.head and stored.get(campaign_id) != feed.head.revision
                )
                await asyncio.gather(*behind)
            await asyncio.sleep(_POLL_SECONDS)

    async def _catch_up(self, campaign_id: UUID, feed: Feed) -> None:
        try:
            feed.advance(await self._campaigns.current(campaign_id))
        except Missing:
            feed.advance(None)
        except (DamagedLog, LookupError, ValueError):
            # One damaged campaign must not stop the polling for all the others.
            log.exception("cannot follow a campaign", campaign=str(campaign_id))
            feed.advance(None)
