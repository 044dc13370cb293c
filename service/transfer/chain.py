"""Following a hash chain, and saying what broke it."""

import msgspec
from eventsourcing.persistence import MapperDeserialisationError

from domain.history.catalogue import MAPPER
from domain.history.envelope import GENESIS, chained
from service.store.records import Record


class BrokenChain(Exception):
    def __init__(self, seq: int, detail: str) -> None:
        super().__init__(detail)
        self.seq = seq
        self.detail = detail


class _JustSeq(msgspec.Struct):
    seq: int


class Chain:
    """`noted` is a hash that someone wrote down earlier; `noted_seq` is where it was found."""

    def __init__(self, noted: bytes | None = None) -> None:
        self.seq = 0
        self.hash = GENESIS
        self.noted_seq: int | None = None
        self._noted = noted

    def follow(self, body: bytes, hash_: bytes) -> Record:
        seq = self.seq + 1
        if chained(self.hash, body) != hash_:
            raise BrokenChain(seq, _diagnosis(seq, body))
        try:
            record = Record(MAPPER.read(body), body, hash_)
        except MapperDeserialisationError as error:
            raise BrokenChain(seq, f"Event {seq} cannot be read: {error}.") from None
        self.seq, self.hash = seq, hash_
        if hash_ == self._noted:
            self.noted_seq = seq
        return record


def _diagnosis(seq: int, body: bytes) -> str:
    try:
        found = msgspec.json.decode(body, type=_JustSeq).seq
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        found = seq
    if found != seq:
        return f"Event {seq} is missing or out of order: event {found} stands in its place."
    return f"Event {seq} was altered: it does not have its hash."
