"""The path of a command: lock, load, decide, commit, and answer with a receipt.

Start at `Pipeline.run`. The locks only spare this process from racing itself; what keeps a log
consistent is the commit's compare-and-swap, and a command that loses it is decided again.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Mapping
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from uuid import UUID
from weakref import WeakValueDictionary

from msgspec.structs import replace

from domain.campaign.state import CAMPAIGN_ID
from domain.character.play_events import AmendedRoll, RolledMove, fold_play
from domain.character.state import Character
from domain.history.catalogue import RESIDENT
from domain.history.envelope import ResultRef
from domain.history.recording import entries_for
from domain.kernel.aggregate import Snapshot
from domain.kernel.refusals import Refusal
from domain.kernel.unit_of_work import Chance
from domain.kernel.values import Value
from domain.procedures.moves.arguments import ids_among
from domain.procedures.triggers import finish_command
from domain.procedures.unit_of_work import CampaignUnitOfWork, OutcomeSnapshots
from domain.rules.ruleset import Ruleset
from service.accounts.members import Member, assign_characters
from service.accounts.users import User
from service.chance import NoDice
from service.clock import Clock
from service.commands import founding
from service.commands.idempotency import IdempotencyKey, find_earlier_use
from service.commands.receipts import CommandOutcome, Receipt, receipt, result_of
from service.repository.campaign_at import CampaignAt
from service.repository.campaigns import CampaignHead, CampaignRepository
from service.repository.loading import decode_rules, load_campaign_attributes, load_rules
from service.repository.lookups import Lookups
from service.rulesets.library import Library
from service.store.committer import Append, Committer
from service.store.committer import append as append_batch
from service.store.database import Database, StoreUnavailable
from service.store.records import Record, encode, snapshot_due
from service.store.tables.events import Log
from service.transfer.copying import LogCopy

_MAX_ATTEMPTS = 100


@dataclass(slots=True)
class CommandContext:
    """What one attempt at a command decides with: a unit of work, and the campaign before it.

    The unit of work starts with the campaign and its characters. Anything else is loaded into
    it first, since decisions do no I/O. `claimed` characters become the member's on commit.
    """

    work: CampaignUnitOfWork
    before: CampaignAt
    user: User
    member: Member
    library: Library
    claimed: list[UUID] = field(default_factory=list)

    def character(self, character_id: UUID) -> Character:
        return self.work.character(character_id)

    async def load_aggregate(self, aggregate_id: UUID | None) -> None:
        """Add an NPC, clock or note to the unit of work, if there is one with this id."""
        if aggregate_id and (snapshot := await self.before.snapshot(aggregate_id)):
            self.work.snapshots[aggregate_id] = snapshot

    async def load_clocks(self, inputs: Mapping[str, int | tuple[str, ...] | str]) -> None:
        """Any that a move's inputs name."""
        for each in ids_among(inputs):
            await self.load_aggregate(each)

    async def load_play(self, play_id: UUID | None, *, to_change: bool) -> None:
        """Add a play to the unit of work, with its target and any play that it is about.

        With `to_change`, also the snapshots that amending its roll needs.
        """
        while play_id and play_id not in self.work.plays:
            entries = await self.before.thread(str(play_id))
            play = fold_play(entries)
            if play is None:
                return
            self.work.plays[play.id] = play
            await self.load_aggregate(play.target.id if play.target else None)
            rolls = [e.seq for e in entries if isinstance(e.data, RolledMove | AmendedRoll)]
            await self.load_clocks(play.inputs)
            if (to_change and rolls) or play.about:
                start = rolls[-1] if rolls else entries[0].seq
                touched = [e.originator_id for e in entries if e.seq >= start]
                self.work.outcomes[play.id] = OutcomeSnapshots(
                    before=await self._snapshots_at(start, touched),
                    after=await self._snapshots_at(entries[-1].seq, touched),
                )
            play_id, to_change = play.about, True

    async def _snapshots_at(
        self, seq: int, aggregate_ids: list[UUID]
    ) -> dict[UUID, Snapshot[object]]:
        campaign = self.before.at(seq)
        for aggregate_id in aggregate_ids:
            await self.load_aggregate(aggregate_id)
        return {
            each: snapshot for each in aggregate_ids if (snapshot := await campaign.snapshot(each))
        }


class CommandMetadata(Value):
    """Who sent a command, and with which options."""

    user: User
    key: IdempotencyKey | None = None
    dry_run: bool = False


class Command(CommandMetadata):
    """`decide` may run more than once, each time on a fresh unit of work."""

    name: str
    decide: Callable[[CommandContext], Awaitable[ResultRef]]


