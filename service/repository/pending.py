"""A log with events on its end that are not committed yet, as a batch's later steps read it."""

from collections.abc import AsyncIterator, Collection, Sequence
from uuid import UUID

from msgspec.structs import replace

from domain.history.envelope import AnyEntry
from domain.history.timeline import Jump, Retraction
from domain.kernel.event import Retracted
from service.repository.campaign_at import CampaignAt
from service.repository.campaigns import CampaignHead
from service.store.records import Record, correlation_key_of
from service.store.tables.events import Log


class PendingLog(Log):
    """`stored` as far as `head`, and then `records`. Whatever else is stored is not seen."""

    def __init__(self, stored: Log, head: int, records: Sequence[Record]) -> None:
        super().__init__(stored.database, stored.campaign_id)
        self._stored, self._head, self._records = stored, head, records

    def committed(self, seq: int) -> tuple[Log, int]:
        return self._stored, min(seq, self._head)

    async def scan(
        self,
        after: int,
        upto: int,
        *,
        aggregate: UUID | None = None,
        types: Collection[str] = (),
        descending: bool = False,
    ) -> AsyncIterator[Record]:
        pending = [
            record
            for record in self._records
            if after < record.entry.seq <= upto
            and aggregate in (None, record.entry.originator_id)
            and (not types or record.entry.type in types)
        ]
        for record in reversed(pending) if descending else ():
            yield record
        async for record in self._stored.scan(
            after, min(upto, self._head), aggregate=aggregate, types=types, descending=descending
        ):
            yield record
        for record in () if descending else pending:
            yield record

    async def correlated(self, keys: Collection[str], upto: int) -> list[AnyEntry]:
        pending = (record.entry for record in self._records if record.entry.seq <= upto)
        stored = await self._stored.correlated(keys, min(upto, self._head))
        return [*stored, *(entry for entry in pending if correlation_key_of(entry) in keys)]

    async def command_start(self, seq: int) -> int:
        return await self._stored.command_start(min(seq, self._head))

    async def revisions(self, after: int, upto: int) -> list[Jump | Retraction]:
        pending = (record.entry for record in self._records if after < record.entry.seq <= upto)
        stored = await self._stored.revisions(after, min(upto, self._head))
        return [*stored, *(Retraction.of(e) for e in pending if isinstance(e.data, Retracted))]


def pending_campaign(
    before: CampaignAt, head: CampaignHead, records: Sequence[Record]
) -> CampaignAt:
    """The campaign at `head`, which `records` lead to from `before`."""
    return CampaignAt(replace(head, log=PendingLog(before.log, before.seq, tuple(records))))
