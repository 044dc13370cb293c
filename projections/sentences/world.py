"""Sentences about NPCs, clocks, notes, threads and free rolls."""

from domain.history.envelope import AnyEntry
from domain.rules.ruleset import Ruleset
from domain.world import clocks, notes, npcs, rolls, things, threads
from projections.sentences.edits import changes, joined, old_values_of, renaming, shown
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
            return _of_changed_npc(entry, event.npc, rules)
        case npcs.HarmedNpc():
            left = f"{event.npc.health} {rules.terms.health}"
            return f"{name} suffered {event.suffered} {rules.terms.harm} and has {left}"
        case npcs.RemovedNpc():
            return f"{name} left the story"
        case clocks.ChangedClock(clock=clock) if old_values_of(entry):
            return _of_changed_clock(entry, clock, rules)
        case clocks.ClockShown(clock=clock):
            verb = {clocks.AddedClock: "started", clocks.RevealedClock: "was revealed"}
            state = f"at {clock.filled} of {clock.segments}"
            return f'The clock "{clock.name}" {verb.get(type(event), "stands")} {state}'
        case clocks.RemovedClock():
            return f'The clock "{name}" was put away'
        case notes.ChangedNote(note=note) if "text" in old_values_of(entry):
            old = shown(old_values_of(entry)["text"])
            did = f'{actor} changed a note{aside(note.title)} from {old} to "{note.text}"'
            return joined(did, *changes(entry, "The note", rules, but=["text"]))
        case notes.NoteShown(note=note):
            verbs = {notes.AddedNote: "noted", notes.RevealedNote: "revealed a note"}
            did = verbs.get(type(event), "changed a note")
            words = f"{actor} {did}{aside(note.title)}: {note.text}"
            return joined(words, *changes(entry, "The note", rules))
        case notes.RemovedNote():
            return f"{actor} struck out a note"
        case threads.ChangedThread():
            return joined(_of_thread(event), *changes(entry, "The thread", rules))
        case threads.ThreadShown():
            ending = ("status", "outcome", "status_session")
            return joined(_of_thread(event), *changes(entry, "The thread", rules, but=ending))
        case threads.RemovedThread():
            return f'The thread "{name}" was struck out'
        case rolls.RolledDice():
            return f"{actor} rolled {event.roll.total} on {event.roll.roll}{aside(event.note)}"
    return None


def _of_changed_npc(entry: AnyEntry, npc: npcs.NpcState, rules: Ruleset) -> str:
    name = npcs.Npc.label(npc)
    told = [*renaming(entry, name), *changes(entry, name, rules, but=["name"])]
    left = f", and has {npc.health} of {npc.max_health} {rules.terms.health}"
    return joined(*told) or f"{name} changed{'' if npc.health is None else left}"


def _of_changed_clock(entry: AnyEntry, clock: clocks.ClockState, rules: Ruleset) -> str:
    was, told = old_values_of(entry), renaming(entry, clock.name)
    if "filled" in was or "segments" in was:
        old = f"{was.get('filled', clock.filled)}"
        old += f" of {was['segments']}" if "segments" in was else ""
        told.append(f"{clock.name} went from {old} to {clock.filled} of {clock.segments}")
    return joined(*told, *changes(entry, clock.name, rules, but=["name", "filled", "segments"]))


def _of_thread(event: threads.ThreadShown) -> str:
    thread = event.thread
    ended = thread.status != "open"
    match event:
        case threads.AddedThread():
            what = f"was opened{f' and {thread.status}' if ended else ''}"
        case threads.RevealedThread():
            what = f"was revealed{f', already {thread.status}' if ended else ''}"
        case threads.ChangedThread():
            return f'The thread "{thread.title}" changed'
        case _:
            what = f"was {thread.status if ended else 'reopened'}"
    words = thread.outcome or ("" if ended else thread.text)
    return f'The thread "{thread.title}" {what}{f": {words}" if words else ""}'
