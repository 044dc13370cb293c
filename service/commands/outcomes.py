"""From what a command recorded to the head that follows it, and to the rows that it writes."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from uuid import UUID

from msgspec.structs import replace

from domain.campaign.state import CAMPAIGN_ID
from domain.history.catalogue import RESIDENT
from domain.history.envelope import ResultRef
from domain.history.recording import entries_for, placed_as
from domain.kernel.aggregate import Snapshot
from domain.procedures.triggers import finish_command
from service.accounts.members import assign_characters
from service.commands.context import CommandContext
from service.commands.idempotency import IdempotencyKey
from service.commands.receipts import CommandOutcome
from service.commands.sheet_size import require_sheets_fit
from service.pacing import give_way, paced
from service.queries.hindsight import Explainer
from service.repository.campaign_at import CampaignAt
from service.repository.campaigns import CampaignHead
from service.repository.loading import decode_rules, load_campaign_attributes, load_rules
from service.store.committer import Append
from service.store.records import Record, encode, snapshot_due

_RECENT_NPCS = 8


async def build_outcome(
    context: CommandContext, command_id: UUID, name: str, result: ResultRef
) -> CommandOutcome:
    """Finish the command, hash what it recorded onto the log, and build the head that follows."""
    work, head = context.work, context.before.head
    finish_command(work)
    made = entries_for(work, command_id, name, result)
    if context.step_entries:
        made = (placed_as(*pair) for pair in zip(made, context.step_entries, strict=True))
    records, head_hash, explainer = [], head.hash, Explainer(context.before, name)
    for entry in made:
        records.append(Record.following(head_hash, await explainer.on(entry)))
        head_hash = records[-1].hash
        await give_way()
    entries = [record.entry for record in records]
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
        recent_npcs=_recent_npcs(head, touched),
        alias=head.alias,
        damaged_seq=head.damaged_seq,
        sheets=head.sheets,
    )
    outcome = CommandOutcome(
        before=context.before,
        after=CampaignAt(after, None, entries, touched),
        records=records,
        unrecorded_warnings=() if records else tuple(work.warnings),
    )
    await require_sheets_fit(outcome)
    return outcome


def _recent_npcs(head: CampaignHead, touched: list[Snapshot[Any]]) -> Mapping[UUID, Snapshot[Any]]:
    changed = {each.id: each for each in touched if each.kind == "npc"}
    if not changed:
        return head.recent_npcs
    for each in changed.values():
        head.sheets.note_size(each.id, len(encode(each)))
    others = (each for each in head.recent_npcs.values() if each.id not in changed)
    return {each.id: each for each in [*others, *changed.values()][-_RECENT_NPCS:]}


async def append_for(
    context: CommandContext,
    outcome: CommandOutcome,
    command_id: UUID,
    result: ResultRef,
    key: IdempotencyKey | None,
) -> Append:
    """All that the command writes: events, sheets, any snapshots due, and its key."""
    before, after = outcome.before.head, outcome.after.head
    due = dict.fromkeys(entry.originator_id for entry in outcome.entries if snapshot_due(entry))
    taken = [context.work.loaded[each].snapshot() async for each in paced(due)] if due else []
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
            who: sheet.json if sheet else None
            for who, sheet in (await outcome.sheets()).items()
            if not _has_same_sheet(before, after, who)
        },
        snapshots=taken,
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
