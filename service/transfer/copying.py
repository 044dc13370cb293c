"""Forks and imports: a new campaign with a copy of another's log, and no event added."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any
from uuid import UUID

from domain.kernel.aggregate import Snapshot
from domain.kernel.refusals import Missing
from domain.rules.ruleset import Ruleset
from service.repository.campaign_at import CampaignAt
from service.repository.campaigns import Alias
from service.repository.rebuilding import Progress
from service.store.database import DuplicateKey, Queries
from service.store.records import Record
from service.store.tables import events, snapshots
from service.transfer.export_validation import ExportValidator
from service.transfer.format import BadExport, ExportFile

_CHUNK = 2000


@dataclass(frozen=True)
class LogCopy:
    """A whole log, ready to be a campaign. `write` stores its events and snapshots under an id."""

    last: Record
    rules: Ruleset
    aggregates: Mapping[UUID, Snapshot[Any]]
    alias: Alias | None
    write: Callable[[UUID, Queries], Awaitable[None]]


async def fork_of(campaign: CampaignAt, name: str) -> LogCopy:
    async def write(campaign_id: UUID, transaction: Queries) -> None:
        await events.copy(transaction, campaign.head.id, campaign_id, campaign.seq)
        await snapshots.copy(transaction, campaign.head.id, campaign_id, campaign.seq)
        if not await events.Log(transaction, campaign_id).has(campaign.seq):
            raise Missing("campaign")  # The parent was erased just now.

    [last] = [record async for record in campaign.log.scan(campaign.seq - 1, campaign.seq)]
    aggregates = {
        each: snapshot
        for each in campaign.head.aggregates
        if (snapshot := await campaign.snapshot(each))
    }
    return LogCopy(
        last, await campaign.rules(), aggregates, Alias(name=name, seq=campaign.seq), write
    )


async def import_of(file: IO[bytes], advance: Progress = int) -> LogCopy:
    """Checks the whole file before the store is touched, and reads it again to write it.

    `advance` is called with the bytes read, in both passes.
    """
    export = await asyncio.to_thread(ExportFile, file)
    validator, last = ExportValidator(export), None
    async for chunk in _chunks(validator, advance):
        last = chunk[-1][0]
    assert last is not None
    assert validator.rules is not None
    alias = export.header.alias
    if alias and alias.seq > last.entry.seq:
        raise BadExport(1, "The header's alias is for a longer log than this.")

    async def write(campaign_id: UUID, transaction: Queries) -> None:
        async for chunk in _chunks(ExportValidator(export), advance):
            rows = (events.to_row(campaign_id, record) for record, _ in chunk)
            try:
                await events.insert(transaction, rows)
            except DuplicateKey:
                detail = "Two commands up to this line have the same id."
                raise BadExport(export.last_line, detail) from None
            due = (snapshots.to_row(campaign_id, snapshot) for _, snapshot in chunk if snapshot)
            await snapshots.insert(transaction, due)

    return LogCopy(last, validator.rules, validator.aggregates, alias, write)


async def _chunks(
    validator: ExportValidator, advance: Progress
) -> AsyncIterator[list[tuple[Record, Snapshot[Any] | None]]]:
    """On a thread, so that the server goes on answering."""
    records = validator.records()
    while chunk := await asyncio.to_thread(lambda: list(islice(records, _CHUNK))):
        advance(sum(len(record.body) for record, _ in chunk))
        yield chunk
