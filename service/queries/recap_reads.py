"""The reads behind one session's recap. Each is made once, however many audiences are told."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Hashable, Iterable
from typing import Any, TypeVar, cast
from uuid import UUID

from domain.campaign.state import Scene
from domain.history.envelope import AnyEntry
from domain.kernel.aggregate import Snapshot
from domain.rules.ruleset import Ruleset
from service.queries import entities
from service.queries.recap_index import RecapIndex
from service.repository.campaign_at import CampaignAt
from service.repository.story import Story

T = TypeVar("T")

# In events. Each further stretch that is searched is this many times as long.
_FIRST_STRETCH = 512
_WIDENING = 4


class RecapReads:
    """Nothing here is filtered for secrets.

    `relied_on` gathers the ids of the things and scenes that were read as they now are.
    """

    def __init__(self, campaign: CampaignAt, index: RecapIndex) -> None:
        self.campaign = campaign
        self.index = index
        self.relied_on: set[UUID] = set()
        self._made: dict[Hashable, object] = {}
        self._scenes: dict[UUID, Scene] = {}

    @classmethod
    async def of(cls, campaign: CampaignAt) -> "RecapReads":
        return cls(campaign, await RecapIndex.of(campaign.log, campaign.saved_upto))

    async def _once(self, key: Hashable, read: Callable[[], Awaitable[T]]) -> T:
        if key not in self._made:
            self._made[key] = await read()
        return cast(T, self._made[key])

    async def now(self, thing_id: UUID) -> Snapshot[Any] | None:
        # A character changes at every move, and in ways that no earlier session tells.
        if thing_id not in self.campaign.head.aggregates:
            self.relied_on.add(thing_id)
        return await self.campaign.snapshot(thing_id)

    async def last(self, thing_id: UUID) -> Snapshot[Any] | None:
        """As it now is or, if it was removed, as it last was."""
        snapshot = await self.now(thing_id)
        if snapshot and snapshot.state is None and snapshot.tip:
            last = await self._once(thing_id, lambda: self.campaign.last_snapshot(thing_id))
            return last or snapshot
        return snapshot

    async def as_told(self, aggregate_id: UUID, seq: int) -> Snapshot[Any] | None:
        story = await Story.of(self.campaign)
        return await self._once((aggregate_id, seq), lambda: story.snapshot(aggregate_id, seq))

    async def rules_at(self, seq: int) -> Ruleset:
        return await self._once(seq, self.campaign.at(seq).rules)

    async def scenes(self, ids: Iterable[UUID | None]) -> dict[UUID, Scene]:
        wanted = set(filter(None, ids))
        self.relied_on |= wanted
        self._scenes |= await entities.scenes_at(self.campaign, wanted - self._scenes.keys())
        return {key: self._scenes[key] for key in sorted(wanted) if key in self._scenes}

    async def plays(self, ids: Iterable[UUID | None]) -> list[list[AnyEntry]]:
        keys = tuple(sorted({str(each) for each in ids}))
        return list((await self._once(keys, lambda: self.campaign.correlated(keys))).values())

    async def events(
        self, aggregate_id: UUID, types: Collection[str], after: int = 0, upto: int | None = None
    ) -> list[AnyEntry]:
        async def read() -> list[AnyEntry]:
            live = self.campaign.live(after, upto, types=types, aggregate=aggregate_id)
            return [entry async for entry in live]

        return await self._once((aggregate_id, after, upto, *types), read)

    async def latest_first(
        self, aggregate_id: UUID, types: Collection[str], upto: int
    ) -> AsyncIterator[AnyEntry]:
        """In stretches, since a store asked for a rare event looks through all the others."""
        length = _FIRST_STRETCH
        while upto > 0:
            after = max(0, upto - length)
            for entry in reversed(await self.events(aggregate_id, types, after, upto)):
                yield entry
            upto, length = after, length * _WIDENING
