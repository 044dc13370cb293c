"""Rebuilding a campaign's sheets and snapshots from its log alone."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress
from typing import Any
from uuid import UUID

import structlog

from domain.campaign.state import CAMPAIGN_ID, CampaignState
from domain.history.replay import Replay
from domain.kernel.aggregate import Snapshot
from domain.kernel.refusals import Missing
from domain.kernel.values import MAX_SEQ
from domain.rules.ruleset import Ruleset
from projections.sheet import render
from service.pacing import paced
from service.repository.loading import FOLD_ERRORS, load_rules
from service.store.bulk import Batch, BulkWriter
from service.store.database import Database
from service.store.records import encode, snapshot_due
from service.store.tables import campaigns, checkpoints, sheets, snapshots
from service.store.tables.events import DamagedLog, Log

Progress = Callable[[int], object]

_EVENTS_PER_WRITE = 10_000

logger = structlog.get_logger()


async def rebuild_outdated(database: Database) -> None:
    """After an upgrade that changed the shape of sheets or snapshots."""
    for campaign_id in await campaigns.outdated(database):
        try:
            await rebuild(database, campaign_id)
        except DamagedLog as damage:
            logger.error("damaged log", campaign=str(campaign_id), cause=str(damage))


async def _drop_outdated(writer: BulkWriter, campaign_id: UUID, rebuilt_upto: int) -> None:
    """Nothing of the old shape may be served. Reads then go to the log, as far as it lets them."""
    more = True
    while more:
        async with writer.transaction() as transaction:
            more = await snapshots.delete_some(transaction, campaign_id, rebuilt_upto)
            more |= await sheets.delete_some(transaction, campaign_id)


async def _drop_checkpoints(writer: BulkWriter, campaign_id: UUID) -> None:
    """Reports make them again, as they are asked for."""
    more = True
    while more:
        async with writer.transaction() as transaction:
            more = await checkpoints.delete_some(transaction, campaign_id)


async def rebuild(database: Database, campaign_id: UUID, advance: Progress = int) -> None:
    """Safe beside a running server: snapshots only speed loads up, and sheets swap under a lock.

    It stops at any damage. The later snapshots stay, since play may be going on from them.
    """
    writer = BulkWriter(database)
    await _drop_checkpoints(writer, campaign_id)
    try:
        with suppress(Missing):
            await _rebuild(writer, Log(database, campaign_id), advance)
    except DamagedLog as damage:
        if campaign_id in await campaigns.outdated(database):
            await _drop_outdated(writer, campaign_id, damage.seq - 1)
        raise


async def _rebuild(writer: BulkWriter, log: Log, advance: Progress) -> None:
    replay, done = Replay([]), 0
    head = await campaigns.head(log.database, log.campaign_id)
    while head is not None:
        if not done or await log.jumps(done, head):
            # A new rewind may return to a state that this pass did not keep.
            replay, done = Replay(await log.readable_jumps(head)), 0
        await _fold(writer, log, replay, done, head, advance)
        rendered = await _sheets_after(log, replay, head)
        async with writer.transaction() as transaction:
            done, head = head, await campaigns.head(transaction, log.campaign_id, lock=True)
            if head == done:
                await snapshots.delete_between(transaction, log.campaign_id, head, MAX_SEQ)
                await sheets.replace_all(transaction, log.campaign_id, rendered)
                await campaigns.mark_rebuilt(transaction, log.campaign_id)
                return


async def _sheets_after(log: Log, replay: Replay, head: int) -> dict[UUID, bytes]:
    try:
        state = replay.aggregates[CAMPAIGN_ID].state
        assert isinstance(state, CampaignState)
        rules = await load_rules(log, state.rules_seq)
        return {who: body async for who, body in rendered_sheets(replay.snapshots(), rules)}
    except FOLD_ERRORS as error:
        # An altered event can fold, and still leave a sheet that the rules cannot make out.
        raise await log.damaged_by(head) from error


async def _fold(
    writer: BulkWriter, log: Log, replay: Replay, after: int, upto: int, advance: Progress
) -> None:
    """Replaces the snapshots a stretch of the log at a time, so that a server never lacks them."""
    due, folded = Batch(), after

    async def write() -> None:
        nonlocal after
        async with writer.transaction() as transaction:
            if await campaigns.head(transaction, log.campaign_id, lock=True) is None:
                raise Missing("campaign")
            await snapshots.delete_between(transaction, log.campaign_id, after, folded)
            await snapshots.insert_batch(transaction, due.take())
        advance(folded - after)
        after = folded

    try:
        async for entry, _, _ in log.scan(after, upto):
            try:
                aggregate = replay.fold(entry)
            except FOLD_ERRORS as error:
                raise await log.damaged_by(folded + 1) from error
            folded += 1
            if snapshot_due(entry):
                due.add(snapshots.to_row(log.campaign_id, aggregate.snapshot()))
            if due.is_full or folded - after == _EVENTS_PER_WRITE:
                await write()
        if folded < upto:
            raise await log.damaged_at(folded + 1)
    except DamagedLog:
        await write()
        raise
    await write()


async def rendered_sheets(
    aggregates: Mapping[UUID, Snapshot[Any]], rules: Ruleset
) -> AsyncIterator[tuple[UUID, bytes]]:
    async for snapshot in paced(aggregates.values()):
        if snapshot.kind == "character" and snapshot.state and not snapshot.state.removed:
            yield snapshot.id, encode(render(snapshot.id, snapshot.state, rules))
