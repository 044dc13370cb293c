"""Campaigns as they are now, in a bounded cache."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

from cachetools import LRUCache
from msgspec import field
from msgspec.structs import replace

from domain.campaign.state import CAMPAIGN_ID, CampaignState
from domain.character.creation import CreatedCharacter
from domain.character.state import CharacterState
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Actor
from domain.kernel.aggregate import Snapshot
from domain.kernel.refusals import Missing
from domain.kernel.values import Seq, StoredName, Value
from domain.rules.ruleset import Ruleset
from projections.sheet import Sheet, render
from service.accounts.members import Member, member_for, members_of, name_in_play
from service.accounts.users import User, delegate_of
from service.repository.loading import caught_up, load, load_campaign_attributes, load_rules
from service.store.database import Queries
from service.store.records import encode
from service.store.tables import campaigns
from service.store.tables.events import DamagedLog, Log

_CACHED_AGGREGATES = 10_000
# After more events than this by other processes, snapshots are the shorter way.
_MOST_TO_CATCH_UP_ON = 100
# A large sheet, which is kept with its JSON, takes the room of one aggregate for each of these.
_USUAL_SHEET_BYTES = 8 * 1024


class Alias(Value):
    """A fork's own name. It overrides any name that its log set up to `seq`."""

    name: StoredName
    seq: Seq


