"""One forward pass over a whole log, trusting no snapshot."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from domain.log.aggregate import Held
from domain.log.envelope import AnyEntry
from domain.log.event import Change
from domain.log.timeline import Rewound


class Replay:
    """Folds entries in order. Of the past it keeps only the states that a rewind returns to."""

    def __init__(self, rewinds: Iterable[Change[Rewound]]) -> None:
        self.aggregates: dict[UUID, Held[Any]] = {}
        self._landings: dict[tuple[UUID, int], Any] = {
            (rewind.originator_id, rewind.data.to_version): None for rewind in rewinds
        }

    def fold(self, entry: AnyEntry) -> Held[Any]:
        key = entry.originator_id
        held = self.aggregates.get(key) or Held(id=key, kind=entry.aggregate)
        if isinstance(entry.data, Rewound):
            state = self._landings[key, entry.data.to_version]
        else:
            state = entry.data.fold(held.state, entry)
        if (key, entry.originator_version) in self._landings:
            self._landings[key, entry.originator_version] = state
        held = self.aggregates[key] = held.after(entry, state)
        return held