class Pipeline:
    def __init__(
        self,
        database: Database,
        committer: Committer,
        lookups: Lookups,
        campaigns: CampaignRepository,
        library: Library,
        clock: Clock,
        chance: Chance,
    ) -> None:
        self._database = database
        self._campaigns = campaigns
        self._library = library
        self._clock = clock
        self._chance = chance
        self._committer = committer
        self._lookups = lookups
        self._locks = _KeyedLocks()

    async def run(self, campaign_id: UUID, command: Command) -> Receipt:
        """Decide on the cached head, and again on a fresh one whenever that proves stale."""
        async with self._key_lock(command), self._locks[campaign_id.int]:
            head = await self._campaigns.cached(campaign_id)
            for _ in range(_MAX_ATTEMPTS):
                try:
                    # The key is looked up after the head is loaded. In the other order, a
                    # commit in between would be in the head while its key seemed unused.
                    if answer := await self._earlier_receipt(command):
                        return answer
                    answer, append, after = await self._attempt(head, command)
                except Refusal:
                    # A refusal stands only if it was decided on the latest revision.
                    stale, head = head, await self._campaigns.current(campaign_id)
                    if head.revision == stale.revision:
                        raise
                    continue
                if append and await self._commit(append, after):
                    return answer
                # It lost the swap, or it writes nothing and must confirm its revision instead.
                stale, head = head, await self._campaigns.current(campaign_id)
                if append is None and head.revision == stale.revision:
                    return answer
        raise StoreUnavailable("Other processes kept changing this campaign first.")

    async def create_campaign(
        self, rules: Callable[[], Awaitable[Ruleset]], command: Command
    ) -> Receipt:
        """Run the command that begins a new campaign's log, with its sender as the GM."""
        async with self._key_lock(command):
            while (answer := await self._earlier_receipt(command)) is None:
                blank = self._blank_head(command.user, await rules())
                answer, append, after = await self._attempt(blank, command)
                also = [partial(founding.add_founder, after, after.time)]
                if append is None or await self._commit(replace(append, also=also), after):
                    break
            return answer

    async def create_from_copy(
        self, source: Callable[[], Awaitable[LogCopy]], sender: CommandMetadata
    ) -> Receipt:
        """Make a campaign of a fork or an import, whole or not at all."""
        async with self._key_lock(sender):
            while (answer := await self._earlier_receipt(sender)) is None:
                copy, command_id = await source(), self._chance.new_id()
                head = founding.copied_head(self._blank_head(sender.user, copy.rules), copy)
                outcome = CommandOutcome(
                    before=CampaignAt(head), after=CampaignAt(head), records=()
                )
                reader = head.actor(sender.user)
                result = await result_of(outcome, reader, founding.THE_CAMPAIGN)
                answer = await receipt(outcome, command_id, reader, result)
                whole = founding.append_copy(head, copy, command_id, sender.key, self._clock())
                # Not grouped: it is slow, and a bad file must not fail others' commands.
                if sender.dry_run or await append_batch(self._database, [whole]) == [True]:
                    break
            return answer

    async def finish(self) -> None:
        """Wait for the commits under way."""
        await self._committer.finish()

    def _key_lock(self, command: CommandMetadata) -> AbstractAsyncContextManager[None]:
        return self._locks[command.user.id, command.key.value] if command.key else nullcontext()

    async def _earlier_receipt(self, command: CommandMetadata) -> Receipt | None:
        """The receipt of the command that already used this idempotency key, if any did."""
        earlier = command.key and await find_earlier_use(
            self._lookups, command.user.id, command.key
        )
        if not earlier:
            return None
        campaign_id, used = earlier
        head = await self._campaigns.current(campaign_id)
        reader = head.actor(command.user)
        outcome = await CommandOutcome.from_log(CampaignAt(head), used.after, used.last)
        outcome.unrecorded_warnings = used.warnings
        result = await result_of(outcome, reader, used.result)
        return await receipt(outcome, used.command_id, reader, result)

    async def _attempt(
        self, head: CampaignHead, command: Command
    ) -> tuple[Receipt, Append | None, CampaignHead]:
        """The receipt, what to commit (None if nothing), and the head once that is committed."""
        await _yield_to_other_commands()
        actor = head.actor(command.user)
        work = CampaignUnitOfWork(
            snapshots=head.aggregates,
            rules=head.rules,
            head=head.seq,
            actor=actor,
            now=max(self._clock(), head.time),
            chance=NoDice(self._chance) if command.dry_run else self._chance,
        )
        context = CommandContext(
            work, CampaignAt(head), command.user, head.member(command.user), self._library
        )
        result = await command.decide(context)
        await _yield_to_other_commands()
        command_id = self._chance.new_id()
        outcome = await build_outcome(context, command_id, command.name, result)
        await _yield_to_other_commands()
        answer = await receipt(outcome, command_id, actor, await result_of(outcome, actor, result))
        await _yield_to_other_commands()
        after = outcome.after.head
        if command.dry_run or not (outcome.records or command.key):
            return answer, None, after
        return answer, await append_for(context, outcome, command_id, result, command.key), after

    async def _commit(self, append: Append, after: CampaignHead) -> bool:
        # If this raises although it committed, the cache is left behind; the next swap notices.
        committed = await self._committer.commit(append)
        if committed:
            self._campaigns.remember(after)
        return committed

    def _blank_head(self, founder: User, rules: Ruleset) -> CampaignHead:
        log = Log(self._database, self._chance.new_id())
        return founding.blank_head(log, founder, rules, self._clock())


