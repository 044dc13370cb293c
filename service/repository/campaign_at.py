"""A campaign at one `seq`, loaded only as far as a reader asks."""

from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from functools import partial
from typing import Any
from uuid import UUID

from domain.campaign.state import CAMPAIGN_ID, CampaignState
from domain.character.state import CharacterState
from domain.history.envelope import AnyEntry
from domain.history.timeline import Jump, Retraction, Timeline
from domain.kernel.aggregate import Snapshot
from domain.kernel.event import Retracted, Rewound
from domain.kernel.refusals import Missing
from domain.rules.ruleset import Ruleset
from projections.sheet import Sheet
from service.pacing import computed, give_way
from service.repository.campaigns import CampaignHead
from service.repository.loading import load, load_rules
from service.store.records import correlation_key_of

# So many take as long to put in a timeline as one event does to tell.
_REVISIONS_TO_AN_EVENT = 20


class CampaignAt:
    """For a receipt, `unsaved` and `touched` are a command's uncommitted events and snapshots."""

    def __init__(
        self,
        head: CampaignHead,
        seq: int | None = None,
        unsaved: Sequence[AnyEntry] = (),
        touched: Iterable[Snapshot[Any]] = (),
    ) -> None:
        self.head = head
        self.log = head.log
        self.seq = head.seq if seq is None else seq
        self.unsaved = unsaved
        self.saved_upto = self.seq - len(unsaved)
        self._loaded: dict[UUID, Snapshot[Any] | None] = {
            snapshot.id: snapshot for snapshot in touched
        }
        self._rules: Ruleset | None = None
        self._timeline: tuple[int, Timeline] | None = None
        # What its readers have worked out from it, by type, for the next to use.
        self.memo: dict[type, Any] = {}

    def at(self, seq: int) -> "CampaignAt":
        return self if seq == self.seq else CampaignAt(self.head, seq)

    async def snapshot(self, aggregate_id: UUID) -> Snapshot[Any] | None:
        at_head = self.head.aggregates.get(aggregate_id) or self.head.recent_npcs.get(aggregate_id)
        if at_head and at_head.seq <= self.seq:
            return at_head
        if at_head and at_head.first_seq > self.seq:
            return None
        if aggregate_id not in self._loaded:
            self._loaded[aggregate_id] = await load(self.log, aggregate_id, self.saved_upto)
        return self._loaded[aggregate_id]

    async def last_snapshot(self, aggregate_id: UUID) -> Snapshot[Any] | None:
        """As it is or, if it is not there, as it last was."""
        snapshot = await self.snapshot(aggregate_id)
        while snapshot and snapshot.state is None and snapshot.seq:
            snapshot = await self.at((snapshot.tip or snapshot.seq) - 1).snapshot(aggregate_id)
        return snapshot

    async def state(self) -> CampaignState:
        snapshot = await self.snapshot(CAMPAIGN_ID)
        if snapshot is None or snapshot.state is None:
            raise Missing("campaign")
        state: CampaignState = snapshot.state
        return state

    async def rules(self) -> Ruleset:
        if self._rules is None:
            adopted_at = (await self.state()).rules_seq
            unchanged = adopted_at == self.head.campaign.rules_seq
            self._rules = self.head.rules if unchanged else await load_rules(self.log, adopted_at)
        return self._rules

    async def character(
        self, character_id: UUID, *, or_removed: bool = False
    ) -> CharacterState | None:
        known = self.head.aggregates.get(character_id)
        snapshot = (
            await self.snapshot(character_id) if known and known.kind == "character" else None
        )
        state = snapshot.state if snapshot else None
        return state if state and (or_removed or not state.removed) else None

    async def characters(self, *, or_removed: bool = False) -> dict[UUID, CharacterState]:
        """Those that exist at this point, oldest first. `or_removed` is for telling the past."""
        ever = sorted(self.head.aggregates.values(), key=lambda snapshot: snapshot.first_seq)
        found = [(each.id, await self.character(each.id, or_removed=or_removed)) for each in ever]
        return {each: state for each, state in found if state}

    async def sheet(self, character_id: UUID, *, or_removed: bool = False) -> Sheet:
        state = await self.character(character_id, or_removed=or_removed)
        if state is None:
            raise Missing("character")
        await give_way()
        return self.head.sheets.render(character_id, state, await self.rules())

    async def timeline(self, since: int = 0) -> Timeline:
        """Says which events are live. It can be trusted only for those after `since`."""
        if self._timeline:
            reach, timeline = self._timeline
            if reach <= since:
                return timeline
            # Twice as far back each time, or a reader going backwards would build many.
            since = max(0, min(since, 2 * reach - self.seq))
        revisions = await self.log.revisions(since, self.saved_upto)
        jumps = (each for each in revisions if isinstance(each, Jump))
        retractions = (each for each in revisions if isinstance(each, Retraction))
        build = partial(Timeline, jumps, self.seq, retractions)
        timeline = await computed(build, len(revisions) // _REVISIONS_TO_AN_EVENT)
        self._timeline = since, timeline
        return timeline

    async def live(
        self,
        after: int = 0,
        upto: int | None = None,
        *,
        types: Collection[str] = (),
        aggregate: UUID | None = None,
        descending: bool = False,
    ) -> AsyncIterator[AnyEntry]:
        """The stored events that are neither undone nor retracted, nor themselves a way back."""
        timeline = await self.timeline(after)
        upto = self.saved_upto if upto is None else upto
        scan = self.log.scan(after, upto, types=types, aggregate=aggregate, descending=descending)
        async for record in scan:
            if timeline.is_live(record.entry) and not isinstance(
                record.entry.data, Rewound | Retracted
            ):
                yield record.entry

    async def correlated(self, keys: Collection[str]) -> dict[str, list[AnyEntry]]:
        """The live events of each of these plays, sessions or scenes."""
        saved = await self.log.correlated(keys, self.saved_upto) if keys else []
        if saved:
            saved = list(filter((await self.timeline(saved[0].seq)).is_live, saved))
        by_key: dict[str, list[AnyEntry]] = {key: [] for key in keys}
        for entry in (*saved, *self.unsaved):
            if (key := correlation_key_of(entry)) in by_key:
                by_key[key].append(entry)
        return by_key

    async def correlated_with(self, key: str) -> list[AnyEntry]:
        return (await self.correlated([key]))[key]
