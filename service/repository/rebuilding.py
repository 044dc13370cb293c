"""Rebuilding a campaign's sheets and snapshots from its log alone."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from domain.campaign.state import CAMPAIGN_ID, CampaignState
from domain.history.replay import Replay
from domain.kernel.aggregate import Snapshot
from domain.rules.ruleset import Ruleset
from projections.sheet import render
from service.repository.loading import load_rules
from service.store.database import Database, Row
from service.store.records import encode, snapshot_due
from service.store.tables import campaigns, sheets, snapshots
from service.store.tables.events import Log

Progress = Callable[[int], object]

_SNAPSHOTS_PER_WRITE = 200


async def rebuild_outdated(database: Database) -> None:
    """After an upgrade that changed the shape of sheets or snapshots."""
    for campaign_id in await campaigns.outdated(database):
        await rebuild(database, campaign_id)


async def rebuild(database: Database, campaign_id: UUID, advance: Progress = int) -> None:
    """Safe beside a running server: snapshots only speed loads up, and sheets swap under a lock."""
    log = Log(database, campaign_id)
    await snapshots.delete_all(database, campaign_id)
    replay, done = Replay([]), 0
    head = await campaigns.head(database, campaign_id)
    while head is not None:
        if await log.jumps(done, head):
            # A new rewind may return to a state that this pass did not keep.
            replay, done = Replay(await log.jumps(0, head)), 0
        await _fold(log, replay, done, head, advance)
        state = replay.aggregates[CAMPAIGN_ID].state
        assert isinstance(state, CampaignState)
        rendered = rendered_sheets(replay.snapshots(), await load_rules(log, state.rules_seq))
        async with database.transaction() as transaction:
            done, head = head, await campaigns.head(transaction, campaign_id, lock=True)
            if head == done:
                await sheets.replace_all(transaction, campaign_id, rendered)
                await campaigns.mark_rebuilt(transaction, campaign_id)
                return


async def _fold(log: Log, replay: Replay, after: int, upto: int, advance: Progress) -> None:
    rows: list[Row] = []
    async for entry, _, _ in log.scan(after, upto):
        aggregate = replay.fold(entry)
        if snapshot_due(entry):
            rows.append(snapshots.to_row(log.campaign_id, aggregate.snapshot()))
        if len(rows) >= _SNAPSHOTS_PER_WRITE or entry.seq == upto:
            await snapshots.insert(log.database, rows)
            rows.clear()
            advance(entry.seq - after)
            after = entry.seq


def rendered_sheets(aggregates: Mapping[UUID, Snapshot[Any]], rules: Ruleset) -> dict[UUID, bytes]:
    return {
        snapshot.id: encode(render(snapshot.id, snapshot.state, rules))
        for snapshot in aggregates.values()
        if snapshot.kind == "character" and snapshot.state and not snapshot.state.removed
    }
