"""The shapes in which events, snapshots and idempotency keys are stored."""

from typing import Any, NamedTuple, cast
from uuid import UUID

import msgspec

from domain.history.catalogue import MAPPER, STATES
from domain.history.envelope import AnyEntry, ResultRef, chained
from domain.kernel.aggregate import Snapshot
from domain.kernel.event import Kind, Rewound
from domain.kernel.unit_of_work import CommandWarning
from domain.kernel.values import Value
from service.store.database import Row

# Raise this when a sheet or an aggregate's state changes shape: the next start rebuilds both.
PROJECTION_VERSION = 2

_SNAPSHOT_EVERY = 64

encode = msgspec.json.Encoder(order="deterministic").encode
_SNAPSHOT_DECODERS = {
    kind: msgspec.json.Decoder(cast(Any, Snapshot)[state]) for kind, state in STATES.items()
}


class Record(NamedTuple):
    entry: AnyEntry
    body: bytes
    hash: bytes

    @classmethod
    def following(cls, previous_hash: bytes, entry: AnyEntry) -> "Record":
        body = MAPPER.to_stored_event(entry).state
        return cls(entry, body, chained(previous_hash, body))

    @classmethod
    def read(cls, row: Row) -> "Record":
        body, hash_ = row
        return cls(MAPPER.read(body), body, hash_)

    @property
    def lookups(self) -> tuple[int, UUID, str, str | None, UUID | None]:
        """seq, aggregate_id, type, thread and command_id: the columns that copy the body."""
        entry = self.entry
        command_id = entry.command_id if entry.command else None
        return entry.seq, entry.originator_id, entry.type, correlation_key_of(entry), command_id


def correlation_key_of(entry: AnyEntry) -> str | None:
    """It is stored in the column `thread`."""
    key: str | None = str(entry.play_id) if entry.play_id else entry.data.correlation_key()
    return key


def snapshot_due(entry: AnyEntry) -> bool:
    """Also after each rewind, so that a load never has to follow a chain of them."""
    return entry.originator_version % _SNAPSHOT_EVERY == 0 or isinstance(entry.data, Rewound)


def read_snapshot(kind: Kind, body: bytes) -> Snapshot[Any]:
    snapshot: Snapshot[Any] = _SNAPSHOT_DECODERS[kind].decode(body)
    return snapshot


class UsedKey(Value):
    """The command that an idempotency key stands for. It wrote the events after `after`."""

    fingerprint: bytes
    command_id: UUID
    after: int
    last: int
    result: ResultRef
    # Only of a command that wrote nothing. Any other's are in the log.
    warnings: tuple[CommandWarning, ...] = ()