class SheetCache:
    """Each character's last rendered sheet, since most rolls leave a character as they were.

    A sheet is known by all that it is made from, so a past read or a lost race cannot spoil one.
    """

    def __init__(self) -> None:
        self._last: dict[UUID, tuple[CharacterState, Ruleset, Sheet]] = {}
        self.extra_weights: dict[UUID, int] = {}

    def note_size(self, character_id: UUID, size: int) -> None:
        """The largest that it has been, since the command that made it smaller may not commit."""
        if (weight := size // _USUAL_SHEET_BYTES) > self.extra_weights.get(character_id, 0):
            self.extra_weights[character_id] = weight

    def render(self, character_id: UUID, state: CharacterState, rules: Ruleset) -> Sheet:
        last = self._last.get(character_id)
        if last is None or last[1] is not rules or last[0] != state:
            last = self._last[character_id] = state, rules, render(character_id, state, rules)
        return last[2]


class CampaignHead(Value):
    """A campaign at the end of its log. `aggregates` is itself and every character it ever had.

    `recent_npcs` are the last few that this process's commands changed, since a fight goes on.
    `damaged_seq` is the earliest event that has been found damaged, if any has.
    """

    log: Log
    revision: int
    seq: int
    hash: bytes
    time: datetime
    rules: Ruleset
    aggregates: Mapping[UUID, Snapshot[Any]]
    members: Mapping[UUID, Member]
    recent_npcs: Mapping[UUID, Snapshot[Any]] = field(default_factory=dict)
    alias: Alias | None = None
    damaged_seq: int | None = None
    sheets: SheetCache = field(default_factory=SheetCache)

    @property
    def id(self) -> UUID:
        return self.log.campaign_id

    @property
    def campaign(self) -> CampaignState:
        state = self.aggregates[CAMPAIGN_ID].state
        assert isinstance(state, CampaignState)
        return state

    @property
    def name(self) -> str:
        return self.name_of(self.campaign)

    def name_of(self, campaign: CampaignState) -> str:
        return (
            self.alias.name if self.alias and campaign.name_seq <= self.alias.seq else campaign.name
        )

    def member(self, user: User) -> Member:
        return member_for(self.members, user)

    def actor(self, user: User) -> Actor:
        member = self.member(user)
        return Actor(
            id=user.id,
            name=name_in_play(self.members, member, user.name),
            is_gm=member.role == "gm",
            characters=frozenset(member.characters),
            via=delegate_of(user),
        )


def _weight(head: CampaignHead) -> int:
    """Never the whole cache, or one campaign could keep all the others out of it."""
    weight = min(len(head.aggregates), 1000) + len(head.recent_npcs)
    weight += sum(head.sheets.extra_weights.values())
    return min(weight, _CACHED_AGGREGATES // 2)


class CampaignRepository:
    def __init__(self, database: Queries) -> None:
        self._database = database
        self.watchers: list[Callable[[CampaignHead], None]] = []
        # By the id's number: each command hashes the key a dozen times, and a UUID hashes slowly.
        self._cache: LRUCache[int, CampaignHead] = LRUCache(_CACHED_AGGREGATES, _weight)

    async def cached(self, campaign_id: UUID) -> CampaignHead:
        """Possibly stale. A commit's swap detects that; any other answer needs `current`."""
        return self._cache.get(campaign_id.int) or await self.current(campaign_id)

    async def current(self, campaign_id: UUID) -> CampaignHead:
        known = self._cache.get(campaign_id.int)
        row = await campaigns.get(self._database, campaign_id)
        if row is None:
            self.forget(campaign_id)
            raise Missing("campaign")
        if known and known.revision == row.revision:
            return known
        head = await self._load(Log(self._database, campaign_id), known, row)
        self.remember(head)
        return head

    async def readable(self, campaign_id: UUID, needed: int = 1) -> CampaignHead:
        """`current` or, if that is too damaged to load, the campaign before the damage.

        It raises `DamagedLog` where that would end before the `seq` that is `needed`.
        """
        upto = None
        while True:
            try:
                return await (
                    self._cut_at(campaign_id, upto) if upto else self.current(campaign_id)
                )
            except DamagedLog as damage:
                if (upto := damage.whole_upto) < needed:
                    raise

    async def _cut_at(self, campaign_id: UUID, seq: int) -> CampaignHead:
        """Never cached, since no command may build on it."""
        log, row = (
            Log(self._database, campaign_id),
            await campaigns.get(self._database, campaign_id),
        )
        if row is None:
            raise Missing("campaign")
        last = await log.record(seq)
        return await self._load(log, None, row._replace(head=seq, head_hash=last.hash))

    def remember(self, head: CampaignHead) -> None:
        known = self._cache.get(head.id.int)
        # A slow load must not push out what a faster commit has put here since.
        if known is None or known.revision < head.revision:
            self._cache[head.id.int] = head
            for watcher in self.watchers:
                watcher(head)

    def forget(self, campaign_id: UUID) -> None:
        self._cache.pop(campaign_id.int, None)

    async def _load(
        self, log: Log, known: CampaignHead | None, row: campaigns.CampaignRow
    ) -> CampaignHead:
        revision, seq, head_hash = row.revision, row.head, row.head_hash
        members = await members_of(self._database, log.campaign_id)
        if known and known.hash == head_hash:
            return replace(known, revision=revision, members=members, damaged_seq=row.damaged_at)
        if known and (since := await _events_since(known, seq)):
            log, sheets, aggregates = known.log, known.sheets, dict(known.aggregates)
            loaded, last = await caught_up(log, aggregates, since), since[-1]
        else:
            known, sheets, aggregates = None, SheetCache(), {}
            created = await log.entries(0, seq, types=[CreatedCharacter.__name__])
            resident = (CAMPAIGN_ID, *(entry.originator_id for entry in created))
            loaded = {each: await load(log, each, seq) for each in resident}
            last = await log.entry(seq)
        for snapshot in filter(None, loaded.values()):
            aggregates[snapshot.id] = snapshot
            sheets.note_size(snapshot.id, len(encode(snapshot)))
        state = aggregates[CAMPAIGN_ID].state if CAMPAIGN_ID in aggregates else None
        if not isinstance(state, CampaignState):
            raise await log.damaged_at(1)
        same_rules = known and known.campaign.rules_seq == state.rules_seq
        rules = known.rules if known and same_rules else await load_rules(log, state.rules_seq)
        aggregates |= await load_campaign_attributes(log, rules, seq, aggregates)
        return CampaignHead(
            log=log,
            revision=revision,
            seq=seq,
            hash=head_hash,
            time=last.timestamp,
            rules=rules,
            aggregates=aggregates,
            members=members,
            alias=Alias(name=row.alias, seq=row.alias_seq) if row.alias and row.alias_seq else None,
            damaged_seq=row.damaged_at,
            sheets=sheets,
        )


async def _events_since(known: CampaignHead, seq: int) -> list[AnyEntry]:
    """Nothing if they are many, or if the stored log does not continue what was cached."""
    if not 0 < seq - known.seq <= _MOST_TO_CATCH_UP_ON:
        return []
    since: list[AnyEntry] = []
    async for record in known.log.scan(known.seq - 1, seq):
        if not since and record.hash != known.hash:
            return []
        since.append(record.entry)
    return since[1:] if since and since[-1].seq == seq else []
