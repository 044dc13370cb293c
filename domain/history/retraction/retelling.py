"""The log told again without what is retracted.

Nothing is decided again. Each event that stands makes the edits that it made before, to a state
that may now be different: 2 harm is still 2 harm, and a respawn still leaves no XP.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple, get_args
from uuid import UUID

from msgspec.structs import replace

from domain.character.play_events import Declared
from domain.history.catalogue import AGGREGATES
from domain.history.envelope import AnyEntry, steps_of
from domain.history.retraction.fields import (
    AttributeFields,
    ClockFields,
    Fields,
    NpcFields,
    RecapFields,
    Transition,
)
from domain.history.retraction.sheet import SheetFields
from domain.history.timeline import Timeline
from domain.kernel.aggregate import Snapshot
from domain.kernel.edits import (
    ABSENT,
    By,
    Edit,
    Path,
    To,
    can_edit,
    edited,
    parts_of,
)
from domain.kernel.event import Kind, Retracted
from domain.rules.effects import Until
from domain.rules.ruleset import Ruleset
from domain.world.things import Removed, Shown, ThingState

_FIELDS: dict[Kind, type[Fields[Any]]] = {
    "character": SheetFields,
    "npc": NpcFields,
    "clock": ClockFields,
    "attribute": AttributeFields,
    "recap": RecapFields,
}


class Retold(NamedTuple):
    """An event as it was logged, and the states on either side of it as they are told."""

    change: Transition
    before: Any
    after: Any
    fields: Fields[Any]

    @property
    def differs(self) -> bool:
        return (self.before, self.after) != (self.change.before, self.change.after)

    def entry(self) -> AnyEntry | None:
        """With the health, level and so on that it now leaves. None if its subject never was."""
        entry = self.change.entry
        if not self.differs or self.change.after is None:
            return entry if self.before is not None or not self.differs else None
        if self.after is None:
            return None
        event = replace(entry.data, **self.fields.restated(self.change, self.before, self.after))
        name = self.after.name if entry.aggregate == "character" else entry.name
        return replace(entry, data=event, name=name)


class Retelling:
    """Fed whole commands in order, from a point at which the story and the log still agree.

    It follows the aggregates in `start`, each from the state that it has there. `consequences`
    are the events that stand although they used something that is no longer there, and
    `diverged` the aggregates that were at some point told otherwise than they were logged.
    """

    def __init__(self, timeline: Timeline, start: Sequence[Snapshot[Any]], rules: Ruleset) -> None:
        self.rules = rules
        self.told = {each.id: each.state for each in start}
        self.logged = dict(self.told)
        self.consequences: set[int] = set()
        self.diverged: set[UUID] = set()
        self.seen_by_table: dict[UUID, set[str]] = defaultdict(set)
        self._timeline = timeline
        self._kinds = {each.id: each.kind for each in start}
        self._reported: set[int] = set()
        self._gone: set[UUID | None] = set()

    def _fields(self, aggregate_id: UUID) -> Fields[Any]:
        return _FIELDS.get(self._kinds[aggregate_id], Fields)(aggregate_id, self.rules)

    def read(self, command: Sequence[AnyEntry]) -> list[Retold]:
        """Each of its events that stands and is followed."""
        handed_over: dict[Hashable, Any] = {}
        standing = []
        for change in self._transitions(command):
            entry, key = change.entry, change.entry.originator_id
            if self._timeline.is_retracted(entry):
                self._gone |= {entry.play_id} if isinstance(entry.data, Declared) else set()
            elif isinstance(entry.data, Retracted):
                self._forgive(key, entry.data)
            else:
                before = self.told[key]
                after = self.told[key] = self._redo(change, before, handed_over)
                if after != change.after or before != change.before:
                    self.diverged.add(key)
                standing.append(Retold(change, before, after, self._fields(key)))
        for entry in filter(self._timeline.is_live, command):
            self._witness(entry)
        return standing

    def _redo(self, change: Transition, told: Any, handed_over: dict[Hashable, Any]) -> Any:
        """What this event makes of `told`.

        `handed_over` is what its command has given away so far, by id, as it is told. That is what
        reaches the other list, unless it is `ABSENT`.
        """
        if change.after is None or (told == change.before and not (told and handed_over)):
            return change.after
        fields = self._fields(change.entry.originator_id)
        state, edits, missed = fields.prepared(told, change), fields.edits(change), False
        for path, logged in edits.items():
            arrives = path and path[-1] in handed_over and logged != To(ABSENT)
            edit = To(handed_over.pop(path[-1])) if arrives else logged
            if arrives and edit == To(ABSENT):
                continue
            if can_edit(state, path, edit) and (state is not None or change.before is None):
                state = edited(state, path, edit)
            elif not self._edit_elsewhere(path, edit):
                missed = True
        if state is not None:
            handed_over |= fields.handed_over(told, change)
            state = fields.settled(told, state, change, edits)
            missed |= any(getattr(state, b) < min(0, getattr(told, b)) for b in fields.BALANCES)
            missed |= bool(told and change.before) and fields.went_otherwise(change, told, state)
        if missed and getattr(change.entry.data, "because", None) not in _UPKEEP:
            self.consequences.add(change.entry.seq)
        return state

    def state_of(self, aggregate_id: UUID) -> Any:
        """As it is told so far. A balance may be below nothing."""
        told, logged = self.told[aggregate_id], self.logged[aggregate_id]
        if told is None or told == logged:
            return told
        return self._fields(aggregate_id).bounded(told, logged)

    def new_consequences(self) -> list[int]:
        """Without those that an earlier retraction has told of."""
        return sorted(self.consequences - self._reported)

    def _transitions(self, command: Sequence[AnyEntry]) -> Iterator[Transition]:
        """Hiding a thing removes it and then changes it, which is one change and no removal."""
        edited_by_hand = {
            entry.seq
            for step, entries in steps_of(command)
            for entry in entries
            if isinstance(entry.data, Shown) and step.result.key == str(entry.originator_id)
        }
        for entry in command:
            key = entry.originator_id
            hides = isinstance(entry.data, Removed) and entry.data.hidden
            if key in self.logged and self._timeline.is_logged(entry) and not hides:
                before = self.logged[key]
                after = self.logged[key] = AGGREGATES[entry.aggregate].following(before, entry)
                for state in (before, after):
                    self.seen_by_table[key] |= texts_seen_by_table(state)
                by_hand = entry.seq in edited_by_hand and entry.play_id is None
                yield Transition(entry, before, after, by_hand or entry.aggregate == "campaign")

    def _forgive(self, key: UUID, earlier: Retracted) -> None:
        self._reported.update(earlier.consequences)
        for balance, amount in earlier.forgiven.items():
            if balance in self._fields(key).BALANCES:
                self.told[key] = edited(self.told[key], (balance,), By(amount))

    def _edit_elsewhere(self, path: Path, edit: Edit) -> bool:
        """A use that was spent stays spent, whoever has the gear now."""
        for key, state in self.told.items() if path[2:] and isinstance(path[1], UUID) else ():
            if can_edit(state, path, edit):
                self.told[key] = edited(state, path, edit)
                return True
        return False

    def _witness(self, entry: AnyEntry) -> None:
        """What an event means for aggregates other than its own."""
        event = entry.data
        if entry.aggregate == "campaign":
            for key, told in self.told.items():
                if told is not None and told != self.logged[key]:
                    self.told[key] = self._fields(key).outliving(event, told, self.logged[key])
        elif isinstance(event, Declared):
            target = event.target.id if event.target else None
            vanished = target and self.logged.get(target) and self.told[target] is None
            if vanished or event.about in self._gone:
                self.consequences.add(entry.seq)


# Why something ended, where nobody used it.
_UPKEEP = (*get_args(Until), "ended", "replaced")


def texts_seen_by_table(state: object) -> set[str]:
    """Of an NPC, note or the like. A sheet has no secrets."""
    public = isinstance(state, ThingState) and state.visibility == "table" and state.public()
    return set(_texts_in(public)) if public else set()


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str) and value:
        yield value
    for part in (parts_of(value) or {}).values():
        yield from _texts_in(part)
