"""Sentences about NPCs, clocks, notes, threads and free rolls."""

from domain.history.envelope import AnyEntry
from domain.rules.ruleset import Ruleset
from domain.world import clocks, notes, npcs, rolls, things, threads
from projections.words import aside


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
            did = verbs.get(type(event), "changed a note")
            return f"{actor} {did}{aside(note.title)}: {note.text}"
        case notes.RemovedNote():
            return f"{actor} struck out a note"
        case threads.ThreadShown():
            return _of_thread(event)
        case threads.RemovedThread():
            return f'The thread "{name}" was struck out'
        case rolls.RolledDice():
            return f"{actor} rolled {event.roll.total} on {event.roll.roll}{aside(event.note)}"
    return None


def _of_thread(event: threads.ThreadShown) -> str:
    thread = event.thread
    ended = thread.status != "open"
    match event:
        case threads.AddedThread():
            what = f"was opened{f' and {thread.status}' if ended else ''}"
        case threads.RevealedThread():
            what = f"was revealed{f', already {thread.status}' if ended else ''}"
        case threads.ChangedThread():
            what = "changed"
        case _:
            what = f"was {thread.status if ended else 'reopened'}"
    words = thread.outcome or ("" if ended else thread.text)
    return f'The thread "{thread.title}" {what}{f": {words}" if words else ""}'
