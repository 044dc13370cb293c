"""Rewinds only append. This works out which events they leave in the story."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple
from uuid import UUID

from domain.kernel.event import DomainEvent, Rewound, Span


class Jump(NamedTuple):
    """All that a timeline needs to know of a `Rewound`."""

    aggregate: UUID
    seq: int
    to: int

    @classmethod
    def of(cls, rewind: DomainEvent[Rewound]) -> "Jump":
        return cls(rewind.originator_id, rewind.seq, rewind.data.to)


class Timeline:
    """The story as of one `seq`.

    Whether an event is live depends only on the rewinds after it, so a timeline built from the
    rewinds after some point is right about every event from there on.
    """

    def __init__(self, jumps: Iterable[Jump], at: int) -> None:
        self._at = at
        grouped: dict[UUID, list[tuple[int, int]]] = defaultdict(list)
        for jump in jumps:
            grouped[jump.aggregate].append((jump.seq, jump.to))
        self._edges = {aggregate: _walk_back(each, at) for aggregate, each in grouped.items()}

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
        return self.holds(change.originator_id, change.seq)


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
