"""The campaigns that somebody is following, kept current for all their followers at once."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

import structlog
from cachetools import LRUCache

from domain.refusals import Missing
from service.delivery.frames import Announcement, announcements
from service.history.moment import Moment
from service.history.worlds import World, Worlds
from service.metrics import Metrics
from service.store.database import Database, StoreUnavailable

# This process's own commits arrive at once. Other processes' are polled for, which works
# behind any connection pooler and costs their writes nothing.
_POLL_SECONDS = 0.05
_SHARED_BATCHES = 4

log = structlog.get_logger()


class Feed:
    """`changed` is set, and replaced, whenever `world` is. `world` is None once the feed ends."""

    def __init__(self, world: World) -> None:
        self.world: World | None = world
        self.changed = asyncio.Event()
        self.followers = 0
        self._batches: LRUCache[int, asyncio.Task[list[Announcement]]] = LRUCache(_SHARED_BATCHES)

    def advance(self, world: World | None) -> None:
        if self.world and (world is None or world.revision > self.world.revision):
            self.world = world
            changed, self.changed = self.changed, asyncio.Event()
            changed.set()

    async def after(self, world: World, seq: int) -> list[Announcement]:
        """Followers who are level with each other share one read."""
        if seq not in self._batches:
            self._batches[seq] = asyncio.create_task(announcements(Moment(world), seq))
        try:
            return await asyncio.shield(self._batches[seq])
        except Exception:
            self._batches.pop(seq, None)
            raise


class Hub:
    def __init__(self, database: Database, worlds: Worlds, metrics: Metrics) -> None:
        self._metrics = metrics
        self._database = database
        self._worlds = worlds
        self._feeds: dict[UUID, Feed] = {}
        self._polling: asyncio.Task[None] | None = None
        self._closed = False
        worlds.watchers.append(self._notice)

    @contextmanager
    def follow(self, world: World) -> Iterator[Feed]:
        feed = self._feeds.setdefault(world.id, Feed(world))
        feed.advance(None if self._closed else world)
        if self._polling is None or self._polling.done():
            self._polling = asyncio.create_task(self._poll())
        feed.followers += 1
        try:
            with self._metrics.streams.track_inprogress():
                yield feed
        finally:
            feed.followers -= 1
            if not feed.followers:
                del self._feeds[world.id]

    def close(self) -> None:
        """Ends every stream, which a server's shutdown would otherwise wait for."""
        self._closed = True
        for feed in self._feeds.values():
            feed.advance(None)
        if self._polling:
            self._polling.cancel()

    def _notice(self, world: World) -> None:
        if feed := self._feeds.get(world.id):
            feed.advance(world)

    async def _poll(self) -> None:
        sql = f"SELECT id, revision FROM campaigns WHERE id {self._database.dialect.one_of('$1')}"
        while self._feeds and not self._closed:
            with suppress(StoreUnavailable):
                feeds = dict(self._feeds)
                revisions = {row[0]: row[1] for row in await self._database.fetch(sql, list(feeds))}
                behind = (
                    self._catch_up(campaign_id, feed)
                    for campaign_id, feed in feeds.items()
                    if feed.world and revisions.get(campaign_id) != feed.world.revision
                )
                await asyncio.gather(*behind)
            await asyncio.sleep(_POLL_SECONDS)

    async def _catch_up(self, campaign_id: UUID, feed: Feed) -> None:
        try:
            feed.advance(await self._worlds.current(campaign_id))
        except Missing:
            feed.advance(None)
        except (LookupError, ValueError):
            # One damaged campaign must not stop the polling for all the others.
            log.exception("cannot follow a campaign", campaign=str(campaign_id))
            feed.advance(None)
