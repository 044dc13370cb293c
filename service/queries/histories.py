"""The history of a character, an NPC, a clock, a note or a thread: each change, field by field."""

from collections import deque
from collections.abc import AsyncIterator
from functools import partial
from itertools import groupby
from typing import Any
from uuid import UUID

from domain.campaign.setup import AdoptedRuleset
from domain.campaign.state import CAMPAIGN_ID
from domain.character.state import CharacterState
from domain.history.catalogue import AGGREGATES
from domain.history.edits import Fields, flat_fields
from domain.history.envelope import AnyEntry
from domain.kernel.actors import THE_GMS, Actor
from domain.kernel.aggregate import Snapshot
from domain.kernel.event import Kind, Rewound
from domain.kernel.refusals import Missing
from domain.rules.ruleset import Ruleset
from projections import changes
from projections.audit import groups_of
from projections.sheet import render
from projections.visibility import as_seen_by
from service.queries.entities import state_as_seen
from service.queries.hindsight import Hindsight
from service.repository.campaign_at import CampaignAt
from service.repository.checkpoints import Checkpoints
from service.repository.indexes import Finder, Index, OneOf, Terms
from service.store.records import encode

Changes = list[changes.SheetChange]

_WINDOW = 64
# Within so many events, to go on folding is cheaper than to load the sheet again.
_NEAR = 256
_MOST_HELD_BYTES = 8 * 1024 * 1024


class History:
    """Of one aggregate, as one reader sees it. What it was while secret is no part of it."""

    def __init__(self, campaign: CampaignAt, reader: Actor, now: Snapshot[Any]) -> None:
        self._campaign, self._reader = campaign, reader
        self._id, self._kind, self._first_seq = now.id, AGGREGATES[now.kind], now.first_seq
        self._hindsight = Hindsight(campaign)
        self._blank: Snapshot[Any] = Snapshot(id=now.id, kind=now.kind)
        self.fields: Fields = {}

    @classmethod
    async def of(
        cls, campaign: CampaignAt, reader: Actor, kind: Kind, aggregate_id: UUID
    ) -> "History":
        """One that is gone has a history for whoever could see it last. `fields` are its last."""
        now = await campaign.snapshot(aggregate_id)
        last = await campaign.last_snapshot(aggregate_id)
        if now and last and last.kind == kind:
            history = cls(campaign, reader, now)
            history.fields = await history._fields(last.state, await campaign.rules())
            if history.fields:
                return history
        raise Missing(kind)

    async def oldest_first(self, after: int, upto: int) -> AsyncIterator[Changes]:
        """What each event changed, undone ones and their undoing included."""
        campaign, after = self._campaign, max(after, self._first_seq - 1)
        timeline, rules = await campaign.timeline(after), await campaign.at(after).rules()
        start = await campaign.at(after).snapshot(self._id) or self._blank
        aggregate = self._kind.load(start, campaign.head.time)
        fields = await self._fields(start.state, rules)
        async for entry in self._entries(after, upto):
            old = aggregate.state_or_none, rules
            if entry.originator_id != self._id:
                rules = await campaign.at(entry.seq).rules()
            else:
                if isinstance(entry.data, Rewound):
                    earlier = await campaign.at(entry.data.to).snapshot(self._id)
                    aggregate.prepare_rewind(earlier or self._blank)
                entry.mutate(aggregate)
            state = aggregate.state_or_none
            if state is old[0] and rules is old[1]:
                continue
            before, fields = fields, await self._fields(state, rules)
            if made := [*changes.differences(before, fields), *changes.removal(old[0], state)]:
                cause = as_seen_by(self._reader, await self._hindsight.on(entry))
                yield changes.caused(made, entry, cause, timeline, rules)

    async def newest_first(self, upto: int) -> AsyncIterator[Changes]:
        """Events fold only forwards, so this folds a few at a time, from the end."""
        own = self._campaign.log.scan(0, upto, aggregate=self._id, descending=True)
        async for entry, _, _ in own:
            if entry.originator_version % _WINDOW == 1:
                async for made in self._reversed(entry.seq - 1, upto):
                    yield made
                upto = entry.seq - 1

    async def of_field(
        self, kept: Checkpoints, field: str, after: int, upto: int, *, descending: bool
    ) -> AsyncIterator[Changes]:
        """Of a sheet: at least the events that changed this field. The rest it mostly skips."""
        finder = Finder(changed_fields(self._id), self._campaign, kept)
        clauses = [[OneOf.of("field", [field])]]
        changes_in = self._reversed if descending else self.oldest_first
        async for seqs in finder.seqs(clauses, after, upto, descending=descending):
            for _, near in groupby(seqs, key=lambda seq: seq // _NEAR):
                run = sorted(near)
                async for made in changes_in(run[0] - 1, run[-1]):
                    yield made

    async def _reversed(self, after: int, upto: int) -> AsyncIterator[Changes]:
        """Holds only the last changes of the range if they are large, and then folds again."""
        while after < upto:
            held, size, dropped = deque[tuple[Changes, int]](), 0, after
            async for made in self.oldest_first(after, upto):
                held.append((made, len(encode(made))))
                size += held[-1][1]
                while size > _MOST_HELD_BYTES and len(held) > 1:
                    oldest, freed = held.popleft()
                    size, dropped = size - freed, oldest[0].seq
            while held:
                yield held.pop()[0]
            upto = dropped

    async def _fields(self, state: Any, rules: Ruleset) -> Fields:
        if isinstance(state, CharacterState):
            return changes.sheet_fields(render(self._id, state, rules))
        if state is None or not self._reader.sees(self._kind.secrecy(state)):
            return {}
        known = state if self._reader.is_gm else state.public()
        fields = flat_fields(await state_as_seen(self._campaign, self._reader, known))
        return {name: each for name, each in fields.items() if name != "id"}

    async def _entries(self, after: int, upto: int) -> AsyncIterator[AnyEntry]:
        """Its own and, since a sheet follows from the rules too, any that may change those."""
        log, waiting = self._campaign.log, []
        if self._kind.KIND == "character":
            rewinds = [j.seq for j in await log.jumps(after, upto) if j.aggregate == CAMPAIGN_ID]
            waiting = await log.entries(after, upto, types=[AdoptedRuleset.__name__])
            waiting += [record.entry async for record in log.picked(rewinds)]
            waiting.sort(key=lambda entry: entry.seq)
        async for entry, _, _ in log.scan(after, upto, aggregate=self._id):
            while waiting and waiting[0].seq < entry.seq:
                yield waiting.pop(0)
            yield entry
        for entry in waiting:
            yield entry


def changed_fields(character_id: UUID) -> Index:
    """A sheet has no secrets, so one index serves every reader."""
    return Index(f"fields of {character_id}", partial(_terms, character_id))


async def _terms(
    character_id: UUID, campaign: CampaignAt, _: Ruleset, after: int, upto: int
) -> AsyncIterator[tuple[int, Terms]]:
    history = History(campaign, THE_GMS, campaign.head.aggregates[character_id])
    async for made in history.oldest_first(after, upto):
        yield made[0].seq, {"field": {group for each in made for group in groups_of(each.field)}}
