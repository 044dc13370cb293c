"""The one filter for secrets. Everything made from events for a reader is made from its output."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from domain.history.catalogue import AGGREGATES
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Actor
from domain.kernel.aggregate import Snapshot


def as_seen_by(reader: Actor, entry: AnyEntry) -> AnyEntry | None:
    if reader.is_gm:
        return entry
    if not reader.sees(entry.secrecy):
        return None
    public = entry.data.public()
    return entry if public is entry.data else replace(entry, data=public)


def seen_by(reader: Actor, entries: Iterable[AnyEntry]) -> list[AnyEntry]:
    return [seen for entry in entries if (seen := as_seen_by(reader, entry))]


def is_seen_by(reader: Actor, snapshot: Snapshot[Any]) -> bool:
    return snapshot.state is not None and reader.sees(
        AGGREGATES[snapshot.kind].secrecy(snapshot.state)
    )
