"""Following a hash chain, and saying what broke it."""

import msgspec
from eventsourcing.persistence import MapperDeserialisationError

from domain.history.catalogue import MAPPER
from domain.history.envelope import GENESIS, chained
from service.store.records import Record


class Break(Exception):
    def __init__(self, seq: int, detail: str) -> None:
        super().__init__(detail)
        self.seq = seq
        self.detail = detail


class _Placed(msgspec.Struct):
    seq: int


class Chain:
    """`noted` is a hash from earlier; `noted_seq` becomes the `seq` that has it."""

    def __init__(self, noted: bytes | None = None) -> None:
        self.seq = 0
        self.hash = GENESIS
        self.noted_seq: int | None = None
        self._noted = noted

    def follow(self, body: bytes, hash_: bytes) -> Record:
        seq = self.seq + 1
        if chained(self.hash, body) != hash_:
            raise Break(seq, _diagnosis(seq, body))
        try:
            record = Record(MAPPER.read(body), body, hash_)
        except MapperDeserialisationError as error:
            raise Break(seq, f"Event {seq} cannot be read: {error}.") from None
        self.seq, self.hash = seq, hash_
        if hash_ == self._noted:
            self.noted_seq = seq
        return record


def _diagnosis(seq: int, body: bytes) -> str:
    try:
        found = msgspec.json.decode(body, type=_Placed).seq
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        found = seq
    if found != seq:
        return f"Event {seq} is missing or out of order: event {found} stands in its place."
    return f"Event {seq} was altered: it does not have its hash."
