"""What each NPC, clock and thread was called, and who could see it, at every `seq`.

A head holds none of them, and to load hundreds for one name would take two queries each. A log
only grows, so an index of it is never wrong, only behind: it catches up when it is next asked.
"""

from bisect import bisect_right
from typing import Any, NamedTuple
from uuid import UUID
from weakref import WeakKeyDictionary

from domain.history.catalogue import AGGREGATES, EVENTS, KINDS
from domain.history.envelope import AnyEntry
from domain.kernel.actors import Secrecy
from domain.kernel.event import Kind
from domain.world.npcs import NpcState
from domain.world.things import Removed, Shown
from service.repository.loading import load
from service.store.tables.events import Log

_INDEXED = ("npc", "clock", "thread")
# An event of no one kind, such as `Rewound`, can do anything to any aggregate.
_TYPES = [
    event.__name__
    for event in EVENTS
    if event.__name__ not in KINDS
    or (KINDS[event.__name__] in _INDEXED and issubclass(event, Shown | Removed))
]


class Listing(NamedTuple):
    kind: Kind
    name: str
    secrecy: Secrecy

    @classmethod
    def of(cls, kind: Kind, state: Any) -> "Listing | None":
        aggregate = AGGREGATES[kind]
        name = aggregate.label(state) if state is not None else None
        # With its ordinal in the name, the first of three Rats would pass for the only one.
        name = state.name if isinstance(state, NpcState) else name
        return cls(kind, name, aggregate.secrecy(state)) if name else None


class _NameIndex:
    def __init__(self) -> None:
        self._upto = 0
        self._changes: dict[UUID, list[tuple[int, Listing | None]]] = {}

    async def catch_up(self, log: Log, upto: int) -> None:
        async for entry, *_ in log.scan(self._upto, upto, types=_TYPES):
            if entry.aggregate in _INDEXED:
                self._add(entry, Listing.of(entry.aggregate, await _state_after(log, entry)))
        self._upto = max(self._upto, upto)

    def _add(self, entry: AnyEntry, listing: Listing | None) -> None:
        # Another request may be catching up too, and be further on.
        if entry.seq > self._upto:
            self._upto = entry.seq
            changes = self._changes.setdefault(entry.originator_id, [])
            if not changes or changes[-1][1] != listing:
                changes.append((entry.seq, listing))

    def at(self, seq: int) -> dict[UUID, Listing]:
        found = {}
        for thing, changes in self._changes.items():
            past = bisect_right(changes, seq, key=lambda change: change[0])
            if past and (listing := changes[past - 1][1]):
                found[thing] = listing
        return found


async def _state_after(log: Log, entry: AnyEntry) -> Any:
    if isinstance(entry.data, Shown | Removed):
        return entry.data.next_state(None, entry)
    snapshot = await load(log, entry.originator_id, entry.seq)
    return snapshot and snapshot.state


# Each is dropped with its `Log`, when the campaign leaves the cache.
_indexes: WeakKeyDictionary[Log, _NameIndex] = WeakKeyDictionary()


async def listings_at(log: Log, seq: int) -> dict[UUID, Listing]:
    """All that exist at a stored `seq`, secret or not, oldest first."""
    index = _indexes.setdefault(log, _NameIndex())
    await index.catch_up(log, seq)
    return index.at(seq)
