"""The past as it is told now: without what was retracted, and with what was recorded instead.

`?at=` shows what the log said at the time. Recaps, session logs and lives show this.
"""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from msgspec.structs import replace

from domain.campaign.setup import AdoptedRuleset
from domain.campaign.state import CAMPAIGN_ID
from domain.character.state import CharacterState
from domain.history.envelope import AnyEntry
from domain.history.retraction.retelling import Retelling, Retold
from domain.history.timeline import Retraction, Timeline
from domain.kernel.aggregate import Snapshot
from domain.kernel.event import Kind, Retracted
from service.repository.campaign_at import CampaignAt
from service.repository.loading import decode_rules


@dataclass
class _Reading:
    retelling: Retelling
    start: int
    end: int
    restated: dict[int, AnyEntry | None] = field(default_factory=dict)


class Story:
    def __init__(self, campaign: CampaignAt, timeline: Timeline) -> None:
        self._campaign = campaign
        self._timeline = timeline
        self._retold: dict[tuple[int, int, frozenset[UUID]], Retelling] = {}
        self._reading: _Reading | None = None
        self._one_reader = asyncio.Lock()
        self._commands: dict[int, list[AnyEntry]] = {}

    @classmethod
    async def of(cls, campaign: CampaignAt) -> "Story":
        if cls not in campaign.memo:
            campaign.memo[cls] = cls(campaign, await campaign.timeline())
        story: Story = campaign.memo[cls]
        return story

    async def entries(self, after: int, upto: int | None = None) -> list[AnyEntry]:
        """The live events that are told in this range, in the order of their telling."""
        upto = self._campaign.saved_upto if upto is None else upto
        moved: dict[int, tuple[int, AnyEntry]] = {}
        for each in self._commands_in_force():
            if after < each.told_at <= upto or after < each.seq <= upto:
                recorded = filter(self._is_told, await self._command_of(each))
                moved |= {entry.seq: (each.told_at, entry) for entry in recorded}
        placed = [(e.seq, e) async for e in self._campaign.live(after, upto) if e.seq not in moved]
        placed += (each for each in moved.values() if after < each[0] <= upto)
        placed.sort(key=lambda each: each[0])
        async with self._one_reader:
            restated = await self._restated(after, upto)
        return [told for _, entry in placed if (told := restated.get(entry.seq, entry))]

    async def snapshot(self, aggregate_id: UUID, seq: int) -> Snapshot[Any] | None:
        """What it was at `seq`. Anything recorded instead by then is added on top."""
        logged = await self._logged(aggregate_id, seq)
        later = [each for each in self._commands_in_force() if each.told_at <= seq < each.seq]
        commands = [await self._command_of(each) for each in later]
        own = [e for each in commands for e in each if e.originator_id == aggregate_id]
        if logged is None and not own:
            return None
        snapshot = logged or Snapshot(id=aggregate_id, kind=own[0].aggregate, first_seq=own[0].seq)
        state = snapshot.state
        if self._timeline.agreeing_point({aggregate_id}, seq) < seq:
            state = (await self.retold([snapshot], seq, seq)).state_of(aggregate_id)
        for command in commands:
            if any(self._is_told(e) for e in command if e.originator_id == aggregate_id):
                state = await self._on_top(replace(snapshot, state=state), command)
        if isinstance(state, CharacterState):
            state = replace(state, xp=max(0, state.xp), barter=max(0, state.barter))
        return replace(snapshot, state=state)

    async def retold(self, written: Collection[Snapshot[Any]], after: int, upto: int) -> Retelling:
        """These aggregates, and any that they may have passed gear to, told again over a range."""
        followed = self._followed(written)
        start = self._timeline.agreeing_point(followed, after)
        key = start, upto, frozenset(followed)
        if key not in self._retold:
            retelling = await self._begin(followed, start)
            async for _ in self._feed(retelling, start, upto):
                pass
            self._retold[key] = retelling
        return self._retold[key]

    async def _restated(self, after: int, upto: int) -> Mapping[int, AnyEntry | None]:
        """By `seq`, the events in a range that a later retraction has given another upshot.

        The story so far asks for one session after another, so it goes on from where it stopped.
        """
        bearing = [r for r in self._timeline.retractions if r.since <= upto and r.seq > after]
        written = [await self._campaign.snapshot(key) for key in {r.aggregate for r in bearing}]
        followed = self._followed(list(filter(None, written)))
        if not followed:
            return {}
        first = max(after, min(each.since for each in bearing) - 1)
        start, reading = self._timeline.agreeing_point(followed, first), self._reading
        if not (
            reading
            and reading.start <= start <= reading.end
            and followed.keys() <= reading.retelling.told.keys()
        ):
            start = await self._campaign.log.command_start(start + 1) - 1
            start = self._timeline.agreeing_point(followed, start)
            reading = self._reading = _Reading(await self._begin(followed, start), start, start)
        if reading.end < upto:
            end = (await self._campaign.log.entry(upto)).command_end
            async for each in self._feed(reading.retelling, reading.end, end):
                if each.differs:
                    reading.restated[each.change.entry.seq] = each.entry()
            reading.end = end
        return reading.restated

    def _followed(self, written: Collection[Snapshot[Any]]) -> dict[UUID, Kind]:
        everyone = (s for s in self._campaign.head.aggregates.values() if s.kind == "character")
        any_character = any(each.kind == "character" for each in written)
        return {each.id: each.kind for each in (*written, *(everyone if any_character else ()))}

    async def _begin(self, followed: Mapping[UUID, Kind], seq: int) -> Retelling:
        start = [
            await self._logged(key, seq) or Snapshot(id=key, kind=kind)
            for key, kind in followed.items()
        ]
        rules = await self._campaign.at(self._timeline.last_live(CAMPAIGN_ID, seq)).rules()
        return Retelling(self._timeline, start, rules)

    async def _feed(self, retelling: Retelling, after: int, upto: int) -> AsyncIterator[Retold]:
        command: list[AnyEntry] = []
        async for entry, _, _ in self._campaign.log.scan(after, upto):
            command.append(entry)
            if isinstance(entry.data, AdoptedRuleset) and self._timeline.is_live(entry):
                retelling.rules = decode_rules(bytes(entry.rules))
            if entry.seq in (entry.command_end, upto):
                for each in retelling.read(command):
                    yield each
                command = []

    async def _on_top(self, told: Snapshot[Any], command: Sequence[AnyEntry]) -> Any:
        """Told where it was recorded, it could be lost to a respawn or a correction in between."""
        logged = await self._logged(told.id, command[0].seq - 1)
        rules = await self._campaign.at(command[0].command_end).rules()
        retelling = Retelling(self._timeline, [told], rules)
        retelling.logged[told.id] = logged and logged.state
        retelling.read(command)
        return retelling.state_of(told.id)

    async def _logged(self, aggregate_id: UUID, seq: int) -> Snapshot[Any] | None:
        point = self._timeline.last_live(aggregate_id, seq)
        return await self._campaign.at(point).snapshot(aggregate_id)

    def _commands_in_force(self) -> Iterable[Retraction]:
        """The first event of each."""
        firsts = {each.command_end: each for each in reversed(self._timeline.in_force)}
        return reversed(firsts.values())

    async def _command_of(self, first: Retraction) -> list[AnyEntry]:
        if first.seq not in self._commands:
            log = self._campaign.log
            self._commands[first.seq] = await log.entries(first.seq - 1, first.command_end)
        return self._commands[first.seq]

    def _is_told(self, entry: AnyEntry) -> bool:
        return self._timeline.is_live(entry) and not isinstance(entry.data, Retracted)
