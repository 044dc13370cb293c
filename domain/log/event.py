"""Events are facts: folding one consults no rules, dice or clock."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar
from uuid import UUID

from eventsourcing.domain import CanMutateAggregate

from domain.values import Value, Visibility

S = TypeVar("S")
E_co = TypeVar("E_co", covariant=True)

Kind = Literal["campaign", "character", "npc", "clock", "note", "roll"]
Upcast = Callable[[dict[str, Any]], dict[str, Any]]


class Event(Value, Generic[S]):
    """Something that happened to an aggregate whose state is an `S`.

    The class's name is the event's `type` in every stored log, so it never changes. To change the
    fields, raise `VERSION` and add to `UPCASTS` a function from the old version's data to the new.
    """

    VERSION: ClassVar[int] = 1
    UPCASTS: ClassVar[Mapping[int, Upcast]] = {}

    def apply(self, state: S) -> S:
        return state

    def apply_at(self, state: S, change: "Change[Any]") -> S:
        """Overridden instead of `apply` by events that need their place in the log."""
        return self.apply(state)

    def fold(self, state: S | None, change: "Change[Any]") -> S | None:
        """Overridden instead of `apply` by events that begin or end an aggregate."""
        if state is None:
            raise ValueError(f"{type(self).__name__} happened to something that does not exist")
        return self.apply_at(state, change)

    def tip(self, seq: int) -> int:
        """The `seq` of its aggregate's last live event, once this has happened at `seq`."""
        return seq

    def thread(self) -> str | None:
        """The key under which the log finds all events of one session or scene."""
        return None

    def public(self) -> Self:
        """This event as someone who is not a GM may see it."""
        return self


class Secrecy(Value):
    """Who may see something: the table, or only the GMs and its author."""

    visibility: Visibility
    author_id: UUID | None


PUBLIC = Secrecy(visibility="table", author_id=None)
GMS_ONLY = Secrecy(visibility="gm", author_id=None)


class Change(
    Value,
    CanMutateAggregate[UUID],
    Generic[E_co],
    rename={
        "originator_id": "aggregate_id",
        "originator_version": "aggregate_version",
        "timestamp": "time",
    },
):
    """An event at its place in a log: what the eventsourcing library calls a domain event."""

    originator_id: UUID
    originator_version: int
    timestamp: datetime
    seq: int
    play_id: UUID | None
    secrecy: Secrecy
    data: E_co

    def apply(self, aggregate: Any) -> None:
        aggregate.evolve(self)
