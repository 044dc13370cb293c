"""Edits: events that give something whole, as it now is, and so do not say what changed."""

from typing import Any

import msgspec

from domain.campaign.recaps import EditedRecap
from domain.campaign.scenes import SceneChanged
from domain.campaign.sessions import SessionChanged
from domain.campaign.setup import AdoptedRuleset, ChangedSettings, RenamedCampaign
from domain.character.bonds import RewroteBond
from domain.character.creation import DescribedCharacter
from domain.character.gear import ChangedGear
from domain.character.play_events import ChangedPlayNote
from domain.history.catalogue import AGGREGATES
from domain.history.envelope import AnyEntry
from domain.kernel.actors import GMS_ONLY, PUBLIC
from domain.world import clocks, notes, npcs, threads
from domain.world.things import Shown, ThingState

Fields = dict[str, Any]

EDITS = (
    RenamedCampaign, ChangedSettings, AdoptedRuleset, SessionChanged, SceneChanged,
    DescribedCharacter, ChangedGear, RewroteBond, ChangedPlayNote, npcs.ChangedNpc,
    clocks.ChangedClock, notes.ChangedNote, threads.ChangedThread, threads.ResolvedThread,
    threads.AbandonedThread, threads.ReopenedThread, EditedRecap,
)  # fmt: skip
# The fields that hold ids of characters and things.
LINKS = ("about", "characters", "with")
# These follow from other fields, or are told by the event itself.
_UNTOLD = ("absent", "ordinal", "secret_about", "secret_attributes", "statements", "restored")


def edited(event: object) -> object:
    """What an edit gives whole."""
    match event:
        case Shown():
            return event.shown()
        case ChangedGear():
            return event.gear
        case RewroteBond():
            return event.bond
        case ChangedSettings():
            return event.settings
        case SceneChanged():
            return event.scene
    return event


def part_edited(event: object, state: Any) -> object:
    """The same part of the aggregate's `state`, if that holds it."""
    match event:
        case ChangedGear():
            return next((each for each in state.gear if each.id == event.gear.id), None)
        case RewroteBond():
            return next((each for each in state.bonds if each.id == event.bond.id), None)
        case ChangedSettings():
            return state.settings
    return state


def old_values(edit: AnyEntry, old: object) -> Fields:
    """Of the fields that differ, but none that was a secret from a reader of the edit."""
    new = edited(edit.data)
    if isinstance(old, ThingState) and isinstance(new, ThingState) and edit.secrecy != GMS_ONLY:
        if AGGREGATES[edit.aggregate].secrecy(old) != PUBLIC and edit.secrecy == PUBLIC:
            return {}
        old, new = old.public(), new.public()
    was, now = flat_fields(old), flat_fields(new)
    names = [*now, *(name for name in was if isinstance(new, ThingState))]
    return {n: was.get(n) for n in names if was.get(n) != now.get(n) and n not in _UNTOLD}


def flat_fields(value: object) -> Fields:
    """As they read once they have been stored as JSON."""
    return dotted(msgspec.json.decode(msgspec.json.encode(value)))


def dotted(fields: Fields) -> Fields:
    """With the entries of a mapping under dotted names: `stats.might`."""
    flat: Fields = {}
    for name, each in fields.items():
        nested = isinstance(each, dict)
        flat |= {f"{name}.{k}": v for k, v in each.items()} if nested else {name: each}
    return flat
