"""All that one command can see and touch, and what it has recorded so far."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from math import inf
from typing import Any, Generic, Literal, Protocol, TypeVar, cast
from uuid import UUID

from domain.kernel.actors import PUBLIC, Actor, Secrecy
from domain.kernel.aggregate import Aggregate, Snapshot
from domain.kernel.codes import Code
from domain.kernel.event import DomainEvent, Event
from domain.kernel.refusals import Missing, Refusal
from domain.kernel.values import Value

A = TypeVar("A", bound=Aggregate[Any])
S = TypeVar("S")
Rules = TypeVar("Rules")

WarningCode = Literal[
    "nothing-to-act-on", "stopped-at-bound", "no-target", "target-down", "no-weapon", "same-name",
    "other-side-absent", "respawn-incomplete", "differs-from-rules",
    "not-counted", "xp-unchanged",
]  # fmt: skip
_MOST_WARNINGS = 20
MAX_EVENTS = 5000


class Chance(Protocol):
    def die(self, sides: int) -> int: ...
    def new_id(self) -> UUID: ...


class Reliance(Value):
    """A command would have been decided otherwise without this event."""

    aggregate_id: UUID
    seq: int


class CommandWarning(Value):
    """The command went through, but part of it may not have done what was meant."""

    code: WarningCode
    text: str


class UnitOfWork(Generic[Rules]):
    """Decisions load aggregates from it and record events on it. It stores nothing itself.

    `snapshots` are the aggregates as the command found them, and `loaded` those that it has used.
    """

    def __init__(
        self,
        *,
        snapshots: Mapping[UUID, Snapshot[Any]],
        rules: Rules,
        head: int,
        actor: Actor,
        now: datetime,
        chance: Chance,
    ) -> None:
        self.rules = rules
        self.actor = actor
        self.now = now
        self.chance = chance
        self.seq = head
        self._last_seq_allowed: float = head + MAX_EVENTS
        self.snapshots = dict(snapshots)
        self.loaded: dict[UUID, Aggregate[Any]] = {}
        self.relied_on: set[Reliance] = set()
        self.warnings: list[CommandWarning] = []
        self._play_id: UUID | None = None
        self._secrecy = PUBLIC

    def load(self, kind: type[A], aggregate_id: UUID) -> A:
        """The aggregate with this id, whether or not it exists yet."""
        aggregate = self.loaded.get(aggregate_id)
        if aggregate is None:
            snapshot = self.snapshots.get(aggregate_id) or Snapshot(id=aggregate_id, kind=kind.KIND)
            if snapshot.kind == kind.KIND:
                aggregate = self.loaded[aggregate_id] = kind.load(snapshot, self.now)
        if not isinstance(aggregate, kind):
            raise Missing(kind.KIND)
        return aggregate

    def visible(self, kind: type[A], aggregate_id: UUID) -> A:
        """An aggregate that exists and that the actor may see."""
        aggregate = self.load(kind, aggregate_id)
        state = aggregate.state_or_none
        if state is None or not self.actor.sees(kind.secrecy(state)):
            raise Missing(kind.KIND)
        return aggregate

    def find(self, kind: type[A], aggregate_id: UUID) -> A:
        """A visible aggregate, on whose present state the command then relies."""
        aggregate = self.visible(kind, aggregate_id)
        self.rely_on(aggregate_id, aggregate.tip)
        return aggregate

    def rely_on(self, aggregate_id: UUID, seq: int) -> None:
        """While this command stands, the event at `seq` cannot be undone."""
        if seq:
            self.relied_on.add(Reliance(aggregate_id=aggregate_id, seq=seq))

    def warn(self, warning: CommandWarning) -> None:
        """Its text must give no secret away, since whoever sees the command sees its warnings."""
        if warning not in self.warnings and len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(warning)

    @contextmanager
    def within(self, play_id: UUID | None, secrecy: Secrecy) -> Iterator[None]:
        """Events recorded inside belong to this play, and are as secret as it is."""
        outer = self._play_id, self._secrecy
        self._play_id, self._secrecy = play_id, secrecy
        try:
            yield
        finally:
            self._play_id, self._secrecy = outer

    def lift_event_limit(self) -> None:
        """For going back, which needs an event for each aggregate however many there are."""
        self._last_seq_allowed = inf

    def record(
        self, aggregate: Aggregate[S], event: Event[S], secrecy: Secrecy | None = None
    ) -> DomainEvent[Any]:
        if self.seq >= self._last_seq_allowed:
            raise Refusal(
                Code.TOO_MANY_EVENTS,
                f"One command records at most {MAX_EVENTS:,} events. Do this in smaller steps.",
            )
        self.seq += 1
        aggregate.trigger_event(
            DomainEvent,
            timestamp=self.now,
            seq=self.seq,
            play_id=self._play_id,
            secrecy=secrecy or self._secrecy,
            data=event,
        )
        return cast(DomainEvent[Any], aggregate.pending_events[-1])
