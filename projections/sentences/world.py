"""Sentences about NPCs, clocks, notes and free rolls."""

from domain.history.envelope import AnyEntry
from domain.rules.ruleset import Ruleset
from domain.world import clocks, notes, npcs, rolls, things
from projections.words import (
    aside,
)


def of(entry: AnyEntry, rules: Ruleset) -> str | None:
    event, name, actor = entry.data, entry.name or "", entry.actor.name
    match event:
        case things.Removed(hidden=True):
            return f"{actor} hid {name or 'a note'} from the table"
        case npcs.AddedNpc():
            return f"{name} entered the story"
        case npcs.RevealedNpc():
            return f"{name} was revealed"
        case npcs.ChangedNpc():
            return f"{name} changed"
        case npcs.HarmedNpc():
            left = f"{event.npc.health} {rules.terms.health}"
            return f"{name} suffered {event.suffered} {rules.terms.harm} and has {left}"
        case npcs.RemovedNpc():
            return f"{name} left the story"
        case clocks.ClockShown(clock=clock):
            verb = {clocks.AddedClock: "started", clocks.RevealedClock: "was revealed"}
            state = f"at {clock.filled} of {clock.segments}"
            return f'The clock "{clock.name}" {verb.get(type(event), "stands")} {state}'
        case clocks.RemovedClock():
            return f'The clock "{name}" was put away'
        case notes.NoteShown(note=note):
            verbs = {notes.AddedNote: "noted", notes.RevealedNote: "revealed a note"}
            return f"{actor} {verbs.get(type(event), 'changed a note')}: {note.text}"
        case notes.RemovedNote():
            return f"{actor} struck out a note"
        case rolls.RolledDice():
            return f"{actor} rolled {event.roll.total} on {event.roll.roll}{aside(event.note)}"
    return None
