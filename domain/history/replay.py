"""One forward pass over a whole log, or over one aggregate's events, trusting no snapshot."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from domain.history.catalogue import AGGREGATES, RESIDENT
from domain.history.envelope import AnyEntry
from domain.history.timeline import Jump
from domain.kernel.aggregate import Aggregate, Snapshot
from domain.kernel.event import Rewound


def aggregate_before(entry: AnyEntry, snapshot: Snapshot[Any] | None) -> Aggregate[Any]:
    """What to fold this entry into. Without a snapshot, it must be its aggregate's first."""
    snapshot = snapshot or Snapshot(id=entry.originator_id, kind=entry.aggregate)
    return AGGREGATES[snapshot.kind].load(snapshot, entry.timestamp)


class Replay:
    """Folds entries in order. Of the past it keeps only what a rewind has yet to return to.

    It calls `mutate` itself: the library's `project_aggregate` checks each event against a
    protocol, which costs ten times the fold.
    """

    def __init__(self, jumps: Iterable[Jump]) -> None:
        self.aggregates: dict[UUID, Aggregate[Any]] = {}
        self._awaited = Counter((jump.to, jump.aggregate) for jump in jumps)
        self._landings: dict[UUID, list[int]] = defaultdict(list)
        for to, aggregate_id in sorted(self._awaited, reverse=True):
            self._landings[aggregate_id].append(to)
        self._kept: dict[tuple[int, UUID], Snapshot[Any]] = {}

    def fold(self, entry: AnyEntry) -> Aggregate[Any]:
        key = entry.originator_id
        aggregate = self.aggregates.get(key)
        if aggregate is None:
            aggregate = self.aggregates[key] = aggregate_before(entry, None)
        landings = self._landings.get(key)
        while landings and landings[-1] < entry.seq:
            self._kept[landings.pop(), key] = aggregate.snapshot()
        if isinstance(entry.data, Rewound):
            self._prepare_rewind(aggregate, entry.data)
        entry.mutate(aggregate)
        return aggregate

    def snapshots(self) -> dict[UUID, Snapshot[Any]]:
        """Of those that every command begins with."""
        return {
            each.id: each.snapshot() for each in self.aggregates.values() if each.KIND in RESIDENT
        }

    def _prepare_rewind(self, aggregate: Aggregate[Any], rewound: Rewound) -> None:
        landing = rewound.to, aggregate.id
        if landing not in self._kept:
            raise ValueError(f"it rewinds to seq {rewound.to}, which is not in its past")
        then = self._kept[landing]
        self._awaited[landing] -= 1
        if not self._awaited[landing]:
            del self._kept[landing]
        if (rewound.to_version, rewound.last_seq) != (then.version, then.tip):
            raise ValueError(f"it misstates what there was at seq {rewound.to}")
        aggregate.prepare_rewind(then)
