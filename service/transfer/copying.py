"""Forks and imports: a new campaign with a copy of another's log, and no event added."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import IO, Any
from uuid import UUID

from domain.kernel.aggregate import Snapshot
from domain.kernel.refusals import Missing
from domain.rules.ruleset import Ruleset
from service.repository.campaign_at import CampaignAt
from service.repository.campaigns import Alias
from service.repository.rebuilding import Progress, rendered_sheets
from service.store.bulk import Batch
from service.store.database import DuplicateKey
from service.store.long_work import HiddenLog
from service.store.records import Record
from service.store.tables import campaigns, events, sheets, snapshots
from service.store.tables.metadata import MetadataEntry
from service.transfer.export_validation import ExportValidator
from service.transfer.format import BadExport, ExportFile
from service.transfer.metadata import metadata_for_copy

_BULK_LOAD_EVENTS = 1000


@dataclass(frozen=True)
class LogCopy:
    """The end of a log that has been copied, and is ready to be a campaign."""

    last: Record
    rules: Ruleset
    aggregates: Mapping[UUID, Snapshot[Any]]
    alias: Alias | None
    metadata: tuple[MetadataEntry, ...]


# It copies a log into the hidden one that it is given. For a dry run it is given none.
Copier = Callable[[HiddenLog | None], Awaitable[LogCopy]]


async def fork_of(campaign: CampaignAt, name: str, target: HiddenLog | None) -> LogCopy:
    aggregates = {
        each: snapshot
        for each in campaign.head.aggregates
        if (snapshot := await campaign.snapshot(each))
    }
    source, rules = campaign.head.id, await campaign.rules()
    async for rows in campaign.log.intact_rows(campaign.seq):
        if target:
            async with target.step() as transaction:
                await events.copy(transaction, source, target.campaign_id, rows[0][0], rows[-1][0])
    last = await campaign.log.record(campaign.seq)
    alias = Alias(name=name, seq=campaign.seq)
    copy = LogCopy(last, rules, aggregates, alias, await metadata_for_copy(campaign))
    if target:
        await _copy_snapshots(campaign, target)
        # An erasure deletes this row first, so if it is there, nothing was missing from the copy.
        if await campaigns.head(target.database, source) is None:
            raise Missing("campaign")
        await _finish(copy, target)
    return copy


async def _copy_snapshots(campaign: CampaignAt, target: HiddenLog) -> None:
    copied = 0
    while copied < campaign.seq:
        async with target.step() as transaction:
            copied = await snapshots.copy_some(
                transaction, campaign.head.id, target.campaign_id, copied, campaign.seq
            )


async def import_of(file: IO[bytes], target: HiddenLog | None, advance: Progress = int) -> LogCopy:
    """Stores each batch of events once it is validated. `advance` is given the bytes read."""
    export = ExportFile(file)
    validator, event_rows, snapshot_rows = ExportValidator(export), Batch(), Batch()

    async def write(target: HiddenLog) -> None:
        try:
            async with target.step() as transaction:
                await events.insert_batch(transaction, event_rows.take())
                await snapshots.insert_batch(transaction, snapshot_rows.take())
        except DuplicateKey:
            detail = "Two commands up to this line have the same id."
            raise BadExport(export.last_line, detail) from None

    async for last, snapshot in validator.records():
        advance(len(last.body))
        if target:
            event_rows.add(events.to_row(target.campaign_id, last))
            if snapshot:
                snapshot_rows.add(snapshots.to_row(target.campaign_id, snapshot))
            if event_rows.is_full or snapshot_rows.is_full:
                await write(target)
    assert validator.rules is not None
    alias = export.header.alias
    if alias and alias.seq > last.entry.seq:
        raise BadExport(1, "The header's alias is for a longer log than this.")
    copy = LogCopy(last, validator.rules, validator.aggregates, alias, validator.metadata)
    if target:
        await write(target)
        await _finish(copy, target)
    return copy


async def _finish(copy: LogCopy, target: HiddenLog) -> None:
    """Adds the sheets, which are all that a copied log lacks."""
    batch = Batch()

    async def write() -> None:
        async with target.step() as transaction:
            await sheets.upsert(transaction, batch.take())

    async for character_id, body in rendered_sheets(copy.aggregates, copy.rules):
        batch.add((target.campaign_id, character_id, body))
        if batch.is_full:
            await write()
    await write()
    if copy.last.entry.seq > _BULK_LOAD_EVENTS:
        await target.database.execute(target.database.dialect.after_bulk_load)
