"""Which notes, threads, clocks and amendments may bear on a session, wherever they are in the log.

It only narrows the search, and takes no account of undo, secrets or `?at=`: whatever it names is
then read from the log. A log only grows, so it is never wrong, and catches up when it is asked.
"""

from collections import defaultdict
from typing import NamedTuple
from uuid import UUID
from weakref import WeakKeyDictionary

from domain.character.play_events import AmendedRoll
from domain.history.catalogue import EVENTS
from domain.history.envelope import AnyEntry
from domain.kernel.event import Kind, Retracted, Rewound
from domain.world.clocks import ClockShown, RemovedClock
from domain.world.notes import NoteShown
from domain.world.threads import RemovedThread, ThreadShown
from service.store.tables.events import Log

_INDEXED = (NoteShown, ThreadShown, RemovedThread, ClockShown, RemovedClock, AmendedRoll)
_TYPES = [each.__name__ for each in EVENTS if issubclass(each, (*_INDEXED, Rewound, Retracted))]


class _Lifetime(NamedTuple):
    """Of a thread or a clock: the sessions that its events are in or name, and where it ended."""

    kind: Kind
    first: int
    last: int
    ended_at: int | None


class RecapIndex:
    def __init__(self) -> None:
        self.amended_plays: set[UUID | None] = set()
        self._upto = 0
        self._notes: dict[int, dict[UUID, None]] = defaultdict(dict)
        self._lifetimes: dict[UUID, _Lifetime] = {}

    @classmethod
    async def of(cls, log: Log, upto: int) -> "RecapIndex":
        index = _indexes.setdefault(log, cls())
        async for entry, _, _ in log.scan(index._upto, upto, types=_TYPES):
            # Another request may be catching up too, and be further on.
            if entry.seq > index._upto:
                index._add(entry)
        index._upto = max(index._upto, upto)
        return index

    def notes_naming(self, session: int) -> list[UUID]:
        return list(self._notes.get(session, ()))

    def lasting_into(self, kind: Kind, session: int, start: int) -> list[UUID]:
        """The threads or clocks, oldest first, that had begun by a session and not ended before."""
        return [
            key
            for key, life in self._lifetimes.items()
            if life.first <= session
            and (life.ended_at is None or life.ended_at >= start or life.last >= session)
            and life.kind == kind
        ]

    def first_session(self, thread_id: UUID) -> int:
        return self._lifetimes[thread_id].first

    def _add(self, entry: AnyEntry) -> None:
        self._upto, event, key = entry.seq, entry.data, entry.originator_id
        if isinstance(event, AmendedRoll):
            self.amended_plays.add(entry.play_id)
        elif isinstance(event, NoteShown) and event.note.session:
            self._notes[event.note.session][key] = None
        elif entry.aggregate in ("thread", "clock"):
            sessions = [entry.session or 0]
            if isinstance(event, ThreadShown):
                sessions += filter(None, (event.thread.session, event.thread.status_session))
            if known := self._lifetimes.get(key):
                sessions += known.first, known.last
            ended_at = entry.seq if _is_an_end(event) else None
            self._lifetimes[key] = _Lifetime(
                entry.aggregate, min(sessions), max(sessions), ended_at
            )


def _is_an_end(event: object) -> bool:
    """Being hidden is none, since the GMs still see it. Nor is an undo, which may do anything."""
    if isinstance(event, ThreadShown):
        return event.thread.status != "open"
    if isinstance(event, ClockShown):
        return event.clock.filled >= event.clock.segments
    return isinstance(event, RemovedThread | RemovedClock) and not event.hidden


# Each is dropped with its `Log`, when the campaign leaves the cache.
_indexes: WeakKeyDictionary[Log, RecapIndex] = WeakKeyDictionary()