async def build_outcome(
    context: CommandContext, command_id: UUID, name: str, result: ResultRef
) -> CommandOutcome:
    """Finish the command, hash what it recorded onto the log, and build the head that follows."""
    work, head = context.work, context.before.head
    finish_command(work)
    entries = entries_for(work, command_id, name, result)
    records, head_hash = [], head.hash
    for entry in entries:
        records.append(Record.following(head_hash, entry))
        head_hash = records[-1].hash
    touched = [each.snapshot() for each in work.loaded.values() if each.seq > head.seq]
    resident = {snapshot.id: snapshot for snapshot in touched if snapshot.kind in RESIDENT}
    rules, adopted_at = work.rules, work.campaign.state.rules_seq
    if adopted_at > head.seq:  # As a later load would find them: one copy for all who play them.
        rules = decode_rules(bytes(entries[adopted_at - head.seq - 1].rules))
    elif CAMPAIGN_ID in resident and adopted_at != head.campaign.rules_seq:
        rules = await load_rules(head.log, adopted_at)  # A rewind restored earlier rules.
    aggregates = {**head.aggregates, **resident}
    if rules is not head.rules or not head.seq:
        aggregates |= await load_campaign_attributes(head.log, rules, head.seq, aggregates)
    members = head.members
    if context.claimed:
        played = (*context.member.characters, *context.claimed)
        members = {**members, context.user.id: replace(context.member, characters=played)}
    after = CampaignHead(
        log=head.log,
        revision=head.revision + 1,
        seq=work.seq,
        hash=head_hash,
        time=work.now if entries else head.time,
        rules=rules,
        aggregates=aggregates,
        members=members,
        alias=head.alias,
        sheets=head.sheets,
    )
    return CommandOutcome(
        before=context.before,
        after=CampaignAt(after, None, entries, touched),
        records=records,
        unrecorded_warnings=() if records else tuple(work.warnings),
    )


async def append_for(
    context: CommandContext,
    outcome: CommandOutcome,
    command_id: UUID,
    result: ResultRef,
    key: IdempotencyKey | None,
) -> Append:
    """All that the command writes: events, sheets, any snapshots due, and its key."""
    before, after = outcome.before.head, outcome.after.head
    due = {entry.originator_id for entry in outcome.entries if snapshot_due(entry)}
    claim = partial(
        assign_characters, campaign_id=after.id, user_id=context.user.id, played=context.claimed
    )
    return Append(
        campaign_id=after.id,
        revision=before.revision,
        head=after.seq,
        head_hash=after.hash,
        records=outcome.records,
        sheets={
            who: encode(sheet) if sheet else None
            for who, sheet in (await outcome.sheets()).items()
            if not _has_same_sheet(before, after, who)
        },
        snapshots=[context.work.loaded[each].snapshot() for each in due],
        key=key
        and key.used(
            context.user.id, command_id, before.seq, after.seq, result, outcome.unrecorded_warnings
        ),
        also=[claim] if context.claimed else (),
    )


def _has_same_sheet(before: CampaignHead, after: CampaignHead, character_id: UUID) -> bool:
    """Most rolls leave the character as they were, and then the stored sheet need not change."""
    old, new = before.aggregates.get(character_id), after.aggregates[character_id]
    return old is not None and old.state == new.state and before.rules is after.rules


def _yield_to_other_commands() -> Awaitable[None]:
    """Under load each stage then runs for many commands in a row, and stays in the CPU's cache."""
    return asyncio.sleep(0)


class _KeyedLocks:
    """A lock for each key, dropped once nobody holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
