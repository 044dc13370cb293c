"""The base of the aggregates, and the one fold."""

from datetime import datetime
from functools import cache
from typing import Any, ClassVar, Generic, Self, TypeVar, get_args
from uuid import UUID

from eventsourcing.domain import BaseAggregate

from domain.kernel.actors import PUBLIC, Secrecy
from domain.kernel.event import DomainEvent, Event, Kind, Retracted, Rewound
from domain.kernel.values import Value

S = TypeVar("S")


class Snapshot(Value, Generic[S]):
    """An aggregate at one point, as it is cached and stored.

    `state` is None before its creation, after its removal, and while its creation is undone.
    `seq` is its last event's and `tip` its last live event's: equal tips mean equal histories.
    """

    id: UUID
    kind: Kind
    version: int = 0
    seq: int = 0
    tip: int = 0
    first_seq: int = 0
    state: S | None = None


@cache
def state_type_of(generic: type) -> Any:
    """The `S` that an aggregate or an event gave its generic base."""
    bases = (base for each in generic.__mro__ for base in vars(each).get("__orig_bases__", ()))
    return next(argument for base in bases for argument in get_args(base))


class _OfAKind:
    # Declared out here because the library makes a dataclass of any aggregate with an annotation.
    KIND: ClassVar[Kind]


class Aggregate(BaseAggregate[UUID], _OfAKind, Generic[S]):
    """Its state is immutable, so to drop it after a dry run or a refusal leaves nothing changed."""

    def __init__(self, snapshot: Snapshot[S]) -> None:
        self.state_or_none = snapshot.state
        self.seq = snapshot.seq
        self.tip = snapshot.tip
        self.first_seq = snapshot.first_seq
        self._rewinding_to: Snapshot[S] | None = None

    @classmethod
    def load(cls, snapshot: Snapshot[S], now: datetime) -> Self:
        # Calling the class would ask the library to record a creation event.
        aggregate = cls.__new__(cls)
        aggregate.__base_init__(snapshot.id, snapshot.version, now)
        cls.__init__(aggregate, snapshot)
        return aggregate

    def evolve(self, change: DomainEvent[Any]) -> None:
        """Every event is folded here: as it is decided, loaded, replayed or reported on."""
        event = change.data
        if isinstance(event, Rewound):
            if self._rewinding_to is None:
                raise ValueError(f"it rewinds to seq {event.to}, which is not in its past")
            self.state_or_none, self._rewinding_to = self._rewinding_to.state, None
        else:
            self.state_or_none = self.following(self.state_or_none, change)
        self.seq = change.seq
        self.tip = event.tip(change.seq)
        self.first_seq = self.first_seq or change.seq

    @classmethod
    def following(cls, state: S | None, change: DomainEvent[Any]) -> S | None:
        """The state that any event but a `Rewound` leaves."""
        event: Event[S] = change.data
        if isinstance(event, Retracted):
            return event.onto(state, state_type_of(cls))
        return event.next_state(state, change)

    def prepare_rewind(self, earlier: Snapshot[S]) -> None:
        """A `Rewound` only points to the past, so whoever folds one must first supply that."""
        self._rewinding_to = earlier

    @property
    def state(self) -> S:
        if self.state_or_none is None:
            raise LookupError(f"this {self.KIND} does not exist")
        return self.state_or_none

    def snapshot(self) -> Snapshot[S]:
        return Snapshot(
            id=self.id,
            kind=self.KIND,
            version=self.version,
            seq=self.seq,
            tip=self.tip,
            first_seq=self.first_seq,
            state=self.state_or_none,
        )

    @classmethod
    def label(cls, state: S) -> str | None:
        """What the log calls this aggregate."""
        return None

    @classmethod
    def secrecy(cls, state: S) -> Secrecy:
        return PUBLIC
