"""Rewinds and retractions only append. This works out which events they leave in the story."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterable
from copy import copy
from typing import Any, NamedTuple
from uuid import UUID

from domain.history.envelope import Entry
from domain.kernel.event import DomainEvent, Retracted, Rewound, Span


class Jump(NamedTuple):
    """All that a timeline needs to know of a `Rewound`."""

    aggregate: UUID
    seq: int
    to: int

    @classmethod
    def of(cls, rewind: DomainEvent[Rewound]) -> "Jump":
        return cls(rewind.originator_id, rewind.seq, rewind.data.to)


class Retraction(NamedTuple):
    """All that a timeline needs to know of a `Retracted`."""

    aggregate: UUID
    seq: int
    events: tuple[int, ...]
    since: int
    told_at: int
    command_end: int

    @classmethod
    def of(cls, entry: Entry[Retracted]) -> "Retraction":
        event = entry.data
        return cls(
            entry.originator_id, entry.seq, event.events, event.since, event.told_at,
            entry.command_end,
        )  # fmt: skip


class Timeline:
    """The story as of one `seq`.

    Whether an event is live depends only on the rewinds and retractions after it, so a timeline
    built from those after some point is right about every event from there on.

    `retractions` are those that are not undone, oldest first. Of them, those `in_force` have not
    been retracted in their turn.
    """

    def __init__(
        self, jumps: Iterable[Jump], at: int, retractions: Iterable[Retraction] = ()
    ) -> None:
        self._at = at
        grouped: dict[UUID, list[tuple[int, int]]] = defaultdict(list)
        for jump in jumps:
            grouped[jump.aggregate].append((jump.seq, jump.to))
        self._edges = {aggregate: _walk_back(each, at) for aggregate, each in grouped.items()}
        self.retractions = [each for each in retractions if self.holds(each.aggregate, each.seq)]
        self._settle(())

    def _settle(self, retracted: Iterable[int]) -> None:
        self._retracted = set(retracted)
        self.in_force: list[Retraction] = []
        for each in reversed(self.retractions):
            if each.seq not in self._retracted:
                self.in_force.append(each)
                self._retracted.update(each.events)
        self.in_force.reverse()

    def without(self, events: Iterable[int]) -> "Timeline":
        """As it would be with these retracted too."""
        timeline = copy(self)
        timeline._settle(events)
        return timeline

    def edges(self, aggregate: UUID) -> list[int]:
        """Strictly ascending pairs (after, up to) that bound the aggregate's effective history."""
        return self._edges.get(aggregate) or [0, self._at]

    def holds(self, aggregate: UUID, seq: int) -> bool:
        return bisect_left(self.edges(aggregate), seq) % 2 == 1

    def last_live(self, aggregate: UUID, seq: int) -> int:
        """The point at which the aggregate was what the story now says that it was at `seq`."""
        edges = self.edges(aggregate)
        position = bisect_left(edges, seq)
        return seq if position % 2 else edges[max(0, position - 1)]

    def is_live(self, change: DomainEvent[Any]) -> bool:
        if isinstance(change.data, Rewound):
            return change.seq <= self._at
        return self.is_logged(change) and change.seq not in self._retracted

    def is_logged(self, change: DomainEvent[Any]) -> bool:
        """Whether its aggregate's state was folded from it, as it is from a retracted event."""
        return self.holds(change.originator_id, change.seq)

    def is_retracted(self, change: DomainEvent[Any]) -> bool:
        return change.seq in self._retracted and self.is_logged(change)

    def agreeing_point(self, aggregates: Container[UUID], seq: int) -> int:
        """The last point up to `seq` that no later retraction on these reaches behind."""
        for each in reversed(self.retractions):
            if each.seq <= seq:
                break
            if each.aggregate in aggregates:
                seq = min(seq, each.since - 1)
        return seq


def _walk_back(jumps: list[tuple[int, int]], position: int) -> list[int]:
    edges = []
    for seq, to in sorted(jumps, reverse=True):
        if seq <= position:
            edges += [position, seq] if seq < position else []
            position = to
    return [0, position, *reversed(edges)]


def spans_of(seqs: Iterable[int]) -> tuple[Span, ...]:
    runs: list[list[int]] = []
    for seq in sorted(seqs):
        if runs and runs[-1][1] == seq - 1:
            runs[-1][1] = seq
        else:
            runs.append([seq, seq])
    return tuple(Span(first=first, last=last) for first, last in runs)
