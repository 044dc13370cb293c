"""The one filter for secrets. Everything made from events for a reader is made from its output."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from domain.log.aggregate import Held
from domain.log.catalogue import AGGREGATES
from domain.log.envelope import AnyEntry
from domain.table import Actor


def as_seen_by(reader: Actor, entry: AnyEntry) -> AnyEntry | None:
    if reader.is_gm:
        return entry
    if not reader.sees(entry.secrecy):
        return None
    public = entry.data.public()
    return entry if public is entry.data else replace(entry, data=public)


def seen_by(reader: Actor, entries: Iterable[AnyEntry]) -> list[AnyEntry]:
    return [seen for entry in entries if (seen := as_seen_by(reader, entry))]


def is_seen_by(reader: Actor, held: Held[Any]) -> bool:
    return held.state is not None and reader.sees(AGGREGATES[held.kind].secrecy(held.state))
