"""Between entries and their stored bytes. Old versions are upcast here and never rewritten."""

from collections.abc import Iterable
from typing import Any, cast
from uuid import UUID

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import Mapper, MapperDeserialisationError, StoredEvent, Transcoder

from domain.history.envelope import AnyEntry, Entry, canonical
from domain.kernel.event import Event


class CanonicalJson(Transcoder):
    def encode(self, obj: Any) -> bytes:
        return canonical(obj)

    def decode(self, data: bytes) -> Any:
        return msgspec.json.decode(data)


class _Topic(msgspec.Struct):
    type: str
    version: int


_read_topic = msgspec.json.Decoder(_Topic).decode


class EntryMapper(Mapper[UUID]):
    def __init__(self, event_types: Iterable[type[Event[Any]]]) -> None:
        super().__init__(CanonicalJson())
        self._types = {each.__name__: each for each in event_types}
        self._decoders = {
            name: msgspec.json.Decoder(cast(Any, Entry)[each]) for name, each in self._types.items()
        }

    def to_stored_event(self, domain_event: DomainEventProtocol[UUID]) -> StoredEvent:
        entry = cast(AnyEntry, domain_event)
        state = self.transcoder.encode(entry)
        return StoredEvent(entry.originator_id, entry.originator_version, entry.type, state)

    def to_domain_event(self, stored_event: StoredEvent) -> AnyEntry:
        return self.read(stored_event.state)

    def read(self, stored: bytes) -> AnyEntry:
        try:
            topic = _read_topic(stored)
            event_type = self._types.get(topic.type)
            if event_type is None or topic.version > event_type.VERSION:
                raise MapperDeserialisationError(
                    f"{topic.type} version {topic.version} is unknown to this release of Scribe"
                )
            if topic.version < event_type.VERSION:
                stored = self._upcast(stored, event_type)
            entry: AnyEntry = self._decoders[topic.type].decode(stored)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, KeyError) as error:
            raise MapperDeserialisationError(f"not a valid event: {error}") from error
        return entry

    def _upcast(self, stored: bytes, event_type: type[Event[Any]]) -> bytes:
        envelope = self.transcoder.decode(stored)
        for version in range(envelope["version"], event_type.VERSION):
            envelope["data"] = event_type.UPCASTS[version](envelope["data"])
        return self.transcoder.encode(envelope | {"version": event_type.VERSION})
