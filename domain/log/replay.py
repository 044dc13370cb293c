"""One forward pass over a whole log, trusting no snapshot."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from domain.log.aggregate import Held
from domain.log.envelope import AnyEntry
from domain.log.timeline import Jump, Rewound


class Replay:
    """Folds entries in order. Of the past it keeps only what a rewind has yet to return to."""

    def __init__(self, jumps: Iterable[Jump]) -> None:
        self.aggregates: dict[UUID, Held[Any]] = {}
        self._awaited = Counter((jump.to, jump.aggregate) for jump in jumps)
        self._wanted_at: dict[int, list[UUID]] = defaultdict(list)
        for to, aggregate in self._awaited:
            self._wanted_at[to].append(aggregate)
        self._kept: dict[tuple[int, UUID], Held[Any] | None] = {}

    def fold(self, entry: AnyEntry) -> Held[Any]:
        key = entry.originator_id
        held = self.aggregates.get(key) or Held(id=key, kind=entry.aggregate)
        if isinstance(entry.data, Rewound):
            state = self._land(key, entry.data)
        else:
            state = entry.data.fold(held.state, entry)
        held = self.aggregates[key] = held.after(entry, state)
        for wanted in self._wanted_at.pop(entry.seq, ()):
            self._kept[entry.seq, wanted] = self.aggregates.get(wanted)
        return held

    def _land(self, aggregate: UUID, rewound: Rewound) -> Any:
        landing = rewound.to, aggregate
        if landing not in self._kept:
            raise ValueError(f"it rewinds to seq {rewound.to}, which is not in its past")
        then = self._kept[landing]
        self._awaited[landing] -= 1
        if not self._awaited[landing]:
            del self._kept[landing]
        if (rewound.to_version, rewound.last_seq) != ((then.version, then.tip) if then else (0, 0)):
            raise ValueError(f"it misstates what there was at seq {rewound.to}")
        return then.state if then else None
