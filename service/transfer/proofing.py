"""Checking an export from end to end, with no store."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from uuid import UUID

from eventsourcing.persistence import MapperDeserialisationError

from domain.campaign.adoption import AdoptedRuleset
from domain.log.aggregate import Held
from domain.log.catalogue import MAPPER
from domain.log.envelope import AnyEntry
from domain.log.proofreading import Nonsense, Proofreader
from domain.log.timeline import Jump, Rewound
from domain.rules.ruleset import Ruleset
from domain.values import MAX_LIST
from service.history.folding import decode_rules
from service.rulesets.limits import excesses
from service.store.records import Record
from service.transfer.chain import Break, Chain
from service.transfer.format import BadExport, ExportFile


class Proof:
    """Run `records` to its end. It raises `BadExport` at the first line that is wrong."""

    def __init__(self, file: ExportFile, noted: bytes | None = None) -> None:
        self.file = file
        self.chain = Chain(noted)
        self.aggregates: dict[UUID, Held[Any]] = {}
        self.rules: Ruleset | None = None

    def records(self) -> Iterator[tuple[Record, Held[Any]]]:
        reader, chain, line = Proofreader(self._jumps()), self.chain, 1
        self.aggregates = reader.aggregates
        try:
            for line, body, hash_ in self.file.events():  # noqa: B007 (the errors below name it)
                record = chain.follow(body, hash_)
                held = reader.read(record.entry)
                _check_size_of_rules(record.entry)
                yield record, held
            self._check_trailer()
            self.rules = reader.finish()
        except Break as fault:
            raise BadExport(line, fault.detail, fault.seq) from None
        except Nonsense as fault:
            raise BadExport(line, f"Event {chain.seq} {fault}.", chain.seq) from None
        if (
            sum(h.kind == "character" and bool(h.state) for h in self.aggregates.values())
            > MAX_LIST
        ):
            raise BadExport(line, f"The campaign has more than {MAX_LIST} characters.")

    def _jumps(self) -> list[Jump]:
        """Faults are left for the full pass, which meets them in order."""
        jumps = []
        with suppress(BadExport, MapperDeserialisationError):
            for stored in self.file.events(containing="to_version"):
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


def _check_size_of_rules(entry: AnyEntry) -> None:
    if isinstance(entry.data, AdoptedRuleset):
        for fault in excesses(decode_rules(bytes(entry.rules))):
            raise Nonsense(f"holds too large a ruleset: {fault.detail.removesuffix('.')}")
