"""Validating an export from end to end, without a store."""

from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID

from eventsourcing.persistence import MapperDeserialisationError

from domain.campaign.setup import AdoptedRuleset
from domain.history.catalogue import MAPPER
from domain.history.envelope import AnyEntry
from domain.history.timeline import Jump
from domain.history.validation import InvalidEvent, LogValidator
from domain.kernel.aggregate import Aggregate, Snapshot
from domain.kernel.event import Rewound
from domain.kernel.refusals import Refusal
from domain.kernel.values import MAX_LIST
from domain.rules.ruleset import Ruleset
from service.pacing import computed
from service.repository.loading import decode_rules
from service.rulesets.limits import excesses
from service.store.records import Record, snapshot_due
from service.store.tables.metadata import MetadataEntry
from service.transfer.chain import BrokenChain, Chain
from service.transfer.format import BadExport, ExportFile
from service.transfer.metadata import require_importable


class ExportValidator:
    """Run `records` to its end. It raises `BadExport` at the first line that is wrong."""

    def __init__(self, file: ExportFile, noted: bytes | None = None) -> None:
        self.file = file
        self.chain = Chain(noted)
        self.aggregates: dict[UUID, Snapshot[Any]] = {}
        self.rules: Ruleset | None = None
        self.metadata: tuple[MetadataEntry, ...] = ()

    async def records(self) -> AsyncIterator[tuple[Record, Snapshot[Any] | None]]:
        """Each with the snapshot that is to be stored after it, if one is."""
        validator, chain, line = LogValidator(await self._jumps()), self.chain, 1
        try:
            async for line, body, hash_ in self.file.events():  # noqa: B007 (the errors below name it)
                record = chain.follow(body, hash_)
                if isinstance(record.entry.data, AdoptedRuleset):
                    aggregate = await computed(partial(_read_adoption, validator, record.entry))
                else:
                    aggregate = validator.read(record.entry)
                yield record, aggregate.snapshot() if snapshot_due(record.entry) else None
            self._check_trailer()
            self.rules, self.aggregates = validator.finish(), validator.replay.snapshots()
        except BrokenChain as fault:
            raise BadExport(line, fault.detail, fault.seq) from None
        except InvalidEvent as fault:
            raise BadExport(line, f"Event {chain.seq} {fault}.", chain.seq) from None
        characters = [s for s in self.aggregates.values() if s.kind == "character" and s.state]
        if len(characters) > MAX_LIST:
            raise BadExport(line, f"The campaign has more than {MAX_LIST} characters.")
        try:
            require_importable(self.metadata, validator.replay.aggregates)
        except Refusal as refusal:
            raise BadExport(self.file.last_line, refusal.detail) from None

    async def _jumps(self) -> list[Jump]:
        """The rewinds. Bad events are skipped here: the full pass reports the first of them."""
        jumps = []
        with suppress(BadExport, MapperDeserialisationError):
            async for stored in self.file.events(containing="to_version"):
                entry = MAPPER.read(stored.body)
                if isinstance(entry.data, Rewound):
                    jumps.append(Jump.of(entry))
        return jumps

    def _check_trailer(self) -> None:
        count = self.chain.seq
        if self.file.trailer is None:
            detail = f"The file ends after event {count}, without its trailer: it was cut short."
            raise BadExport(self.file.last_line, detail, count + 1)
        line, trailer = self.file.trailer
        if trailer.events != count:
            detail = f"The trailer counts {trailer.events} events, and the file has {count}."
            raise BadExport(line, detail, min(count, trailer.events) + 1)
        if bytes.fromhex(trailer.head_hash) != self.chain.hash:
            raise BadExport(line, "The trailer's hash is not the last event's.", count)
        self.metadata = trailer.metadata


def _read_adoption(validator: LogValidator, entry: AnyEntry) -> Aggregate[Any]:
    campaign = validator.read(entry)
    for fault in excesses(decode_rules(bytes(entry.rules))):
        raise InvalidEvent(f"holds too large a ruleset: {fault.detail.removesuffix('.')}")
    return campaign
