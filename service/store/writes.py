"""What a command writes, and the same as rows of tables."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, NamedTuple, Self
from uuid import UUID

from msgspec import Struct, field

from domain.kernel.aggregate import Snapshot
from service.store.database import Queries, Row
from service.store.records import Record, UsedKey, encode


class Append(Struct, frozen=True):
    """All that one command writes, if its campaign is still at `revision` (0: not yet founded).

    A sheet of None is removed. `also` writes to the ordinary tables in the same transaction.
    """

    campaign_id: UUID
    revision: int
    head: int
    head_hash: bytes
    records: Sequence[Record] = ()
    sheets: Mapping[UUID, bytes | None] = field(default_factory=dict)
    snapshots: Sequence[Snapshot[Any]] = ()
    key: tuple[UUID, str, UsedKey] | None = None
    also: Sequence[Callable[[Queries], Awaitable[None]]] = ()


class Rows(NamedTuple):
    """Keys are sorted, so that two processes that insert the same ones cannot deadlock."""

    heads: Sequence[Row]
    keys: Sequence[Row]
    events: Sequence[Row]
    sheets: Sequence[Row]
    snapshots: Sequence[Row]

    @classmethod
    def of(cls, batch: Sequence[Append]) -> Self:
        return cls(
            heads=[(a.campaign_id, a.revision + 1, a.head, a.head_hash) for a in batch],
            keys=sorted((*a.key[:2], a.campaign_id, encode(a.key[2])) for a in batch if a.key),
            events=[event_row(a.campaign_id, record) for a in batch for record in a.records],
            sheets=[(a.campaign_id, *sheet) for a in batch for sheet in a.sheets.items()],
            snapshots=[
                snapshot_row(a.campaign_id, snapshot) for a in batch for snapshot in a.snapshots
            ],
        )


def event_row(campaign_id: UUID, record: Record) -> Row:
    return campaign_id, *record.lookups, record.hash, record.body


def snapshot_row(campaign_id: UUID, snapshot: Snapshot[Any]) -> Row:
    return campaign_id, snapshot.id, snapshot.seq, snapshot.kind, encode(snapshot)
