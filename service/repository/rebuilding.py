"""Making a campaign's sheets and snapshots again, from its log alone."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from domain.campaign.state import CAMPAIGN_ID, CampaignState
from domain.history.replay import Replay
from domain.kernel.aggregate import Snapshot
from domain.rules.ruleset import Ruleset
from projections.sheet import render
from service.repository.loading import load_rules
from service.store.appending import insert_snapshots
from service.store.database import Database, Queries, fetch_one
from service.store.log import Log
from service.store.records import PROJECTION_VERSION, encode, snapshot_due

Progress = Callable[[int], object]

_SNAPSHOTS_A_WRITE = 200


async def campaign_heads(queries: Queries) -> dict[UUID, int]:
    rows = await queries.fetch("SELECT id, head FROM campaigns ORDER BY id")
    return {row[0]: row[1] for row in rows}


async def rebuild_outdated(database: Database) -> None:
    """Those that a release with other shapes of sheet or snapshot projected."""
    sql = "SELECT id FROM campaigns WHERE projection_version <> $1"
    for [campaign_id] in await database.fetch(sql, PROJECTION_VERSION):
        await rebuild(database, campaign_id)


async def rebuild(database: Database, campaign_id: UUID, advance: Progress = int) -> None:
    """Safe beside a running server: snapshots only speed loads up, and sheets swap under a lock."""
    log = Log(database, campaign_id)
    await database.execute("DELETE FROM snapshots WHERE campaign_id = $1", campaign_id)
    replay, done = Replay([]), 0
    head = await _head(database, campaign_id)
    while head is not None:
        if await log.jumps(done, head):
            # A new rewind may return to a state that this pass did not keep.
            replay, done = Replay(await log.jumps(0, head)), 0
        await _fold(log, replay, done, head, advance)
        campaign = replay.aggregates[CAMPAIGN_ID].state
        assert isinstance(campaign, CampaignState)
        sheets = rendered_sheets(replay.snapshots(), await load_rules(log, campaign.rules_seq))
        async with database.transaction() as transaction:
            done, head = head, await _head(transaction, campaign_id, database.dialect.for_update)
            if head == done:
                await replace_sheets(transaction, campaign_id, sheets)
                return


async def _head(queries: Queries, campaign_id: UUID, lock: str = "") -> int | None:
    row = await fetch_one(queries, f"SELECT head FROM campaigns WHERE id = $1 {lock}", campaign_id)
    return row[0] if row else None


async def _fold(log: Log, replay: Replay, after: int, upto: int, advance: Progress) -> None:
    snapshots: list[tuple[UUID, Snapshot[Any]]] = []
    async for entry, _, _ in log.scan(after, upto):
        aggregate = replay.fold(entry)
        if snapshot_due(entry):
            snapshots.append((log.campaign_id, aggregate.snapshot()))
        if len(snapshots) >= _SNAPSHOTS_A_WRITE or entry.seq == upto:
            await insert_snapshots(log.database, snapshots)
            snapshots.clear()
            advance(entry.seq - after)
            after = entry.seq


def rendered_sheets(aggregates: Mapping[UUID, Snapshot[Any]], rules: Ruleset) -> dict[UUID, bytes]:
    return {
        snapshot.id: encode(render(snapshot.id, snapshot.state, rules))
        for snapshot in aggregates.values()
        if snapshot.kind == "character" and snapshot.state
    }


async def replace_sheets(queries: Queries, campaign_id: UUID, sheets: Mapping[UUID, bytes]) -> None:
    await queries.execute("DELETE FROM sheets WHERE campaign_id = $1", campaign_id)
    rows = ((campaign_id, character, body) for character, body in sheets.items())
    await queries.execute_many("INSERT INTO sheets VALUES ($1, $2, $3)", rows)
    sql = "UPDATE campaigns SET projection_version = $2 WHERE id = $1"
    await queries.execute(sql, campaign_id, PROJECTION_VERSION)
