"""Checking the reports' stored checkpoints against the log."""

from collections.abc import AsyncIterator, Sequence
from typing import Any
from uuid import UUID

from service.queries.audit import FINDINGS, SUMMARY
from service.queries.dice import DICE, ROLLS
from service.queries.histories import changed_fields
from service.queries.lives import LIVES
from service.queries.search import WORDS
from service.repository.campaign_at import CampaignAt
from service.repository.campaigns import CampaignRepository
from service.repository.folds import Fold
from service.repository.indexes import Index
from service.store.database import Queries
from service.store.tables import checkpoints
from service.store.tables.checkpoints import Checkpoint

_REPORTS: tuple[Fold[Any] | Index, ...] = (SUMMARY, DICE, LIVES, FINDINGS, ROLLS, WORDS)


async def wrong_checkpoints(
    database: Queries, campaign_id: UUID, upto: int
) -> AsyncIterator[tuple[str, int]]:
    """The name and `seq` of each. One that no read would use is passed over."""

    async def stored(name: str, seqs: Sequence[int]) -> AsyncIterator[Checkpoint]:
        for seq in seqs:
            for each in await checkpoints.between(database, campaign_id, name, seq - 1, seq, 1):
                yield each

    if not (places := await checkpoints.places(database, campaign_id, upto)):
        return
    head = await CampaignRepository(database).current(campaign_id)
    characters = (each.id for each in head.aggregates.values() if each.kind == "character")
    for report in (*_REPORTS, *map(changed_fields, characters)):
        if seqs := places.get(report.name):
            async for seq in report.wrong_among(CampaignAt(head), stored(report.name, seqs)):
                yield report.name, seq
