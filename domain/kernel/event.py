"""Events are facts: folding one consults no rules, dice or clock."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar
from uuid import UUID

import msgspec
from eventsourcing.domain import CanMutateAggregate
from msgspec.structs import replace

from domain.kernel.actors import Secrecy
from domain.kernel.edits import Edits
from domain.kernel.values import Value

S = TypeVar("S")
E_co = TypeVar("E_co", covariant=True)

Kind = Literal[
    "campaign", "character", "npc", "clock", "note", "thread", "roll", "attribute", "recap",
    "publication",
]  # fmt: skip
Upcast = Callable[[dict[str, Any]], dict[str, Any]]


class Event(Value, Generic[S]):
    """Something that happened to an aggregate whose state is an `S`.

    The class's name is the event's `type` in every stored log, so it never changes. To change the
    fields, raise `VERSION` and add to `UPCASTS` a function from the old version's data to the new.

    An event overrides at most one of `apply`, `apply_at` and `next_state`, each of which calls the
    one before. `Aggregate.evolve` calls the last.
    """

    VERSION: ClassVar[int] = 1
    UPCASTS: ClassVar[Mapping[int, Upcast]] = {}

    def apply(self, state: S) -> S:
        return state

    def apply_at(self, state: S, change: "DomainEvent[Any]") -> S:
        """For events that need their place in the log."""
        return self.apply(state)

    def next_state(self, state: S | None, change: "DomainEvent[Any]") -> S | None:
        """For events that begin or end an aggregate."""
        if state is None:
            raise ValueError(f"{type(self).__name__} happened to something that does not exist")
        return self.apply_at(state, change)

    def intended(self, before: S) -> Edits:
        """What it asked for, wherever the difference that it made to `before` does not show that.

        A retraction makes later events' edits again, and by default takes each number that
        differs to have moved by that much. Harm that was cut short, or a heal to full, did not.
        """
        return {}

    def tip(self, seq: int) -> int:
        """The `seq` of its aggregate's last live event, once this has happened at `seq`."""
        return seq

    def correlation_key(self) -> str | None:
        """The key under which the log finds all events of one session or scene."""
        return None

    def public(self) -> Self:
        """This event as someone who is not a GM may see it."""
        return self


class DomainEvent(
    Value,
    CanMutateAggregate[UUID],
    Generic[E_co],
    rename={
        "originator_id": "aggregate_id",
        "originator_version": "aggregate_version",
        "timestamp": "time",
    },
):
    """An event at its place in a log. `mutate`, which the library supplies, folds it in.

    That checks the aggregate's id and version, and then calls `apply`.
    """

    originator_id: UUID
    originator_version: int
    timestamp: datetime
    seq: int
    play_id: UUID | None
    secrecy: Secrecy
    data: E_co

    def apply(self, aggregate: Any) -> None:
        aggregate.evolve(self)


class Span(Value):
    """Every `seq` from `first` to `last`."""

    first: int
    last: int


class Rewound(Event[Any]):
    """One aggregate is again as it was at `seq` `to`, its version `to_version` (0: not there).

    `last_seq` is the last of its events that now stands. The other fields describe the whole
    command: the public command that it `undoes`, if it is an undo; the events that it takes out
    of the story and puts back; and the sessions that they belong to. Where those lists come to
    more than ten entries, the first event that a reader sees of the command has them in full,
    and the later ones have at least their own aggregate's part.
    """

    to: int
    to_version: int
    last_seq: int
    reason: str | None
    undoes: UUID | None
    undone: tuple[Span, ...]
    restored: tuple[Span, ...]
    sessions: tuple[int, ...]

    def tip(self, seq: int) -> int:
        return self.last_seq


class Retracted(Event[Any]):
    """One aggregate is as it would be without its `events`, and the story since still stands.

    `text` says what was taken back or, if it `restores`, brought back. Only a GM sees that, the
    `reason` and the command that it `retracts` if they are `of_a_secret`. `fields` are for replay,
    and for GMs too: those of its state that change, each as JSON, or null if it is then not there.
    A balance that is still below nothing at the command's end is `forgiven` by one more of these.

    The other fields describe the whole command: the first `seq` that it bears on, `since`; the
    `seq` at which anything recorded instead is `told_at`; and, on its first event, the later
    events that are its `consequences`.
    """

    retracts: UUID | None
    text: str | None
    restores: bool
    reason: str | None
    of_a_secret: bool
    events: tuple[int, ...]
    since: int
    told_at: int
    fields: dict[str, str] | None
    forgiven: dict[str, int]
    consequences: tuple[int, ...]

    def public(self) -> Self:
        told = replace(self, retracts=None, text=None, reason=None) if self.of_a_secret else self
        return replace(told, fields=self.fields and {}, consequences=())

    def onto(self, state: S | None, state_type: type[S]) -> S | None:
        if self.fields is None:
            return None
        try:
            fields = {
                name: msgspec.Raw(each) for name, each in (as_json(state) | self.fields).items()
            }
            return msgspec.json.decode(msgspec.json.encode(fields), type=state_type)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise ValueError(f"it leaves no valid state: {error}") from None


def as_json(state: object) -> dict[str, str]:
    """Each of a state's fields."""
    fields = msgspec.to_builtins(state) or {}
    return {
        name: msgspec.json.encode(each, order="sorted").decode() for name, each in fields.items()
    }
