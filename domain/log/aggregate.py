"""The base of the aggregates: a thin, disposable shell around one immutable state."""

from datetime import datetime
from typing import Any, ClassVar, Generic, Self, TypeVar
from uuid import UUID

from eventsourcing.domain import BaseAggregate

from domain.log.event import PUBLIC, Change, Event, Kind, Secrecy
from domain.values import Value

S = TypeVar("S")


class Held(Value, Generic[S]):
    """An aggregate at rest, in the cache or in a snapshot.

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

    def after(self, change: Change[Any], state: S | None) -> "Held[S]":
        return Held(
            id=self.id,
            kind=self.kind,
            version=change.originator_version,
            seq=change.seq,
            tip=change.data.tip(change.seq),
            first_seq=self.first_seq or change.seq,
            state=state,
        )


class _OfAKind:
    # Declared out here because the library makes a dataclass of any aggregate with an annotation.
    KIND: ClassVar[Kind]


class Aggregate(BaseAggregate[UUID], _OfAKind, Generic[S]):
    def __init__(self, held: Held[S]) -> None:
        self.held = held

    @classmethod
    def wake(cls, held: Held[S], now: datetime) -> Self:
        """A shell for one command. Dropping it, after a dry run or a refusal, costs nothing."""
        # Calling the class would ask the library to record a creation event.
        aggregate = cls.__new__(cls)
        aggregate.__base_init__(held.id, held.version, now)
        cls.__init__(aggregate, held)
        return aggregate

    @property
    def state(self) -> S:
        if self.held.state is None:
            raise LookupError(f"this {self.KIND} does not exist")
        return self.held.state

    def evolve(self, change: Change[Event[S]]) -> None:
        self.held = self.held.after(change, change.data.fold(self.held.state, change))

    @classmethod
    def label(cls, state: S) -> str | None:
        """What the log calls this aggregate."""
        return None

    @classmethod
    def secrecy(cls, state: S) -> Secrecy:
        return PUBLIC
